/** The one Download, and what the edits by hand change. Both stand in the first step, or else by the editor. */

import { button, clip } from "../shared/dom.js";
import { copyButton, download, element } from "../shared/site.js";
import { Comparison } from "./editor/comparison.js";

export class CurrentFile {
  #changes = new Comparison(element("edit-changes"));
  #download;
  #copy;
  #plan;

  /**
   * @param {() => import("./plan/plan.js").Plan} plan the one that is shown
   * @param {() => void} onTaken
   */
  constructor(plan, onTaken) {
    const taken = () => (([plan().draft.saved, plan().news] = [plan().draft.text, ""]), onTaken());
    this.#plan = plan;
    this.#download = button("Download", () => (download("robots.txt", [plan().draft.body]), taken()));
    this.#copy = copyButton("Copy", () => plan().draft.text, taken);
    element("hand-over").append(this.#download, this.#copy);
  }

  /**
   * @param {boolean} isInSteps
   * @param {boolean} isEditing
   * @param {number} wait
   */
  draw(isInSteps, isEditing, wait) {
    const { draft, making, isHandEdited } = this.#plan();
    const { text, foreign, baseline } = draft;
    place(element("hand-over"), element(isInSteps ? "file-actions" : "editor-hand-over"));
    place(element("edit"), element(isInSteps ? "steps-edit" : "editor-edit"));
    this.#download.disabled = !text && !isInSteps;
    this.#download.className = isInSteps && !making?.fix.unmet.length ? "primary" : "";
    this.#copy.disabled = !text || Boolean(foreign);
    const compared = (isInSteps ? isHandEdited : isEditing && !foreign && baseline?.text !== text)
      ? baseline
      : null;
    element("edit").hidden = !compared;
    element("edit-title").textContent = `What your edit changes from ${clip(compared?.name ?? "")}`;
    if (compared) this.#changes.show(compared.text, text, wait);
    else this.#changes.say("");
  }
}

/**
 * Moving an element takes the focus from it, so one that is in its place is left alone.
 * @param {HTMLElement} part
 * @param {HTMLElement} home
 */
function place(part, home) {
  if (part.parentElement !== home) home.prepend(part);
}
