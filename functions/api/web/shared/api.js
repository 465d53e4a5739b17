/** Calling the API. Every way that can fail becomes an ApiError with a code. */

export const TIMEOUT_MS = 30_000;
/** The gateway takes 10,240 bytes for the request line and the headers together. */
const MAX_ADDRESS_LENGTH = 8000;

export class ApiError extends Error {
  /**
   * @param {string} code a problem's code, or another that notices.js explains
   * @param {string} detail
   * @param {number} [retryAfter] seconds, where the API has said when to come back
   * @param {FieldFault} [fault] where one field of a form is the cause
   */
  constructor(code, detail, retryAfter = 0, fault) {
    super(detail);
    this.code = code;
    this.retryAfter = retryAfter;
    this.fault = fault;
    /** The same request may soon succeed. */
    this.mayPass = [
      "busy",
      "throttled",
      "api-unreachable",
      "meter-unavailable",
      "internal-error",
      "src-unreachable",
      "python-failed",
      "file-changed",
    ].includes(code);
  }
}

/** @param {string} address absolute, or relative to the page */
export function webAddress(address) {
  const url = URL.parse(address, document.baseURI);
  if (url && /^https?:/.test(url.protocol)) return url;
  throw new ApiError("invalid-parameter", `“${address}” is no http or https address.`);
}

/**
 * @param {string} address with or without a final slash
 * @returns {URL} against which routes resolve, under any path prefix
 */
export function apiBase(address) {
  const url = webAddress(address);
  return new URL(url.pathname.replace(/\/?$/, "/"), url);
}

/**
 * @param {URL} base
 * @returns {Api}
 */
export function remote(base) {
  return { base, send: (url, options) => fetch(url, options) };
}

/**
 * The browser's cache is passed by unless `cache` says otherwise: it would undo a "Fetch again".
 * @param {Api} api
 * @param {string} route
 * @param {{query?: Record<string, string>, body?: string | Blob, json?: object, cache?: RequestCache}} request
 * @returns {Promise<any>}
 */
export async function call({ base, send }, route, { query = {}, body, json, cache = "reload" }) {
  const url = new URL(route, base);
  url.search = new URLSearchParams(query).toString();
  if (url.href.length > MAX_ADDRESS_LENGTH)
    throw new ApiError("invalid-parameter", "The address is too long.");
  /** @type {RequestInit} */
  const options = {
    cache,
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  if (json || body !== undefined) {
    options.method = "POST";
    options.body = json ? JSON.stringify(json) : body;
    options.headers = { "Content-Type": json ? "application/json" : "application/octet-stream" };
  }
  const response = await send(url, options).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  if (typeof reply?.code === "string" && typeof reply.detail === "string") {
    const retryAfter = Number(response?.headers.get("Retry-After")) || 0;
    throw new ApiError(reply.code, reply.detail, retryAfter, reply.field && reply);
  }
  if (response?.status === 429) throw new ApiError("throttled", "Wait a few seconds, and try again.");
  if (response?.status === 413) throw new ApiError("body-too-large", "The API does not take so much.");
  // The gateway's own 429 has no CORS headers, so from another origin it looks like an outage.
  const cause = response
    ? `Its address gave HTTP ${response.status}, and no answer of ours.`
    : "It may be getting too many requests, or your connection may be down.";
  throw new ApiError("api-unreachable", cause);
}

/** Lets only the newest of several overlapping jobs show its result. */
export class Latest {
  #turn = 0;

  /**
   * @template T
   * @param {(isWanted: () => boolean) => Promise<T>} job
   * @param {(result: T) => void} show
   * @param {(error: ApiError) => void} fail
   * @param {number} [wait] milliseconds, in which a newer job may replace this one before it starts
   */
  async run(job, show, fail, wait = 0) {
    const turn = ++this.#turn;
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    try {
      if (turn !== this.#turn) return;
      const result = await job(() => turn === this.#turn);
      if (turn === this.#turn) show(result);
    } catch (error) {
      const isKnown = error instanceof ApiError;
      if (!isKnown) reportError(error);
      if (turn === this.#turn)
        fail(isKnown ? error : new ApiError("internal-error", "The reply made no sense."));
    }
  }

  cancel() {
    this.#turn++;
  }
}
