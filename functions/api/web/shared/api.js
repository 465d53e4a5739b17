/** Calling the API. Every way that can fail becomes an ApiError with a code. */

const TIMEOUT_MS = 30_000;

export class ApiError extends Error {
  /**
   * @param {string} code a problem's code, or throttled or api-unreachable
   * @param {string} detail
   */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

/**
 * @param {string} address with or without a final slash
 * @returns {URL} against which routes resolve, under any path prefix
 */
export function apiBase(address) {
  const url = new URL(address, location.href);
  return new URL(url.pathname.replace(/\/?$/, "/"), url);
}

/**
 * @param {URL} base
 * @param {string} route
 * @param {{query?: Record<string, string>, body?: string | Blob, json?: object}} request
 * @returns {Promise<any>}
 */
export async function call(base, route, { query = {}, body, json }) {
  const url = new URL(route, base);
  url.search = new URLSearchParams(query).toString();
  /** @type {RequestInit} */
  const options = {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  if (json || body !== undefined) {
    options.method = "POST";
    options.body = json ? JSON.stringify(json) : body;
    options.headers = { "Content-Type": json ? "application/json" : "application/octet-stream" };
  }
  const response = await fetch(url, options).catch(() => null);
  if (response?.status === 429) throw new ApiError("throttled", "Wait a few seconds, and try again.");
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  if (reply?.code) throw new ApiError(reply.code, reply.detail);
  throw new ApiError("api-unreachable", "Check your connection, or try again in a moment.");
}

/** Lets only the newest of several overlapping jobs show its result. */
export class Latest {
  #turn = 0;

  /**
   * @template T
   * @param {() => Promise<T>} job
   * @param {(result: T) => void} show
   * @param {(error: ApiError) => void} fail
   * @param {number} [wait] milliseconds, in which a newer job may replace this one before it starts
   */
  async run(job, show, fail, wait = 0) {
    const turn = ++this.#turn;
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      if (turn !== this.#turn) return;
      const result = await job();
      if (turn === this.#turn) show(result);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (turn === this.#turn) fail(error);
    }
  }

  cancel() {
    this.#turn++;
  }
}
