/** Reading an address as people type it. The twin of the library's paths.py and addresses.py. */

const SCHEME_AND_HOST = /^[A-Za-z][A-Za-z0-9+.-]*:\/\/[^/?#]*/;
const HOST = /^(?:localhost|[^/?#.:\s]+(?:\.[^/?#.:\s]+)+\.?|\[[0-9A-Fa-f:.]+\])(?::[0-9]+)?(?=[/?#]|$)/;
const SURELY_A_HOST = /^www\.|^localhost|^\[|:|\.$|\.xn--[^.]*$|^[0-9.]+\.[0-9]+\.[0-9]+\.[0-9]+$/;
const FILE_ENDING =
  /^(?:aspx?|atom|avif?|bak|cfm|cgi|css|csv|db|dmg|docx?|epub|exe|gif|gz|[sx]?html?|ico|jpe?g|js|json|jsp|log|od[pst]|ogg|pdf|php|png|pptx?|rar|rss|rtf|sql|svg|tar|tgz|tiff?|ttf|txt|wav|web[mp]|woff|xlsx?|xml|xz|ya?ml|.*[0-9_].*)$/;
const DOMAIN_ENDING =
  /^(?!(?:md|py|sh)$)(?:[a-z]{2}|app|biz|blog|cloud|com|dev|edu|example|gov|info|int|internal|invalid|local|localhost|media|mil|net|news|online|org|shop|site|store|tech|test|xyz|.*[^!-~].*)$/;
const MAX_URL_LENGTH = 4096;
const WRAPPING = /^[\s\u200b"'<>‘’“”]+|[\s\u200b"'<>‘’“”]+$/g;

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
 * The origin that a site's address names, and the path if it is that of one page.
 * @param {string} address
 * @param {string} [scheme] for an address without one
 */
export function siteOf(address, scheme = "https:") {
  const typed = address.replace(WRAPPING, "");
  const whole = SCHEME_AND_HOST.test(typed) ? typed : `${scheme}//${typed.replace(/^\/\//, "")}`;
  const site = SCHEME_AND_HOST.exec(whole)?.[0] ?? "";
  const rest = whole.slice(site.length).split("#")[0].replace(/^\/?/, "/");
  return {
    origin: URL.parse(site)?.origin.replace(/\.(?=$|:)/, "") ?? null,
    page: /^\/(?:$|(?:robots|llms)\.txt(?:$|\?))/.test(rest) ? "" : rest,
    /** Without the page, which is no business of the API's. */
    site: typed.slice(0, typed.length - whole.length + site.length) || typed,
  };
}

/**
 * What follows the page's address in a link to a report. A long one goes into the fragment, since the
 * gateway would refuse it.
 * @param {{site: string, path?: string, agent?: string}} fields
 */
export function reportQuery({ site, path = "", agent = "" }) {
  /** @param {Record<string, string>} some */
  const encoded = (some) => String(new URLSearchParams(Object.entries(some).filter(([, value]) => value)));
  const whole = encoded({ site: siteOf(site).site, path, agent });
  return whole.length <= 2000 ? `?${whole}` : `#${whole}`;
}
