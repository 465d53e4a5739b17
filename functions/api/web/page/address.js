/** The address bar: it names what is shown, and Back leads to what was shown before. Pasted text stays out. */

import { reportQuery } from "../shared/paths.js";
import { PYTHON } from "../shared/site.js";

/**
 * The mode is a site's report, the editor on that site's file, or the editor on a pasted one.
 * @typedef {"site" | "edit" | "paste"} Mode
 * @typedef {{site: string, path: string, agent: string, mode: Mode}} View
 */

/** @returns {View} */
export function addressedView() {
  const fields = new URLSearchParams(
    location.hash.includes("site=") ? location.hash.slice(1) : location.search,
  );
  const [site, path, agent] = ["site", "path", "agent"].map((name) => fields.get(name)?.trim() ?? "");
  const isPaste = location.hash === "#paste" || (PYTHON && !site);
  const mode = isPaste ? "paste" : site && location.hash === "#edit" ? "edit" : "site";
  return { site, path, agent, mode };
}

/** @param {Pick<View, "site" | "mode">} view */
function placeOf({ site, mode }) {
  if (mode === "paste") return "#paste";
  return site && reportQuery({ site }) + (mode === "edit" ? "#edit" : "");
}

/** @param {View} view */
export function setAddress(view) {
  const address = location.pathname + (view.site && view.mode === "site" ? reportQuery(view) : placeOf(view));
  if (address === location.pathname + location.search + location.hash) return;
  history[placeOf(view) === placeOf(addressedView()) ? "replaceState" : "pushState"](null, "", address);
}
