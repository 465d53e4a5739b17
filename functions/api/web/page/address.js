/** The address bar: it names what is shown, and Back leads to what was shown before. Pasted text stays out. */

import { reportQuery } from "../shared/paths.js";

/** @typedef {{site: string, path: string, agent: string, isPaste: boolean}} View */

/** @returns {View} */
export function addressedView() {
  const fields = new URLSearchParams(
    location.hash.includes("site=") ? location.hash.slice(1) : location.search,
  );
  const [site, path, agent] = ["site", "path", "agent"].map((name) => fields.get(name)?.trim() ?? "");
  return { site, path, agent, isPaste: location.hash === "#paste" };
}

/** @param {View} view */
export function setAddress(view) {
  const address = location.pathname + (view.isPaste ? "#paste" : view.site && reportQuery(view));
  if (address === location.pathname + location.search + location.hash) return;
  /** @param {View} one */
  const place = (one) => (one.isPaste ? "#paste" : reportQuery({ site: one.site }));
  history[place(view) === place(addressedView()) ? "replaceState" : "pushState"](null, "", address);
}
