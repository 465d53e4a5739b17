/** The first step: what the current file does, and its text. */

import { dated, fill, h, listed } from "../../shared/dom.js";
import { doubtsNotice, notice } from "../../shared/notices.js";
import { element } from "../../shared/site.js";
import { changesView, isShortened } from "../changes-view.js";
import { asShown, difference } from "../editor/file-text.js";

const PREFERENCE_GROUP = "__usage_ai-training";

/** What is drawn, so that a part which the reader has opened stays open. @type {unknown} */
let shown;

/**
 * @param {import("../plan/plan.js").Plan} plan
 * @param {boolean} isEditing then the editor shows the text
 */
export function showNewFile(plan, isEditing) {
  const { making, draft, site, hasWork } = plan;
  const file = element("fixed", HTMLTextAreaElement);
  file.hidden = element("go-on").hidden = isEditing;
  if (!isEditing && file.value !== asShown(draft.text)) {
    file.value = asShown(draft.text);
    const { line } = difference(draft.baseline?.text ?? draft.text, draft.text);
    file.scrollTop = hasWork ? (line - 2) * parseFloat(getComputedStyle(file).lineHeight) : 0;
  }
  const fetched = draft.baseline?.checked?.audit.robots.fetched_at;
  fill(
    element("file-origin"),
    site && !hasWork && "The site serves this file already, so there is nothing to upload.",
    site && hasWork && fetched && ["It is made from the site's file as of ", dated(fetched, "medium"), "."],
  );
  if (making === shown) return;
  shown = making;
  const fix = making?.fix;
  // After an edit by hand, this is only part of the change, and the whole is shown instead.
  // A file that was typed from nothing has no whole to show.
  const isChanged = fix && fix.text !== making.from && !(plan.isHandEdited && draft.baseline);
  // The first note then says that nothing was changed.
  const isIdle = fix && !fix.changed && !fix.unmet.length && hasWork;
  const notes = fix?.notes.slice(isIdle ? 1 : 0) ?? [];
  const { onName = [], other = [] } = Object.groupBy(fix?.background ?? [], (note) =>
    note.includes(PREFERENCE_GROUP) ? "onName" : "other",
  );
  fill(
    element("fix-result"),
    fix && cautions(fix),
    isChanged && h("p", { class: "plain-answer" }, fix.effect),
  );
  fill(element("file-legend"), onName.map(noteView));
  fill(element("fix-notes"), notes.map(noteView), isChanged && everyChange(fix, other));
}

/** @param {string} note */
function noteView(note) {
  return h("p", { class: "finding info" }, note);
}

/** @param {Fix} fix */
function cautions({ unmet, doubts }) {
  return [
    unmet.length > 0 && notice("unmet", `${listed(unmet, 10)} could not be allowed. The notes say why.`),
    doubtsNotice(doubts.filter(({ code }) => code !== "not-allowed")),
  ];
}

/**
 * @param {Fix} fix
 * @param {string[]} background
 */
function everyChange(fix, background) {
  return h(
    "details",
    {},
    h("summary", {}, "Every change, by crawler"),
    changesView(fix),
    background.map(noteView),
    isShortened(fix) &&
      h("p", { class: "quiet" }, "Not every example is listed. The edit itself was verified on all paths."),
  );
}
