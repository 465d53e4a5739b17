/** The file in the editor, exactly, with what it is compared to and the steps that can be taken back. */

import { ApiError } from "../../shared/api.js";
import { clip } from "../../shared/dom.js";
import { bytesOf, decoded, isBinary } from "./encoding.js";
import { linesOf, undone } from "./file-text.js";

/**
 * @typedef {import("../../shared/checked.js").Checked} Checked
 * @typedef {{name: string, text: string, checked?: Checked, isPasted?: boolean, cdn?: string}} Baseline `cdn`
 *   has the lines that Cloudflare serves before `text`
 * @typedef {{title: string, before: string, after: string, isSafe: boolean}} Step
 */

export class Draft {
  /** @type {Baseline | null} */
  baseline = null;
  /** @type {Step[]} */
  steps = [];

  /** @param {{text: string, foreign?: Foreign}} file */
  constructor({ text, foreign }) {
    this.text = text;
    /** Until it is converted, it cannot be edited. */
    this.foreign = foreign;
    /** The text as it last was outside this page. */
    this.saved = text;
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {Checked} [checked]
   */
  static of(name, bytes, checked) {
    if (isBinary(bytes))
      throw new ApiError("unreadable-file", `${clip(name)} is no text file. Save it as plain text.`);
    const draft = new Draft(decoded(bytes));
    draft.baseline = { name, text: draft.foreign?.asRead ?? draft.text, checked };
    return draft;
  }

  /**
   * Why a site's file cannot be edited. An edit must start from every byte, or it would quietly lose some.
   * @param {Checked} checked
   */
  static lackIn({ audit }) {
    const { state, is_absent, truncated, text, base64, omitted } = audit.robots;
    const isUnseen = (state !== "ok" && !is_absent) || audit.answer.next_step?.starts_empty;
    return (
      (isUnseen && "The site did not give us its file, but may well have one.") ||
      (truncated && "It is over 500 KiB, and like crawlers we fetched no more than that.") ||
      (omitted.some((part) => ["text", "base64"].includes(part)) &&
        "It is too large to be sent here whole.") ||
      (state === "ok" &&
        text === null &&
        "It came from an address that is no robots.txt, so we do not pass on its text.") ||
      (base64 && isBinary(bytesOf(atob(base64))) && "It is no text file.") ||
      ""
    );
  }

  /** @param {Checked} checked a site */
  static ofSite(checked) {
    const { url, text, base64 } = checked.audit.robots;
    const lack = Draft.lackIn(checked);
    if (lack) throw new ApiError("uneditable", `${lack} Paste your own copy, or use the command line.`);
    if (base64) return Draft.of(url ?? "", bytesOf(atob(base64)), checked);
    const [lines, count] = [linesOf(text ?? ""), checked.audit.cdn_lines];
    const draft = new Draft({ text: lines.slice(count).join("") });
    draft.baseline = { name: url ?? "", text: draft.text, checked, cdn: lines.slice(0, count).join("") };
    return draft;
  }

  /** @param {{text: string, isSaved: boolean, baseline: Baseline | null}} stored as `toJSON` gave it */
  static restored({ text, isSaved, baseline }) {
    return Object.assign(new Draft({ text }), { baseline, saved: isSaved ? text : "" });
  }

  /** A file that still waits to be converted has no edit to keep. */
  toJSON() {
    const { text, baseline, foreign } = this;
    if (foreign) return { text: "", isSaved: true, baseline: null };
    return { text, isSaved: !this.isUnsaved, baseline: baseline && { ...baseline, checked: undefined } };
  }

  get isUnsaved() {
    return this.text !== this.saved && this.text.trim() !== "";
  }

  /** What crawlers would be served. */
  get body() {
    return this.foreign ? new Blob([this.foreign.bytes]) : this.text;
  }

  /** The text, for an edit to start from. */
  get editable() {
    if (this.foreign) throw new ApiError("uneditable", this.foreign.why);
    return this.text;
  }

  convert() {
    [this.foreign, this.saved] = [undefined, ""];
  }

  /**
   * @param {string} title
   * @param {string} after
   * @param {boolean} isSafe
   */
  take(title, after, isSafe) {
    this.steps.push({ title, before: this.text, after, isSafe });
    this.text = after;
  }

  /** The last step, unless later typing has touched its lines. */
  get undoable() {
    const step = this.steps.at(-1);
    return step && undone(this.text, step) !== null ? step : null;
  }

  undo() {
    const step = this.steps.pop();
    if (step) this.text = undone(this.text, step) ?? this.text;
  }
}
