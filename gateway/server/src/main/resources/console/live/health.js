// What a device's readings and health mean to a person.
import { amount, NO_VALUE, quantity } from '../ui/format.js';

/** @typedef {import('../link/types.js').Device} Device */
/** @typedef {import('../link/types.js').Reading} Reading */
/** @typedef {import('../link/types.js').Snapshot} Snapshot */
/** @typedef {{tone: 'trip' | 'warn' | null, word: string}} Standing */

const CALM = new Map([
  ['ok', 'OK'],
  ['waiting', 'Waiting'],
  ['unpowered', 'Unpowered'],
]);
const SWITCH_WORDS = new Map([
  ['valve', ['closed', 'open']],
  ['pump', ['stopped', 'running']],
]);

/** @param {Device} device @param {Snapshot} bench @returns {Standing} */
export function standing(device, bench) {
  const names = (/** @type {{source: string}} */ { source }) =>
    source.split('/')[0] === device.name;
  if (bench.unconfirmed.includes(device.name)) return { tone: 'trip', word: 'Not confirmed off' };
  if (bench.trips.some(names)) return { tone: 'trip', word: 'Tripped' };
  const calm = CALM.get(device.health);
  if (!calm)
    return { tone: 'warn', word: device.health.charAt(0).toUpperCase() + device.health.slice(1) };
  if (bench.alarms.some((alarm) => alarm.active && names(alarm)))
    return { tone: 'warn', word: 'Alarm' };
  return { tone: null, word: calm };
}

/** Whether its last readings say nothing of the present. @param {Device} device */
export function unheard(device) {
  return device.health !== 'ok' && device.health !== 'doubted';
}

/** Null if it is not known. @param {Device} device @param {string} key */
export function valueOf(device, key) {
  return unheard(device)
    ? null
    : (device.readings.find((reading) => reading.quantity === key)?.value ?? null);
}

/** @param {Device} device @param {Reading} reading */
export function readingText(device, { quantity: key, value, unit }) {
  if (key === 'on')
    return value == null
      ? NO_VALUE
      : (SWITCH_WORDS.get(device.role) ?? ['off', 'on'])[value ? 1 : 0];
  const { name } = quantity(key);
  if (name === key)
    return `${key} ${value == null ? NO_VALUE : Number(value.toPrecision(5))} ${unit}`.trim();
  // A device's only reading needs no name.
  const plain = ['temperature_c', 'ph', 'stir_rpm', device.serves].includes(key);
  return plain || device.readings.length === 1
    ? amount(key, value)
    : `${name} ${amount(key, value)}`;
}

/** Whether the bench has anything to do with a quantity. @param {Snapshot} bench @param {string} key */
export function concerns(bench, key) {
  return (
    bench.state[key] != null ||
    key in bench.envelope ||
    bench.devices.some((device) => device.readings.some((reading) => reading.quantity === key))
  );
}

/** @param {Device} device */
export function shownReadings(device) {
  return unheard(device) ? [] : device.readings.filter((reading) => reading.quantity !== 'warning');
}
