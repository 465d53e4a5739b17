/** One part of the site in the form, with those who are kept out of it. */

import { button, h } from "../../shared/dom.js";
import { MAIN_PURPOSES, PURPOSES } from "../../shared/verdicts.js";
import { ListField, WordsField } from "./fields.js";

export class SectionForm {
  paths = new ListField("The section's paths", "/premium/", "lines");
  except = new ListField("Paths in it to leave as they are", "/premium/free/", "lines");
  #block = new WordsField(
    MAIN_PURPOSES.map((purpose) => [PURPOSES[purpose], [purpose]]),
    new ListField("Others to keep out of it", "PerplexityBot", "names"),
  );
  legend = h("legend");

  /**
   * @param {PolicySection} section
   * @param {() => void} remove
   */
  constructor({ paths, except, block }, remove) {
    [this.paths.texts, this.except.texts, this.#block.texts] = [paths, except, block];
    this.box = h(
      "fieldset",
      { class: "section" },
      this.legend,
      h(
        "div",
        { role: "group", "aria-label": "Keep out", class: "ticks-row" },
        "Keep out:",
        this.#block.ticks,
      ),
      h("div", { class: "columns" }, this.paths.label, this.except.label, this.#block.others.label),
      button("Remove this section", remove, "link"),
    );
  }

  /** @returns {PolicySection} */
  get section() {
    return { block: this.#block.texts, paths: this.paths.texts, except: this.except.texts };
  }
}
