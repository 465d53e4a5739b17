/** What an edit changes, and for whom, in the library's words. */

import { clip, counted, h } from "../shared/dom.js";
import { badge, verdictWord } from "../shared/verdicts.js";

const ENTRIES_SHOWN = 100;

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Child | Child[]} draw
 */
function list(items, draw) {
  const rest = items.length - ENTRIES_SHOWN;
  return (
    items.length > 0 &&
    h(
      "ul",
      { class: "plain" },
      items.slice(0, ENTRIES_SHOWN).map((item) => h("li", {}, draw(item))),
      rest > 0 && h("li", { class: "quiet" }, `And ${counted(rest, "more change")}.`),
    )
  );
}

/** @param {Diff | Fix} result */
export function changesView({ summary, other_changes }) {
  return [
    list(summary, ({ who, effects }) => [
      ...who.map((line) => h("p", { class: "who" }, line)),
      list(effects, (effect) => [badge(verdictWord(effect)), " ", effect.text]),
    ]),
    list(other_changes, ({ text }) => clip(text, 400)),
  ];
}

/** @param {Diff | Fix} result */
export function isShortened({ complete, omitted }) {
  return !complete || omitted.some((part) => part !== "changes");
}

/** @param {Diff} diff */
export function diffView(diff) {
  return [
    ...[...diff.notes, ...diff.doubts.map(({ message }) => message)].map((text) =>
      h("p", { class: "finding warning" }, text),
    ),
    h("p", {}, diff.equivalent ? "No crawler's access changes, on any path." : diff.effect),
    ...changesView(diff),
    isShortened(diff) &&
      h(
        "p",
        { class: "finding warning" },
        h("b", {}, "Incomplete"),
        " There may be more changes than these.",
      ),
  ];
}
