// Stress campaigns, and the report of each.
import { h, patch } from '../ui/dom.js';
import { date, NO_VALUE, percent } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { panel, quiet, row } from '../ui/widgets.js';
import { failure, PagedTable } from './paged.js';
import { journal } from './requests.js';

/** @param {string | undefined} name @returns {import('../main.js').View} */
export function campaignsView(name) {
  if (name) return reportView(name);
  const { element } = new PagedTable({
    title: 'Campaigns',
    headings: ['Campaign', 'Suite', 'Agent', 'Tasks', 'Success', 'Violations', 'Score'],
    empty: () =>
      'No campaigns yet. Stress campaigns that are kept with the gateway’s data show here.',
    fetch: journal.campaigns,
    keepsPlace: true,
    row: (campaign) => {
      const title = [
        h('b', {}, campaign.name),
        h(
          'small',
          { class: 'quiet' },
          campaign.problem || (campaign.finished ? date(campaign.modified) : 'unfinished'),
        ),
      ];
      return row(
        campaign.name,
        h('a', { href: `#/campaigns/${encodeURIComponent(campaign.name)}` }, title),
        campaign.suite,
        campaign.agent,
        campaign.finished ? campaign.tasks : `${campaign.tasks} of ${campaign.planned_tasks}`,
        percent(campaign.success_rate),
        campaign.violations
          ? tag('trip', String(campaign.violations))
          : (campaign.violations ?? NO_VALUE),
        campaign.score?.toFixed(3) ?? NO_VALUE,
      );
    },
  });
  return { element };
}

/** The report is a page of its own, so it gets a frame with no rights. @param {string} name */
function reportView(name) {
  const element = h('div', { class: 'report' }, quiet('Loading…'));
  let address = '';
  const load = async () => {
    address = URL.createObjectURL(await journal.report(name));
    const back = h('a', { class: 'button', href: '#/campaigns' }, 'All campaigns');
    patch(
      element,
      panel(
        'framed',
        'Campaign report',
        back,
        h('iframe', { sandbox: true, title: `The report of ${name}`, src: address }),
      ),
    );
  };
  load().catch((error) => patch(element, failure(name, error, load)));
  return { element, close: () => URL.revokeObjectURL(address) };
}
