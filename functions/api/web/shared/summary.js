/** The library's summary, as a card for each purpose. */

import { clip, h } from "./dom.js";

const CLOSED_FIRST = /** @type {const} */ (["blocked", "mostly-closed", "unknown", "mostly-open", "open"]);

/**
 * @param {Answers} answers
 * @param {string[]} purposes
 */
export function summaryView(answers, purposes) {
  const cards = purposes.map((purpose) =>
    h("li", { class: "card", part: "card", "data-purpose": purpose }, card(answers, purpose)),
  );
  return h("ul", { class: "summary", part: "summary" }, cards);
}

/**
 * @param {Answers} answers
 * @param {string} purpose
 */
function card({ summary, crawlers, path }, purpose) {
  const { title, headline, detail, counts, total, is_policy } = summary[purpose];
  const ticks = CLOSED_FIRST.flatMap((stance) =>
    Array.from({ length: counts[stance] }, () => h("i", { class: stance })),
  );
  const onPath = crawlers.filter((row) => row.purpose === purpose && !row.allowed).length;
  return [
    h("span", { class: "purpose" }, title),
    h("strong", {}, headline),
    is_policy && h("span", { class: "ticks", "aria-hidden": "true" }, ticks),
    h("span", {}, detail),
    (path !== "/" || onPath !== counts.blocked) &&
      h(
        "span",
        { class: "on-path" },
        h("code", {}, clip(path, 40)),
        ` is blocked for ${onPath} of ${total}.`,
      ),
  ];
}
