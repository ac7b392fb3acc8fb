// Every request that concerns one bench goes through here.
import { get, post, requestNow } from './http.js';

/** A command that the gateway has not begun by then is not what the person wants any more. */
const COMMAND_LIFE_MS = 5000;

/**
 * @param {string} name
 * @param {() => number | null} gatewayNow its wall clock in ms, or null while the bench is not live
 */
export function benchLink(name, gatewayNow) {
  /** @param {string} route */
  const address = (route) =>
    `${route}${route.includes('?') ? '&' : '?'}bench=${encodeURIComponent(name)}`;
  return {
    /** @param {string} route @param {number} [timeoutMs] */
    get: (route, timeoutMs) => get(address(route), timeoutMs),

    /** In place of the stream, and on its connection. @param {number} timeoutMs */
    state: (timeoutMs) => get(address('state'), timeoutMs, requestNow),

    /** @param {string} route @param {AbortSignal} signal */
    stream: (route, signal) =>
      requestNow(address(route), { signal, headers: { Accept: 'text/event-stream' } }),

    /** Sent only while the bench is live, and void if it arrives late. @param {string} route @param {object} [body] @param {number} [timeoutMs] */
    command: async (route, body, timeoutMs) => {
      const now = gatewayNow();
      if (now == null) throw new Error('Not sent, since the page is not live.');
      const expires = { 'Expires-At': new Date(now + COMMAND_LIFE_MS).toISOString() };
      return post(address(route), body, timeoutMs, expires);
    },

    /** Always tried, and better late than never. @param {number} timeoutMs */
    stop: (timeoutMs) => post(address('stop'), undefined, timeoutMs, {}, requestNow),
  };
}
