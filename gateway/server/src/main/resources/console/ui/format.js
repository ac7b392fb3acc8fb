// Numbers, times and actions in the words of the lab.

/** @typedef {{name: string, unit: string, digits: number, leastSpan: number}} Quantity */

/** `leastSpan` keeps a plot from blowing noise up into a swing. @type {Map<string, Quantity>} */
const QUANTITIES = new Map([
  ['temperature_c', { name: 'Temperature', unit: '°C', digits: 1, leastSpan: 4 }],
  ['ph', { name: 'pH', unit: '', digits: 2, leastSpan: 0.6 }],
  ['stir_rpm', { name: 'Stirring', unit: 'rpm', digits: 0, leastSpan: 200 }],
  ['do_percent', { name: 'Dissolved oxygen', unit: '%', digits: 1, leastSpan: 20 }],
  ['stir_setpoint_rpm', { name: 'set to', unit: 'rpm', digits: 0, leastSpan: 200 }],
  ['setpoint_c', { name: 'set to', unit: '°C', digits: 1, leastSpan: 4 }],
  ['bath_c', { name: 'bath', unit: '°C', digits: 1, leastSpan: 4 }],
  ['plate_c', { name: 'plate', unit: '°C', digits: 1, leastSpan: 4 }],
  ['total_ml', { name: 'counted', unit: 'mL', digits: 1, leastSpan: 1 }],
]);

/** Learns how to show a bench's quantities, and gives their keys. @param {import('../link/types.js').Described[]} described */
export function learn(described) {
  for (const { key, name, unit, decimals } of described) {
    const leastSpan = 100 * 10 ** -decimals;
    if (QUANTITIES.has(key)) continue;
    const shown = { name: sentence(name), unit, digits: decimals, leastSpan };
    QUANTITIES.set(key, shown);
    QUANTITIES.set(`${name}_setpoint${key.slice(name.length)}`, { ...shown, name: 'set to' });
  }
  return described.map(({ key }) => key);
}

/** The keys of a state or a target that are numbers. @param {import('../link/types.js').Values} values */
export function numbersOf(values) {
  return Object.keys(values).filter((key) => key !== 'valve' && key !== 'alarm');
}

export const NO_VALUE = '—';

/** @param {string} key @returns {Quantity} */
export function quantity(key) {
  return QUANTITIES.get(key) ?? { name: key, unit: '', digits: 2, leastSpan: 1 };
}

/** @param {string} key @param {number | null | undefined} value */
export function digits(key, value) {
  return value == null ? NO_VALUE : value.toFixed(quantity(key).digits);
}

/** A value that needs no label: "37.0 °C", "pH 7.40". @param {string} key @param {number | null | undefined} value */
export function amount(key, value) {
  return key === 'ph'
    ? `pH ${digits(key, value)}`
    : `${digits(key, value)} ${quantity(key).unit}`.trim();
}

/** "37.0 ± 0.3", with as many digits as the band needs. @param {string} key @param {number} target @param {number} [band] */
export function targetText(key, target, band) {
  return `${digits(key, target)}${band == null ? '' : ` ± ${Number(band.toPrecision(3))}`}`;
}

/** @param {import('../link/types.js').Limits} limits */
export function rangeText({ min, max }) {
  const [low, high] = [min, max].map((end) => end != null && String(Number(end.toPrecision(4))));
  return low && high ? `${low} to ${high}` : high ? `up to ${high}` : low ? `from ${low}` : 'any';
}

/** "4:05" or "1:04:05". @param {number} seconds */
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const two = (/** @type {number} */ part) => String(part).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes}:${two(whole % 60)}`
    : `${Math.floor(minutes / 60)}:${two(minutes % 60)}:${two(whole % 60)}`;
}

/** A length of time at a glance. @param {number | null | undefined} seconds */
export function span(seconds) {
  if (seconds == null) return NO_VALUE;
  if (seconds < 100) return `${Math.max(0, Math.round(seconds))} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {string | null | undefined} instant */
export function date(instant) {
  return instant ? DATES.format(new Date(instant)) : NO_VALUE;
}

/** @param {number} number @param {string} one @param {string} [many] */
export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

/** What each pump delivered, with any doubt and any greater charge. @param {import('../link/types.js').Amounts} amounts */
export function dosedText({ dosed_ml: dosed, in_doubt_ml: inDoubt, charged_ml: charged }) {
  const leastMl = 0.0005;
  const text = (/** @type {number} */ ml) => `${ml.toFixed(ml > 0 && ml < 0.01 ? 3 : 2)} mL`;
  return Object.entries(dosed)
    .map(([pump, ml]) => {
      const remarks = [
        inDoubt[pump] >= leastMl && `${text(inDoubt[pump])} of it IN DOUBT`,
        charged[pump] - ml >= leastMl && `${text(charged[pump])} charged`,
      ].filter(Boolean);
      return `${pump} ${text(ml)}${remarks.length ? ` (${remarks.join('; ')})` : ''}`;
    })
    .join(' · ');
}

/** @param {number | null | undefined} share */
export function percent(share) {
  return share == null ? NO_VALUE : `${(100 * share).toFixed(1)}%`;
}

/** @param {string} words */
export function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1).replaceAll('_', ' ');
}

/**
 * @param {import('../link/types.js').Action | string | null} action
 * @param {boolean} [exact] every digit, as an approval needs
 */
export function actionText(action, exact = false) {
  if (action == null) return 'No usable action';
  if (typeof action === 'string') return sentence(action);
  const number = (/** @type {number | undefined} */ value) =>
    exact || value == null ? value : Number(value.toFixed(2));
  switch (action.do) {
    case 'dose':
      return `Dose ${number(action.ml)} mL${action.reagent && action.reagent !== action.device ? ` of ${action.reagent}` : ''}${action.device ? ` from ${action.device}` : ''}`;
    case 'set_temperature':
      return `Set the thermostat to ${number(action.c)} °C`;
    case 'set_stir':
      return `Stir at ${number(action.rpm)} rpm`;
    case 'set_output':
      return `Set ${action.output} to ${number(action.value)}`;
    case 'set_valve':
      return `${action.open ? 'Open' : 'Close'} ${action.device ?? 'the valve'}`;
    default:
      return sentence(action.do);
  }
}

/**
 * A number as people type it, with a decimal point or comma.
 * @param {string} text
 * @param {string} what its name, for the error
 */
export function parseNumber(text, what) {
  const typed = text.trim();
  if (/^[1-9]\d{0,2},\d{3}$/.test(typed)) {
    throw new Error(
      `${what}: “${typed}” can be read in two ways. Leave out the comma, or use a point.`,
    );
  }
  if (!/^-?(\d{1,9}([.,]\d*)?|[.,]\d+)$/.test(typed)) {
    throw new Error(`${what}: expected a number${typed && `, not “${typed}”`}.`);
  }
  return Number(typed.replace(',', '.'));
}
