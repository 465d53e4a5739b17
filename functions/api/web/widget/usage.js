/** The site's usage preferences, for all its paths. */

import { counted, h } from "../shared/dom.js";
import { preferenceItem } from "../shared/preferences.js";

const SHOWN = 8;

/**
 * Null where it states none. A report saved by an earlier release has no `elsewhere`.
 * @param {Audit["preferences"]} preferences
 */
export function usageView({ statements, elsewhere = [], conflicts }) {
  const all = [...statements, ...elsewhere].sort(
    (one, other) => Number(other.permitted === false) - Number(one.permitted === false),
  );
  if (!all.length) return null;
  return h(
    "div",
    { class: "preferences", part: "preferences" },
    h(
      "p",
      {},
      h("b", {}, "How the site's pages may be used."),
      " This is a request to the crawlers that are let in, and no block.",
    ),
    h(
      "ul",
      {},
      all.slice(0, SHOWN).map(preferenceItem),
      all.length > SHOWN && h("li", {}, `And ${counted(all.length - SHOWN, "more statement")}.`),
    ),
    conflicts.length > 0 && h("p", {}, conflicts[0].message),
  );
}
