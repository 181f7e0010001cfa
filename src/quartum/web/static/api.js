// Requests to the server that served this page.

/**
 * @typedef {RequestInit & { query?: Record<string, string>, json?: unknown }} Options
 *   With `json`, the request is a POST of it.
 */

/**
 * @typedef {object} About
 * @property {string[]} methods
 * @property {string} default_method
 * @property {number} documents
 * @property {number} sure
 * @property {number} likely
 * @property {string[]} gap_marks
 * @property {number} max_term
 * @property {number} max_upload
 * @property {number} max_query
 * @property {number} max_collection_files
 * @property {number} max_collection_characters
 * @property {number} max_analysed
 */

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 if the server did not answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * The response, or an ApiError with the server's own words.
 * @param {string} path @param {Options} [options]
 */
export async function request(path, { query = {}, json, ...options } = {}) {
  if (json) {
    options = {
      method: "POST",
      body: JSON.stringify(json),
      headers: { "Content-Type": "application/json" },
      ...options,
    };
  }
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, options).catch((error) => {
    throw wasCancelled(error) ? error : new ApiError("no answer from the server. Is quartum serve still running?", 0);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: "the server failed. Its terminal says why." }));
  options.signal?.throwIfAborted();
  throw new ApiError(detail, response.status);
}

/**
 * The JSON of the response. Once its signal is aborted a call never resolves, even if the answer had already come.
 * @template T @param {string} path @param {Options} [options] @returns {Promise<T>}
 */
export async function call(path, options) {
  const result = await (await request(path, options)).json();
  options?.signal?.throwIfAborted();
  return result;
}

/** @param {unknown} error */
export const wasCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/** Each call of the result cancels the work begun with the signal that it gave before. */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/**
 * Waits, unless it is cancelled: costly requests sit out a burst of typing.
 * @param {number} milliseconds @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** @type {About} What the server was started with, and its limits. */
export const about = await call("about");
