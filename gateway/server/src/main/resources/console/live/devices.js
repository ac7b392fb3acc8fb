// Each device's health, readings, their age and its breaker.
import { h } from '../ui/dom.js';
import { NO_VALUE, span } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { panel, quiet, row, table } from '../ui/widgets.js';
import { readingText, shownReadings, standing } from './health.js';

/** @param {import('../link/types.js').Moment} moment */
export function devices({ bench, live }) {
  const troubled = bench.devices.filter((device) => standing(device, bench).tone).length;
  const rows = bench.devices.map((device) => {
    const { tone, word } = standing(device, bench);
    const name = [h('b', {}, device.name), ' ', h('small', { class: 'quiet' }, device.instrument)];
    if (!live) return row(device.name, name, '?', '?', '?', '?');
    const readings = shownReadings(device).map((reading) => {
      const doubt =
        reading.quality !== 'good'
          ? ` (${reading.quality})`
          : reading.trusted
            ? ''
            : ' (not trusted)';
      return readingText(device, reading) + doubt;
    });
    return row(
      device.name,
      name,
      [tag(tone, word), tone && device.trouble && quiet(device.trouble)],
      readings.join(' · ') || NO_VALUE,
      span(device.age_s),
      device.breaker === 'closed' ? 'closed' : tag('warn', device.breaker),
    );
  });
  const count =
    live &&
    (troubled
      ? tag('warn', `${troubled} of ${rows.length} in trouble`)
      : quiet(`${rows.length}, none in trouble`));
  return panel(
    'devices data',
    'Devices',
    count,
    table(['Device', 'Health', 'Readings', 'Age', 'Breaker'], rows),
  );
}
