// Every request that concerns the bench goes through here.
import { get, post, request } from './http.js';

/** A command that the gateway has not begun by then is not what the person wants any more. */
const COMMAND_LIFE_MS = 5000;

/** The gateway's wall clock in ms, or null while the page is not live. @type {() => number | null} */
let gatewayNow = () => null;

/** @param {string} route */
const address = (route) => route;

export const bench = {
  /** @param {() => number | null} clock */
  follow: (clock) => void (gatewayNow = clock),

  /** @param {string} route @param {number} [timeoutMs] */
  get: (route, timeoutMs) => get(address(route), timeoutMs),

  /** @param {string} route @param {AbortSignal} signal */
  stream: (route, signal) =>
    request(address(route), { signal, headers: { Accept: 'text/event-stream' } }),

  /** Sent only while the page is live, and void if it arrives late. @param {string} route @param {object} [body] @param {number} [timeoutMs] */
  command: async (route, body, timeoutMs) => {
    const now = gatewayNow();
    if (now == null) throw new Error('Not sent, since the page is not live.');
    const expires = { 'Expires-At': new Date(now + COMMAND_LIFE_MS).toISOString() };
    return post(address(route), body, timeoutMs, expires);
  },

  /** Always tried, and better late than never. @param {number} timeoutMs */
  stop: (timeoutMs) => post(address('stop'), undefined, timeoutMs),
};
