/** Choosing a policy, and taking away the file that has it. */

import { ApiError, call, Latest } from "../shared/api.js";
import { button, fill, h, listed } from "../shared/dom.js";
import { errorNotice, notice } from "../shared/notices.js";
import { BASE, copyButton, download, element } from "../shared/site.js";
import { MAIN_PURPOSES, PURPOSES } from "../shared/verdicts.js";
import { changesView, isShortened } from "./changes-view.js";
import { difference } from "./editor/file-text.js";

const WISHES = { "": "Leave as it is", block: "Block", allow: "Allow, like Googlebot" };

export class FixPanel {
  #result = element("fix-result");
  #unconfirmed = element("unconfirmed", HTMLInputElement);
  #fixing = new Latest();
  #choices = MAIN_PURPOSES.map((purpose) => {
    const options = Object.entries(WISHES).map(([value, text]) =>
      h("option", { value, selected: purpose === "ai-training" && value === "block" }, text),
    );
    return h("select", { name: purpose }, options);
  });
  #currentText;
  #adopt;
  #edit;

  /**
   * @param {() => string} currentText throws an ApiError where the file is not known byte for byte
   * @param {(text: string) => void} adopt puts the new file into the editor
   * @param {() => void} edit opens the file as it is there
   */
  constructor(currentText, adopt, edit) {
    this.#currentText = currentText;
    this.#adopt = adopt;
    this.#edit = edit;
    fill(
      element("fix-choices"),
      this.#choices.map((choice) => h("label", {}, PURPOSES[choice.name], choice)),
    );
    element("fix-form").addEventListener("change", () => this.outdate());
    element("fix-form").addEventListener("submit", (event) => (event.preventDefault(), this.#fix()));
  }

  /** A result for another file or other choices must not stay on offer. */
  outdate() {
    this.#fixing.cancel();
    fill(this.#result);
  }

  #fix() {
    const [block, allow] = ["block", "allow"].map((wish) =>
      this.#choices.flatMap(({ name, value }) => (value === wish ? [name] : [])).join(),
    );
    const query = { block, allow, include_unconfirmed: String(this.#unconfirmed.checked) };
    fill(this.#result, h("p", {}, "Making the file…"));
    this.#fixing.run(
      async () => {
        if (!block && !allow)
          throw new ApiError("no-choice", "Choose Block or Allow for at least one kind of crawler.");
        const body = this.#currentText();
        /** @type {Fix} */
        const fix = await call(BASE, "v1/fix", { query, body });
        if (fix.text === null) throw new ApiError("fix-refused", "The new file is too large to send back.");
        return this.#view(fix, body, fix.text);
      },
      (view) => fill(this.#result, view),
      (error) =>
        fill(
          this.#result,
          errorNotice(
            error,
            () => this.#fix(),
            error.code === "uneditable" && button("Open it in the editor", this.#edit),
          ),
        ),
    );
  }

  /**
   * @param {Fix} fix
   * @param {string} old
   * @param {string} text
   */
  #view(fix, old, text) {
    const isMet = !fix.unmet.length;
    const notes = fix.notes.map((note) => h("p", { class: "finding info" }, note));
    const unmet =
      !isMet && notice("unmet", `${listed(fix.unmet, 10)} could not be allowed. The notes say why.`);
    if (text === old) return [unmet, ...notes];
    const file = h("textarea", {
      id: "fixed",
      readonly: true,
      rows: "14",
      wrap: "off",
      "aria-label": "The new file",
    });
    file.value = text;
    requestAnimationFrame(
      () =>
        (file.scrollTop = (difference(old, text).line - 4) * parseFloat(getComputedStyle(file).lineHeight)),
    );
    const actions = [
      button("Download", () => download("robots.txt", [text]), isMet ? "primary" : ""),
      copyButton("Copy", () => text),
      button("Go on in the editor", () => this.#adopt(text)),
    ];
    const shortened =
      isShortened(fix) &&
      h("p", { class: "quiet" }, "Not every example is listed. The edit itself was verified on all paths.");
    return [
      unmet,
      h(
        "div",
        { class: "halves" },
        h(
          "div",
          { class: "stack" },
          h("h3", {}, isMet ? "The new robots.txt" : "The part that could be done"),
          file,
          h("div", { class: "actions" }, actions),
        ),
        h("div", { class: "stack" }, h("h3", {}, "What changes"), changesView(fix), shortened, notes),
      ),
    ];
  }
}
