/** Choosing a policy, and taking away the file that has it. */

import { ApiError, call, Latest } from "../shared/api.js";
import { changesView } from "./changes-view.js";
import { button, fill, h } from "../shared/dom.js";
import { notice } from "../shared/notices.js";
import { MAIN_PURPOSES, PURPOSES } from "../shared/results.js";
import { BASE, copyButton, element } from "../shared/site.js";

const WISHES = { "": "Leave as it is", block: "Block", allow: "Allow, like Googlebot" };

export class FixPanel {
  #result = element("fix-result");
  #fixing = new Latest();
  #choices = MAIN_PURPOSES.map((purpose) => {
    const options = Object.entries(WISHES).map(([value, text]) =>
      h("option", { value, selected: purpose === "ai-training" && value === "block" }, text),
    );
    return h("select", { name: purpose, change: () => this.reset() }, options);
  });

  /** @param {() => string | Blob} currentFile throws an ApiError where the file is not known byte for byte */
  constructor(currentFile) {
    fill(
      element("fix-choices"),
      this.#choices.map((choice) => h("label", {}, PURPOSES[choice.name], choice)),
    );
    element("fix-form").addEventListener("submit", (event) => {
      event.preventDefault();
      /** @param {string} wish */
      const purposes = (wish) =>
        this.#choices
          .filter(({ value }) => value === wish)
          .map(({ name }) => name)
          .join();
      const query = { block: purposes("block"), allow: purposes("allow") };
      fill(this.#result, notice("loading"));
      this.#fixing.run(
        async () => {
          /** @type {Fix} */
          const fix = await call(BASE, "v1/fix", { query, body: currentFile() });
          if (fix.text === null) throw new ApiError("fix-refused", "The new file is too large to send back.");
          return fixView(fix, fix.text);
        },
        (view) => fill(this.#result, view),
        (error) => fill(this.#result, notice(error.code, error.message)),
      );
    });
  }

  /** A result for another file or other choices must not stay on offer. */
  reset() {
    this.#fixing.cancel();
    fill(this.#result);
  }
}

/**
 * @param {Fix} fix
 * @param {string} text
 */
function fixView(fix, text) {
  const file = h("textarea", {
    id: "fixed",
    readonly: true,
    rows: "14",
    wrap: "off",
    "aria-label": "The new file",
  });
  file.value = text;
  const firstEdit = fix.changes.find(({ after }) => after.rule)?.after.rule?.line ?? 1;
  requestAnimationFrame(
    () => (file.scrollTop = (firstEdit - 9) * parseFloat(getComputedStyle(file).lineHeight)),
  );
  return h(
    "div",
    { class: "halves" },
    h(
      "div",
      { class: "stack" },
      h("h3", {}, "The new robots.txt"),
      file,
      h(
        "div",
        { class: "actions" },
        button("Download", () => download(text), "primary"),
        copyButton("Copy", () => text),
      ),
    ),
    h(
      "div",
      { class: "stack" },
      h("h3", {}, "What changes"),
      changesView(fix),
      fix.notes.map((note) => h("p", { class: "finding info" }, note)),
    ),
  );
}

/** @param {string} text */
function download(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  h("a", { href, download: "robots.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
