/** The plain controls from which the form of choices is built. */

import { h } from "../../shared/dom.js";

const TYPING = { spellcheck: "false", autocapitalize: "none", autocomplete: "off" };

/**
 * @param {string} name
 * @param {Record<string, string>} options
 */
export function select(name, options) {
  return h(
    "select",
    { name, autocomplete: "off" },
    Object.entries(options).map(([value, text]) => h("option", { value }, text)),
  );
}

/** A list of texts: paths one to a line, or names with commas. */
export class ListField {
  #isNames;

  /**
   * @param {string} title
   * @param {string} placeholder
   * @param {"names" | "lines"} kind
   */
  constructor(title, placeholder, kind) {
    this.#isNames = kind === "names";
    this.title = title;
    this.control = this.#isNames
      ? h("input", { placeholder, ...TYPING })
      : h("textarea", { rows: "2", placeholder, ...TYPING });
    this.label = h("label", {}, title, this.control);
  }

  /** @returns {string[]} */
  get texts() {
    return this.control.value.split(this.#isNames ? /[\s,;]/ : "\n").flatMap((text) => text.trim() || []);
  }

  /** @param {string[] | null | undefined} texts */
  set texts(texts) {
    this.control.value = (texts ?? []).join(this.#isNames ? ", " : "\n");
  }
}

/** A box to tick for each of some sets of words, and a field for all other words. */
export class WordsField {
  #boxes;

  /**
   * @param {[title: string, words: string[]][]} sets
   * @param {ListField} others
   */
  constructor(sets, others) {
    this.others = others;
    this.#boxes = sets.map(([title, words]) => ({
      title,
      words,
      box: h("input", { type: "checkbox", autocomplete: "off" }),
    }));
    this.ticks = h(
      "div",
      { class: "ticks-row" },
      this.#boxes.map(({ title, words, box }) =>
        h("label", { class: "check", title: words.join(", ") }, box, title),
      ),
    );
  }

  /** The words of the boxes that are ticked. */
  get ticked() {
    return this.#boxes.flatMap(({ words, box }) => (box.checked ? words : []));
  }

  /** @returns {string[]} */
  get texts() {
    return [...this.ticked, ...this.others.texts];
  }

  /** @param {string[] | null | undefined} texts */
  set texts(texts) {
    for (const { words, box } of this.#boxes) box.checked = words.every((word) => texts?.includes(word));
    this.others.texts = without(texts, this.ticked);
  }
}

/**
 * @param {string[] | null | undefined} words
 * @param {string[]} others
 */
export function without(words, others) {
  const tokens = others.map((word) => word.toLowerCase());
  return (words ?? []).filter((word) => !tokens.includes(word.toLowerCase()));
}
