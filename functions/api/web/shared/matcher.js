/**
 * Matching a path against rules that the server has already parsed and ordered.
 * Each function has a twin in the library, and a browser test holds the two to the same answers.
 */

const TOKEN = "[A-Za-z0-9_-]+(?:\\.[A-Za-z0-9_-]+)*";
const SCHEME_AND_HOST = /^[A-Za-z][A-Za-z0-9+.-]*:\/\/[^/?#]*/;
const HOST = /^(?:localhost|[^/?#.:\s]+(?:\.[^/?#.:\s]+)+\.?|\[[0-9A-Fa-f:.]+\])(?::[0-9]+)?(?=[/?#]|$)/;
const SURELY_A_HOST = /^www\.|^localhost|^\[|:|\.$|\.xn--[^.]*$|^[0-9.]+\.[0-9]+\.[0-9]+\.[0-9]+$/;
const FILE_ENDING =
  /^(?:aspx?|atom|avif?|bak|cfm|cgi|css|csv|db|dmg|docx?|epub|exe|gif|gz|[sx]?html?|ico|jpe?g|js|json|jsp|log|od[pst]|ogg|pdf|php|png|pptx?|rar|rss|rtf|sql|svg|tar|tgz|tiff?|ttf|txt|wav|web[mp]|woff|xlsx?|xml|xz|ya?ml|.*[0-9_].*)$/;
const DOMAIN_ENDING =
  /^(?!(?:md|py|sh)$)(?:[a-z]{2}|app|biz|blog|cloud|com|dev|edu|example|gov|info|int|internal|invalid|local|localhost|media|mil|net|news|online|org|shop|site|store|tech|test|xyz|.*[^!-~].*)$/;
const MAX_URL_LENGTH = 4096;

/** One crawler's name. Only the library finds the name in a whole header. */
export const NAME = new RegExp(`^(?:\\*|${TOKEN})$`);

/**
 * What a dotted first part, such as example.com or report.docx, stands for.
 * @param {string} text
 * @param {boolean} hasPath
 */
export function firstPart(text, hasPath) {
  const ending = text.toLowerCase().replace(/^.*\./, "");
  if (SURELY_A_HOST.test(text.toLowerCase())) return "host";
  if (FILE_ENDING.test(ending)) return "file";
  return hasPath || DOMAIN_ENDING.test(ending) ? "host" : "either";
}

/**
 * The site, if any, and the path as a crawler would send it. With a `fault`, it cannot be tested.
 * @param {string} typed a URL, a path or host/path
 */
export function splitUrl(typed) {
  if (typed.length > MAX_URL_LENGTH) {
    return { site: "", path: "/", fault: "A URL or path may have at most 4,096 characters." };
  }
  const url = typed.trim();
  const host = HOST.exec(url)?.[0] ?? "";
  const kind = host && firstPart(host, url[host.length] === "/");
  const site = SCHEME_AND_HOST.exec(url)?.[0] ?? (kind === "host" ? host : "");
  const path = url
    .slice(site.length)
    .split("#")[0]
    .replace(/[^!-~]+/g, (run) => encodeURIComponent(run.toWellFormed()));
  const fault =
    kind === "either" && `${host} is ambiguous. Write /${host} for a file, or https://${host}/ for a site.`;
  return { site, path: path.startsWith("/") ? path : `/${path}`, fault };
}

/**
 * In a clause, U+0001 and U+0002 stand for a * and a $ that mean only themselves.
 * @param {string} path
 * @param {Traits} traits
 */
function normalise(path, traits) {
  const decoded = traits.decodes_escapes
    ? path.replace(/%[0-9a-f]{2}/gi, (escape) => {
        const character = String.fromCharCode(parseInt(escape.slice(1), 16));
        return /[\w.~*$-]/.test(character) ? character : escape.toUpperCase();
      })
    : path;
  return traits.hides_specials ? decoded.replaceAll("*", "\x01").replaceAll("$", "\x02") : decoded;
}

/**
 * Taking each literal part at its first occurrence is always right, so nothing is retried.
 * @param {string} pattern
 * @param {string} path
 */
function fits(pattern, path) {
  const parts = (pattern.endsWith("$") ? pattern.slice(0, -1) : `${pattern}*`).split("*");
  if (parts.length === 1) return path === parts[0];
  if (!path.startsWith(parts[0])) return false;
  let position = parts[0].length;
  for (const part of parts.slice(1, -1)) {
    position = path.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  const last = parts[parts.length - 1];
  return path.length - last.length >= position && path.endsWith(last);
}

export class Matcher {
  #sets;
  #readings;
  #catalog;
  /** @type {Map<number, [string, Clause | undefined]>} each set's last answer, since crawlers share sets */
  #answers = new Map();

  /**
   * @param {WidgetData} data
   * @param {Row[]} catalog
   */
  constructor(data, catalog) {
    this.#sets = data.sets;
    this.#catalog = new Map(catalog.map((crawler) => [crawler.token.toLowerCase(), crawler]));
    this.#readings = new Map(
      Object.entries(data.readings).map(([dialect, { traits, audiences, names }]) => [
        dialect,
        { traits, audiences, names: new Map(names.map((entry) => [entry[0].toLowerCase(), entry])) },
      ]),
    );
  }

  /**
   * @param {string} url
   * @param {string} name
   * @param {string} [dialect] by default, the crawler's own
   * @returns {Verdict}
   */
  check(url, name, dialect) {
    const own = dialect ?? this.#catalog.get(name.toLowerCase())?.dialect ?? "rfc9309";
    const { site, path } = splitUrl(url);
    const decision = this.decide(path, name, own);
    const disagreements = [...this.#readings]
      .filter(([, { traits }]) => traits.is_general)
      .map(([other]) => ({ dialect: other, ...this.decide(path, name, other) }))
      .filter(({ allowed }) => allowed !== decision.allowed)
      .map(({ dialect, allowed, rule }) => ({ dialect, allowed, rule }));
    return { url: site + path, user_agent: name, dialect: own, ...decision, disagreements };
  }

  /**
   * @param {string} path already encoded
   * @param {string} name
   * @param {string} dialect
   * @returns {Decision}
   */
  decide(path, name, dialect) {
    const reading = this.#readings.get(dialect);
    if (!reading) throw new Error(`The reply has no reading in ${dialect}`);
    const { traits, names } = reading;
    const found = this.#candidates(name, traits).find(([token]) => names.has(token));
    const group = found && names.get(found[0])?.[0];
    if (!found || !group) return { allowed: true, basis: "no-group", group: null, rule: null };
    const normal = normalise(path, traits);
    const isExempt = traits.exempts_robots_txt && normal === "/robots.txt";
    /** @type {Clause | undefined} */
    let best;
    for (const [set] of isExempt ? [] : this.#audiences(group, dialect)) {
      const clause = this.#firstMatch(set, normal);
      if (clause && (!best || (clause[0] - best[0] || best[1] - clause[1]) > 0)) best = clause;
    }
    if (!best) return { allowed: true, basis: found[1], group, rule: null };
    const [type, pattern] = best[4] ?? [best[2] ? "allow" : "disallow", best[3]];
    return { allowed: Boolean(best[2]), basis: found[1], group, rule: { type, pattern, line: best[1] } };
  }

  /**
   * The lines of every group that has this name.
   * @param {string} group
   * @param {string} dialect
   */
  linesOf(group, dialect) {
    return this.#audiences(group, dialect).flatMap(([, lines]) => lines);
  }

  /**
   * @param {string} group
   * @param {string} dialect
   */
  #audiences(group, dialect) {
    const reading = this.#readings.get(dialect);
    return reading?.names.get(group.toLowerCase())?.[1].map((index) => reading.audiences[index]) ?? [];
  }

  /**
   * @param {number} set
   * @param {string} path
   */
  #firstMatch(set, path) {
    if (this.#answers.get(set)?.[0] !== path) {
      this.#answers.set(set, [path, this.#sets[set].find((clause) => fits(clause[3], path))]);
    }
    return this.#answers.get(set)?.[1];
  }

  /**
   * The lower-case names that a crawler looks for, in order, each with the basis that it gives.
   * @param {string} name
   * @param {Traits} traits
   */
  #candidates(name, traits) {
    const cut = !traits.cuts_asked_name
      ? name
      : new RegExp(`^(?:\\*(?![^ \\t\\n#])|${TOKEN})`).exec(name)?.[0];
    const token = cut?.toLowerCase() ?? "";
    const crawler = traits.follows_catalog ? this.#catalog.get(name.toLowerCase()) : undefined;
    const obeysWildcard = crawler?.obeys_wildcard_group ?? !token.startsWith("__usage_");
    return /** @type {[string, Decision["basis"]][]} */ ([
      ...(token === "*" ? [] : [[token, "named"]]),
      ...(crawler?.fallback_tokens ?? []).map((fallback) => [fallback.toLowerCase(), "fallback"]),
      ...(obeysWildcard ? [["*", "wildcard"]] : []),
    ]);
  }
}
