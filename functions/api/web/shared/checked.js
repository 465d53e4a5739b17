/** One audited file, which answers for any path: here if the reply had room for the rules, else by the API. */

import { ApiError, call } from "./api.js";
import { Matcher, NAME } from "./matcher.js";
import { siteOf, splitUrl } from "./paths.js";

export const TYPING_PAUSE_MS = 400;
const WIDGET_DATA_VERSION = 1;

/** @typedef {(route: string, query: Record<string, string>) => Promise<any>} Ask the API, about one file */

export class Checked {
  #ask;
  /** Those that the file is known to govern. None for a file that was not fetched. */
  #origins;

  /**
   * @param {Audit} audit
   * @param {Ask} ask
   */
  constructor(audit, ask) {
    if (!(
      audit?.robots?.counts &&
      audit.summary &&
      Array.isArray(audit.crawlers) &&
      Array.isArray(audit.named)
    )) {
      throw new ApiError(
        "not-an-audit",
        "It must come from the API, or from maycrawl audit --json for one source.",
      );
    }
    const { url, redirects, state } = audit.robots;
    this.#ask = ask;
    this.#origins = [url, redirects.at(-1)].flatMap((one) =>
      one && splitUrl(one).path === "/robots.txt" ? [siteOf(one).origin ?? ""] : [],
    );
    this.audit = audit;
    /** A report saved by an earlier release lists none, so they are taken from what it does say. */
    this.doubts = audit.doubts ?? doubtsOfOldReport(audit);
    this.matcher =
      audit._widget?.version === WIDGET_DATA_VERSION ? new Matcher(audit._widget, audit.crawlers) : null;
    /** False when we could not see what crawlers see. Then there is no policy to show. */
    this.isReadable = ["ok", "missing"].includes(state);
  }

  /**
   * @param {Api} api
   * @param {Source} source
   * @param {Record<string, string>} [query]
   * @param {RequestCache} [cache] for this first request
   */
  static async load(api, source, query = {}, cache) {
    if ("site" in source && !siteOf(source.site).site)
      throw new ApiError("invalid-parameter", "Enter a site, such as example.com.");
    /** @type {(route: string, query: Record<string, string>, cache?: RequestCache) => Promise<any>} */
    const ask = (route, query, cache) =>
      call(
        api,
        route,
        "site" in source
          ? { query: { url: siteOf(source.site).site, ...query }, cache }
          : { query, body: source.body },
      );
    return new Checked(await ask("v1/audit", query, cache), ask);
  }

  /**
   * Whether the answer takes a request, before which one should let people finish typing.
   * @param {string} typed
   * @param {string} [userAgent]
   */
  needsApi(typed, userAgent) {
    if (userAgent !== undefined) return !this.#knows(userAgent);
    return !this.matcher && this.audit.robots.state === "ok" && splitUrl(typed).path !== this.audit.path;
  }

  /**
   * @param {string} typed
   * @returns {Promise<Audit>}
   */
  async auditOf(typed) {
    const audit = await this.#ask("v1/audit", { path: testable(typed) });
    this.#requireSameFile(audit.robots);
    return audit;
  }

  /**
   * @param {string} typed
   * @returns {Promise<Answers>}
   */
  async answers(typed) {
    const { matcher, audit } = this;
    const path = testable(typed);
    if (this.needsApi(typed)) return this.auditOf(typed);
    if (!matcher || audit.robots.state !== "ok") return { ...audit, path };
    /** @type {<One extends Row | NamedRow>(row: One) => One} */
    const onPath = (row) => ({ ...row, ...matcher.crawler(row.token).decide(path) });
    const crawlers = audit.crawlers.map(onPath);
    const summary = Object.entries(audit.summary).map(([purpose, one]) => [
      purpose,
      { ...one, blocked_on_path: crawlers.filter((row) => row.purpose === purpose && !row.allowed).length },
    ]);
    return { path, summary: Object.fromEntries(summary), crawlers, named: audit.named.map(onPath) };
  }

  /**
   * @param {string} typed
   * @param {string} userAgent
   * @returns {Promise<Verdict>}
   */
  async verdict(typed, userAgent) {
    const path = testable(typed);
    if (this.matcher && this.#knows(userAgent)) return this.matcher.check(typed, userAgent);
    const robots = await this.#ask("v1/robots", { check: path, user_agent: userAgent });
    this.#requireSameFile(robots);
    return {
      ...robots.check,
      url: typed.trim() || path,
      doubts: robots.doubts.filter((/** @type {Doubt} */ one) => one.code === "crawler-unclear"),
    };
  }

  /** @param {string} site as `splitUrl` gives it. A bare path has none, and is on any site. */
  governs(site) {
    return (
      !site ||
      !this.#origins.length ||
      this.#origins.some((own) => siteOf(site, own.split("//")[0]).origin === own)
    );
  }

  /**
   * A remark where a tested URL names a host that this file does not govern.
   * @param {string} typed
   */
  otherHostRemark(typed) {
    if (this.governs(splitUrl(typed).site)) return null;
    return `This file only governs ${this.#origins[0]}. The verdicts are for the same path there.`;
  }

  /**
   * Any other word may be a purpose, a product or a misspelling, which only the library can tell.
   * @param {string} userAgent
   */
  #knows(userAgent) {
    const rows = [{ token: "*" }, ...this.audit.crawlers, ...this.audit.named];
    const name = userAgent.toLowerCase();
    return (
      Boolean(this.matcher) && NAME.test(userAgent) && rows.some(({ token }) => token.toLowerCase() === name)
    );
  }

  /** @param {Schemas["Report"]} robots */
  #requireSameFile({ digest, state }) {
    if (digest !== this.audit.robots.digest || state !== this.audit.robots.state) {
      throw new ApiError("file-changed", "The answer would be for another file than the one shown.");
    }
  }
}

/**
 * @param {Audit} audit
 * @returns {Doubt[]}
 */
function doubtsOfOldReport({ robots }) {
  const message = "The file is over 500 KiB, and the rest was not read.";
  return robots.truncated ? [{ code: "file-truncated", message }] : [];
}

/** @param {string} typed */
function testable(typed) {
  const { path, fault } = splitUrl(typed);
  if (fault) throw new ApiError("invalid-parameter", fault);
  return path;
}
