// Requests to the gateway, with the token.
import { ownWords } from './words.js';

const KEY = 'labgate-token';
const TRIES = 3;
const RETRY_MS = 300;
/** Of a browser's six connections, one is for the stream, one for the states and one for a stop. */
const SHARED_CONNECTIONS = 3;

let free = SHARED_CONNECTIONS;
/** @type {((turn?: unknown) => void)[]} */
const waiting = [];

/** Kept for this tab alone, and never in an address. */
export const token = {
  get: () => sessionStorage.getItem(KEY),
  set: (/** @type {string} */ secret) => sessionStorage.setItem(KEY, secret),
  clear: () => sessionStorage.removeItem(KEY),
};

/** The gateway's own refusal, in the page's words. */
export class HttpError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** @typedef {RequestInit & {headers?: Record<string, string>}} Init */

/** Waits for one of the shared connections. @param {string} path under /api/v1 @param {Init} init */
export async function request(path, init) {
  if (free > 0) free--;
  else await new Promise((turn) => waiting.push(turn));
  try {
    return await requestNow(path, init);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else free++;
  }
}

/** For what has a connection of its own. @param {string} path @param {Init} init */
export async function requestNow(path, init) {
  const secret = token.get() ?? '';
  if (!/^[\x20-\x7e]*$/.test(secret))
    throw new HttpError(401, 'A token has only plain letters, digits and signs.');
  let response;
  try {
    response = await fetch(`api/v1/${path}`, {
      ...init,
      cache: 'no-store',
      headers: { ...init.headers, Authorization: `Bearer ${secret}` },
    });
  } catch (cause) {
    throw new Error('The gateway did not answer.', { cause });
  }
  if (response.ok) return response;
  if (response.status === 401) throw new HttpError(401, 'The gateway does not accept this token.');
  const problem = await response.json().catch(() => ({}));
  const said =
    problem.code === 'expired'
      ? 'It reached the gateway too late, so nothing was done.'
      : (problem.error ?? `The gateway answered with status ${response.status}.`);
  throw new HttpError(response.status, ownWords(said));
}

/** @param {string} path @returns {Promise<any>} */
export async function get(path, timeoutMs = 60_000, send = request) {
  return (await send(path, { signal: AbortSignal.timeout(timeoutMs) })).json();
}

/**
 * A command. Every try has the same idempotency key, so a lost answer never means a second dose.
 * @param {string} path
 * @param {object} [body]
 * @param {number} [timeoutMs]
 * @param {Record<string, string>} [more] headers
 * @returns {Promise<any>}
 */
export async function post(path, body, timeoutMs = 30_000, more = {}, send = request) {
  // Not randomUUID, which a page without TLS lacks.
  const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const headers = {
    ...more,
    'Idempotency-Key': key,
    ...(body && { 'Content-Type': 'application/json' }),
  };
  const signal = AbortSignal.timeout(timeoutMs);
  for (let tried = 1; ; tried++) {
    try {
      return await (
        await send(path, { method: 'POST', headers, body: body && JSON.stringify(body), signal })
      ).json();
    } catch (error) {
      if (error instanceof HttpError) throw error;
      if (tried === TRIES || signal.aborted)
        throw new Error('The gateway did not answer, so this may or may not have been done.');
      await pause(RETRY_MS);
    }
  }
}
