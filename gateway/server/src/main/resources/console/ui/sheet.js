// The one dialog: a sheet at the side. It is never modal, since that would lock the stop button.
import { byId, h } from './dom.js';
import { parseNumber } from './format.js';
import { tag } from './marks.js';
import { isOff, once, rearm, setOff } from './taps.js';
import { clearToast } from './widgets.js';

/** @type {Element | null} */
let opener = null;
/** The name of the bench that the open form is for. @type {string | null} */
let owner = null;

/** @param {string} title @param {...import('./dom.js').Children} content */
export function openSheet(title, ...content) {
  const sheet = byId('sheet');
  owner = null;
  if (!sheet.contains(document.activeElement)) opener = document.activeElement;
  const close = h('button', { type: 'button', onclick: closeSheet }, 'Close');
  const body = h('div', { class: 'stack' }, ...content);
  sheet.replaceChildren(h('header', {}, h('h2', { id: 'sheet-title' }, title), close), body);
  sheet.hidden = false;
  sheet.onkeydown = (event) => {
    if (event.key === 'Escape') closeSheet();
  };
  sheet.scrollTop = 0;
  // A field below a long text must not scroll its beginning away.
  const first = /** @type {HTMLElement} */ (body.querySelector('input, select, textarea') ?? close);
  first.focus({ preventScroll: true });
}

/** @param {import('../link/api.js').Api} api @param {string} title @param {...import('./dom.js').Children} content */
export function openBenchSheet(api, title, ...content) {
  openSheet(api.titled(title), ...content);
  owner = api.name;
}

/** Turns an open form's buttons off while its bench is not live, but for those of the kind `local`. @param {(bench: string | null) => boolean} isLive */
export function showSheetLive(isLive) {
  const live = isLive(owner);
  for (const control of byId('sheet').querySelectorAll(':scope > .stack button:not(.local)'))
    setOff(control, 'data-stale', !live);
}

export function closeSheet() {
  const sheet = byId('sheet');
  const hadFocus = sheet.contains(document.activeElement);
  sheet.hidden = true;
  sheet.replaceChildren();
  if (hadFocus)
    (opener instanceof HTMLElement && opener.isConnected ? opener : byId('view')).focus();
}

/**
 * A form that shows its own result or error, and is sent once for a double tap.
 * @param {string} verb
 * @param {() => Promise<Node | void>} send
 * @param {...import('./dom.js').Children} fields
 */
export function form(verb, send, ...fields) {
  const result = h('div', { class: 'result', role: 'status' });
  const button = h('button', { class: 'primary' }, verb);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isOff(button)) return;
    clearToast();
    result.replaceChildren();
    try {
      await once(button, async () => result.replaceChildren((await send()) ?? ''));
    } catch (error) {
      result.replaceChildren(tag('warn', /** @type {Error} */ (error).message));
    }
    result.scrollIntoView({ block: 'nearest' });
  };
  // Whoever has typed since is not tapping twice.
  return h('form', { class: 'form', onsubmit, oninput: () => rearm(button) }, ...fields, button, result);
}

/** @param {string} label @param {HTMLElement} control @param {import('./dom.js').Child} [unit] shown beside it */
export function field(label, control, unit) {
  control.id ||= `field-${++fields}`;
  if (unit) control.setAttribute('aria-describedby', `${control.id}-unit`);
  return h(
    'div',
    { class: 'field' },
    h('label', { for: control.id }, label),
    unit ? h('div', { class: 'measure' }, control, h('span', { id: `${control.id}-unit` }, unit)) : control,
  );
}
let fields = 0;

/** A number with a choice of unit beside it. `read` gives “30 min”. @param {string} label @param {number} [minutes] */
export function durationField(label, minutes) {
  const input = numberInput(minutes);
  const unit = select(['min', 'h']);
  unit.setAttribute('aria-label', 'Unit');
  const read = () => {
    const number = parseNumber(input.value, label);
    if (number <= 0) throw new Error(`${label}: expected more than 0.`);
    return `${number} ${unit.value}`;
  };
  return { read, isEmpty: () => !input.value.trim(), element: field(label, input, unit) };
}

/** @param {string | number} [value] */
export function numberInput(value = '') {
  return h('input', { inputmode: 'decimal', autocomplete: 'off', maxlength: 16, value });
}

/** @param {(string | [string, string])[]} choices values, or pairs of value and label */
export function select(choices) {
  return h('select', {}, options(choices));
}

/** @param {(string | [string, string])[]} choices */
export function options(choices) {
  return choices
    .map((choice) => (typeof choice === 'string' ? [choice, choice] : choice))
    .map(([value, label]) => h('option', { value }, label));
}
