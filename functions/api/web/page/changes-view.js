/** What an edit changes, and for whom. */

import { clip, h, listed } from "../shared/dom.js";
import { badge, verdictWord } from "../shared/results.js";
import { because } from "./verdict-view.js";

const CHANGES_SHOWN = 100;

/** @param {Changes} result */
export function changesView({ changes, complete, omitted }) {
  // The same change in two dialects is one change to a reader.
  const merged = [
    ...Map.groupBy(changes, ({ path, before, after }) => JSON.stringify([path, before, after])).values(),
  ];
  const items = merged.slice(0, CHANGES_SHOWN).map((same) => {
    const { path, before, after } = same[0];
    return h(
      "li",
      {},
      badge(verdictWord(after)),
      " ",
      h("code", {}, clip(path, 90)),
      ` is now ${verdictWord(after)} for ${listed(
        same.flatMap((change) => change.user_agents),
        10,
      )}.`,
      h("small", {}, "Before: ", because(before), ". After: ", because(after), "."),
    );
  });
  const isPartial = !complete || omitted.length > 0 || merged.length > items.length;
  return [
    !items.length && complete && h("p", {}, "No crawler's access changes, on any path."),
    items.length > 0 && h("p", { class: "quiet" }, "Each path is an example of those that a rule changes."),
    items.length > 0 && h("ul", { class: "plain changes" }, items),
    isPartial &&
      h(
        "p",
        { class: "finding warning" },
        h("b", {}, "Incomplete"),
        " There may be more changes than these.",
      ),
  ];
}

/** @param {Diff} diff */
export function diffView(diff) {
  const others = diff.other_changes.slice(0, CHANGES_SHOWN).map(({ kind, user_agents, before, after }) => {
    const audience = user_agents.length ? ` for ${listed(user_agents)}` : "";
    return h("li", {}, `${kind}${audience}: ${clip(before ?? "none")} → ${clip(after ?? "none")}`);
  });
  return [...changesView(diff), others.length > 0 && h("ul", { class: "plain quiet" }, others)];
}
