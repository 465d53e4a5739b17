/** Line numbers and marks beside a textarea whose lines do not wrap. Only those in view are drawn. */

import { fill, h } from "../../shared/dom.js";

/** @type {Record<string, string>} */
const SIGNS = { error: "✕", warning: "!", info: "i" };

export class Gutter {
  #box;
  #area;
  #lineCount = 1;
  /** @type {Map<number | null, RobotsWarning[]>} */
  #warnings = new Map();
  #deciding = 0;

  /**
   * @param {HTMLElement} box
   * @param {HTMLTextAreaElement} area
   */
  constructor(box, area) {
    this.#box = box;
    this.#area = area;
    area.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(area);
  }

  /** The lines may have moved, so the marks go until there are new ones. */
  follow() {
    this.#lineCount = this.#area.value.split("\n").length;
    this.mark([], 0);
  }

  /**
   * @param {RobotsWarning[]} warnings the most severe first
   * @param {number} deciding a line, or 0
   */
  mark(warnings, deciding) {
    this.#warnings = Map.groupBy(warnings, (warning) => warning.line);
    this.#deciding = deciding;
    this.#draw();
  }

  /** @param {number} line */
  select(line) {
    const area = this.#area;
    const lines = area.value.split("\n", line);
    const end = lines.join("\n").length;
    area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    area.focus();
    this.scrollTo(line);
  }

  /** @param {number} line */
  scrollTo(line) {
    this.#area.scrollTo(0, (line - 1) * this.#lineHeight - this.#area.clientHeight / 3);
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.#area).lineHeight);
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#area;
    const height = this.#lineHeight;
    const first = Math.max(1, Math.floor(scrollTop / height));
    const length = Math.min(this.#lineCount - first + 1, Math.ceil(clientHeight / height) + 2);
    const rows = h(
      "div",
      {},
      Array.from({ length }, (_, index) => this.#row(first + index)),
    );
    rows.style.translate = `0 ${(first - 1) * height - scrollTop}px`;
    fill(this.#box, rows);
  }

  /** @param {number} line */
  #row(line) {
    const warnings = this.#warnings.get(line) ?? [];
    const decides = line === this.#deciding;
    const title = [
      ...warnings.map(({ message }) => message),
      ...(decides ? ["This line decides."] : []),
    ].join("\n");
    return h(
      "div",
      {
        class: `${warnings[0]?.severity ?? ""}${decides ? " deciding" : ""}`,
        "data-line": String(line),
        title: title || false,
      },
      h("span", {}, h("b", {}, SIGNS[warnings[0]?.severity], decides && "▸"), String(line)),
    );
  }
}
