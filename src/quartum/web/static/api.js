// Requests to the server that served this page.

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The response, or an ApiError with the server's own words. */
export async function request(path, { query = {}, json, ...options } = {}) {
  if (json) {
    options = { method: "POST", body: JSON.stringify(json), headers: { "Content-Type": "application/json" }, ...options };
  }
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, options).catch((error) => {
    throw wasCancelled(error) ? error : new ApiError("no answer from the server. Is quartum serve still running?", 0);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: "the server failed. Its terminal says why." }));
  throw new ApiError(detail, response.status);
}

export const call = async (path, options) => (await request(path, options)).json();

export const wasCancelled = (error) => error.name === "AbortError";

/** Each call of the result cancels the work begun with the signal that it gave before. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** Waits, unless it is cancelled: costly requests sit out a burst of typing. */
export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), milliseconds);
  });
}

/** What the server was started with, and its limits. */
export const about = await call("about");
