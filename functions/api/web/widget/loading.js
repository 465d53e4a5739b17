/** Getting a widget's audit: from a saved file or the API, once for all widgets that show the same. */

import { ApiError, remote, TIMEOUT_MS, webAddress } from "../shared/api.js";
import { Checked } from "../shared/checked.js";
import { siteOf } from "../shared/paths.js";

const SHARED_MS = 60_000;
const BACK_OFF_MS = [2000, 6000, 18_000];
/** Spreads visitors' retries. It is one for the page, so that its widgets share their retries too. */
const SPREAD = 1 + Math.random() / 2;

/** @type {Map<string, Promise<Checked>>} */
const shared = new Map();

/**
 * @param {string} key
 * @param {() => Promise<Checked>} load
 * @param {boolean} anew
 */
function once(key, load, anew) {
  const known = shared.get(key);
  if (known && !anew) return known;
  const loading = load();
  const forget = () => shared.get(key) === loading && shared.delete(key);
  loading.then(() => setTimeout(forget, SHARED_MS), forget);
  shared.set(key, loading);
  return loading;
}

/**
 * A page view may be served from the browser's cache, since the footer gives the file's date.
 * @param {URL | null} base
 * @param {string} site
 * @param {boolean} anew someone has asked, so no earlier answer will do
 * @param {boolean} fresh nor will the API's own copy of the file
 */
export function fromApi(base, site, anew, fresh) {
  if (!base)
    throw new ApiError("no-api", "This copy of maycrawl has no API, and a browser may not fetch the file.");
  const api = remote(base);
  const load = async () => {
    if (!fresh) return Checked.load(api, { site }, {}, anew ? "reload" : "default");
    const checked = await Checked.load(api, { site }, { fresh: "true" });
    // The browser keeps the old answer under the usual address, until that is asked for again.
    await Checked.load(api, { site }).catch(() => null);
    return checked;
  };
  return once(keyOf(base, site), load, anew);
}

/**
 * @param {URL | null} base
 * @param {string} site
 */
export function keyOf(base, site) {
  return `${base} ${siteOf(site).origin ?? site}`;
}

/**
 * @param {string} src
 * @param {boolean} anew
 */
export function fromFile(src, anew) {
  const url = webAddress(src);
  const load = async () => {
    const response = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
      () => null,
    );
    if (!response?.ok)
      throw new ApiError(
        "src-unreachable",
        `${src} gave ${response ? `HTTP ${response.status}` : "no answer"}.`,
      );
    const audit = await response.json().catch(() => null);
    return new Checked(audit, async () => {
      throw new ApiError("invalid-parameter", `The saved report only has the verdicts for ${audit.path}.`);
    });
  };
  return once(url.href, load, anew);
}

/**
 * Milliseconds until the next try, or 0 for none.
 * @param {ApiError} error
 * @param {number} tries how many retries have failed
 */
export function backOff({ mayPass, retryAfter }, tries) {
  return mayPass && tries < BACK_OFF_MS.length ? Math.max(BACK_OFF_MS[tries], retryAfter * 1000) * SPREAD : 0;
}
