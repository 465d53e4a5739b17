/** A file with line numbers, its warnings at their lines, and one crawler's group lit up. */

import { button, clip, counted, fill, h } from "../shared/dom.js";
import { warningBox } from "./findings.js";

/** Drawing all 20,000 lines of a large file would freeze the page, so only a stretch is drawn. */
const LINES_DRAWN = 400;

export class FileView {
  #box;
  /** @type {string[]} */
  #lines = [];
  /** @type {Map<number | null, RobotsWarning[]>} */
  #warnings = new Map();
  /** @type {Lines[]} */
  #group = [];
  #deciding = 0;
  #first = 1;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
  }

  /** @param {RobotsReport} robots */
  show(robots) {
    this.#lines = robots.text ? robots.text.replace(/^\ufeff|(?:\r\n|\r|\n)$/g, "").split(/\r\n|\r|\n/) : [];
    this.#warnings = Map.groupBy(robots.warnings, (warning) => warning.line);
    this.#group = [];
    this.#deciding = 0;
    if (this.#lines.length) return this.#draw(1);
    let reason = robots.state === "ok" ? "The file is empty." : "There is no file.";
    if (robots.state === "ok" && robots.text === null) {
      reason = robots.omitted.includes("text")
        ? "The file is too large to show."
        : "The file came from an address that is no robots.txt, so its text is not passed on.";
    }
    fill(this.#box, h("p", { class: "quiet padded" }, reason));
  }

  /**
   * @param {Lines[]} group
   * @param {number} deciding a line, or 0
   */
  light(group, deciding) {
    if (JSON.stringify([group, deciding]) === JSON.stringify([this.#group, this.#deciding])) return;
    this.#group = group;
    this.#deciding = deciding;
    this.reveal(deciding || group[0]?.[0] || 1);
  }

  /** @param {number} line */
  reveal(line) {
    if (!this.#lines.length) return;
    const isDrawn = line >= this.#first && line < this.#first + LINES_DRAWN;
    this.#draw(isDrawn ? this.#first : line - LINES_DRAWN / 2);
    const row = this.#box.querySelector(`[data-line="${line}"]`);
    if (row instanceof HTMLElement) this.#box.scrollTop = row.offsetTop - this.#box.clientHeight / 3;
  }

  /** @param {number} first */
  #draw(first) {
    this.#first = Math.max(1, Math.min(first, this.#lines.length - LINES_DRAWN + 1));
    const last = Math.min(this.#lines.length, this.#first + LINES_DRAWN - 1);
    /**
     * @param {string} label
     * @param {number} line
     */
    const more = (label, line) => button(label, () => (this.reveal(line), this.#box.focus()), "more");
    fill(
      this.#box,
      this.#first > 1 && more(`${counted(this.#first - 1, "line")} above`, this.#first - 1),
      this.#lines.slice(this.#first - 1, last).flatMap((text, index) => this.#row(text, this.#first + index)),
      last < this.#lines.length && more(`${counted(this.#lines.length - last, "line")} below`, last + 1),
    );
  }

  /**
   * @param {string} text
   * @param {number} number
   */
  #row(text, number) {
    const decides = number === this.#deciding;
    const inGroup = this.#group.some(([first, last]) => first <= number && number <= last);
    const kinds = ["line", inGroup && "in-group", decides && "deciding", /^\s*#/.test(text) && "comment"];
    const row = h(
      "div",
      { class: kinds.filter(Boolean).join(" "), "data-line": String(number) },
      h("span", { class: "number" }, String(number)),
      h("span", { class: "text" }, clip(text, 500)),
      decides && h("span", { class: "tag" }, "decides"),
    );
    return [row, ...(this.#warnings.get(number) ?? []).map((warning) => warningBox(warning))];
  }
}
