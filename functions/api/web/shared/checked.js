/** One audited file, which answers for any path: here if the reply had room for the rules, else by the API. */

import { ApiError, call } from "./api.js";
import { Matcher, NAME, splitUrl } from "./matcher.js";

export const TYPING_PAUSE_MS = 400;

export class Checked {
  #base;
  #source;

  /**
   * @param {URL} base
   * @param {Source} source
   * @param {Audit} audit
   */
  constructor(base, source, audit) {
    this.#base = base;
    this.#source = source;
    this.audit = audit;
    this.matcher = audit._widget && new Matcher(audit._widget, audit.crawlers);
    /** False when we could not see what crawlers see. Then there is no policy to show. */
    this.isReadable = ["ok", "missing"].includes(audit.robots.state);
    /** How long to let someone type before asking about a path. */
    this.pause = this.matcher ? 0 : TYPING_PAUSE_MS;
  }

  /**
   * @param {URL} base
   * @param {Source} source
   * @param {string} path
   * @param {boolean} [fresh]
   */
  static async load(base, source, path, fresh) {
    return new Checked(
      base,
      source,
      await ask(base, source, "v1/audit", { path, ...(fresh && { fresh: "true" }) }),
    );
  }

  /**
   * @param {string} typed
   * @returns {Promise<Audit>}
   */
  auditOf(typed) {
    return ask(this.#base, this.#source, "v1/audit", { path: typed });
  }

  /**
   * @param {string} typed
   * @returns {Promise<Row[]>}
   */
  async rows(typed) {
    const { matcher, audit } = this;
    const { path, fault } = splitUrl(typed);
    if (fault) throw new ApiError("invalid-parameter", fault);
    if (path === audit.path || audit.robots.state !== "ok") return audit.crawlers;
    if (!matcher) return (await this.auditOf(typed)).crawlers;
    return audit.crawlers.map((row) => ({ ...row, ...matcher.decide(path, row.token, row.dialect) }));
  }

  /**
   * @param {string} typed
   * @param {string} userAgent
   * @returns {Promise<Verdict>}
   */
  async verdict(typed, userAgent) {
    if (this.matcher && NAME.test(userAgent)) return this.matcher.check(typed, userAgent);
    const query = { check: typed.trim() || "/", user_agent: userAgent };
    return (await ask(this.#base, this.#source, "v1/robots", query)).check;
  }

  /**
   * A remark where a tested URL names a host that this file does not govern.
   * @param {string} typed
   */
  otherHostRemark(typed) {
    const { site } = splitUrl(typed);
    const own = this.audit.robots.url && new URL(this.audit.robots.url);
    if (
      !site ||
      !own ||
      URL.parse(site.includes("://") ? site : `${own.protocol}//${site}`)?.origin === own.origin
    ) {
      return null;
    }
    return `This file only governs ${own.origin}. The verdicts are for the same path there.`;
  }
}

/**
 * @param {URL} base
 * @param {Source} source
 * @param {string} route
 * @param {Record<string, string>} query
 */
function ask(base, source, route, query) {
  return call(
    base,
    route,
    "site" in source ? { query: { url: source.site, ...query } } : { query, body: source.body },
  );
}
