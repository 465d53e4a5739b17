/** The editor: it keeps its draft exact, and gives it up only when told to. */

import { TYPING_PAUSE_MS } from "../../shared/checked.js";
import { button, clip, fill, h } from "../../shared/dom.js";
import { notice } from "../../shared/notices.js";
import { element } from "../../shared/site.js";
import { Comparison } from "./comparison.js";
import { Draft } from "./draft.js";
import { applied, asShown, difference, linesOf, retyped } from "./file-text.js";
import { Gutter } from "./gutter.js";

const STEP_LINES_SHOWN = 8;

export class Editor {
  #area = element("editor", HTMLTextAreaElement);
  gutter = new Gutter(element("gutter"), this.#area);
  #effect = new Comparison(element("step-effect"));
  #plan;
  #onChange;
  /** What is about to replace the whole text: as it was on the clipboard, or "" if it is typed. @type {string | null} */
  #replacement = null;
  /** @type {import("./draft.js").Step | null} */
  #shownStep = null;

  /**
   * @param {() => import("../plan/plan.js").Plan} plan the one that is shown
   * @param {(wait: number) => void} onChange
   */
  constructor(plan, onChange) {
    const area = this.#area;
    const isAllSelected = () => area.selectionEnd - area.selectionStart === area.value.length;
    this.#plan = plan;
    this.#onChange = onChange;
    area.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      this.#replacement = isAllSelected() ? pasted : null;
      if (!this.draft.foreign || !pasted) return;
      event.preventDefault();
      this.load(pastedDraft(pasted));
    });
    area.addEventListener("beforeinput", ({ inputType }) => {
      if (inputType !== "insertFromPaste") this.#replacement = isAllSelected() ? "" : null;
    });
    area.addEventListener("input", () => this.#follow());
    element("undo").addEventListener("click", () => this.#undo());
    element("clear").addEventListener("click", () => this.clear());
  }

  get draft() {
    return this.#plan().draft;
  }

  clear() {
    this.load(new Draft({ text: "" }));
    this.#area.focus();
  }

  /** False if the owner would rather keep the draft. */
  mayReplace() {
    const question = "Your file has changes that you have not copied or downloaded. Give them up?";
    return !this.draft.isUnsaved || confirm(question);
  }

  /**
   * Another file, from which the steps start again.
   * @param {Draft} draft
   */
  load(draft) {
    if (!this.mayReplace()) return;
    const plan = this.#plan();
    // For a site, it is still the site's file that the new one is to replace.
    if (plan.site && plan.draft.baseline && !plan.draft.baseline.isPasted)
      draft.baseline = plan.draft.baseline;
    else if (plan.site && draft.baseline) draft.baseline.isPasted = true;
    plan.startFrom(draft, null);
    if (!draft.text) plan.choices = null;
    this.#onChange(0);
    this.#area.setSelectionRange(0, 0);
  }

  /**
   * A change that was not typed, and can be undone.
   * @param {string} title
   * @param {string} text
   * @param {boolean} [isSafe]
   */
  take(title, text, isSafe = false) {
    const { line } = difference(this.draft.text, text);
    this.draft.take(title, text, isSafe);
    this.#onChange(0);
    this.gutter.scrollTo(line);
    element("undo").focus();
  }

  /**
   * It applies only where the draft is the audited file, as far as the edit reaches.
   * @param {Edit} edit
   * @param {string} audited the file whose lines it counts
   * @param {string} cdn the lines at that file's start which are no part of the draft
   */
  repair(edit, audited, cdn) {
    if (this.draft.foreign) return element("editor-lock").focus();
    const [text, reach] = [cdn + this.draft.text, Math.max(edit.line, edit.end_line)];
    const [ours, theirs] = [text, audited].map((one) => linesOf(one).slice(0, reach).join(""));
    const repaired = applied(text, edit);
    if (ours !== theirs || !repaired.startsWith(cdn)) return this.refuse(notice("other-file"));
    // Its effect was proven only for the very file that was audited.
    const isSafe = edit.safe && text === audited;
    this.take(`Repaired line ${edit.line - linesOf(cdn).length}`, repaired.slice(cdn.length), isSafe);
  }

  /** @param {Child} message why a file was not opened */
  refuse(message) {
    fill(element("editor-refusal"), message);
  }

  draw() {
    const { text, foreign } = this.draft;
    if (this.#area.value !== asShown(text)) this.#area.value = asShown(text);
    this.#area.readOnly = Boolean(foreign);
    element("start").hidden = Boolean(text || foreign);
    element("clear").hidden = !element("start").hidden;
    element("cdn-note").hidden = !this.draft.baseline?.cdn;
    this.gutter.follow();
    this.refuse(null);
    const convert = () => (this.draft.convert(), this.#onChange(0), this.#area.focus());
    fill(
      element("editor-lock"),
      foreign &&
        notice("uneditable", foreign.why, button(`Convert it from ${foreign.encoding} to UTF-8`, convert)),
    );
    this.#drawStep();
  }

  #follow() {
    const { draft } = this;
    const [shown, whole] = [this.#area.value, this.#replacement];
    this.#replacement = null;
    if (whole === null) draft.text = retyped(draft.text, shown);
    else draft.text = whole.replace(/\r\n?/g, "\n") === shown ? whole : shown;
    if (!shown && draft.baseline?.isPasted) draft.baseline = null;
    if (whole !== null && shown.trim().includes("\n")) draft.baseline ??= pastedDraft(draft.text).baseline;
    this.#onChange(TYPING_PAUSE_MS);
  }

  #undo() {
    const { text } = this.draft;
    this.draft.undo();
    this.#onChange(0);
    const { line } = difference(text, this.draft.text);
    if (this.draft.undoable) this.gutter.scrollTo(line);
    else this.gutter.select(line);
  }

  #drawStep() {
    const step = this.draft.undoable;
    element("step").hidden = !step;
    if (step === this.#shownStep) return;
    this.#shownStep = step;
    if (!step) return this.#effect.say("");
    const { removed, added } = difference(step.before, step.after);
    element("step-title").textContent = step.title;
    fill(element("step-lines"), stepLines("del", "−", removed), stepLines("ins", "+", added));
    if (step.isSafe) this.#effect.say("This changes nothing for any crawler.");
    else this.#effect.show(step.before, step.after, 0);
  }
}

/** @param {string} text */
function pastedDraft(text) {
  const draft = new Draft({ text });
  draft.baseline = { name: "the file that you pasted", text, isPasted: true };
  return draft;
}

/**
 * @param {"del" | "ins"} tag
 * @param {string} sign
 * @param {string[]} lines
 */
function stepLines(tag, sign, lines) {
  const shown = lines.slice(0, STEP_LINES_SHOWN).map((line) => clip(line.trimEnd()));
  if (lines.length > shown.length) shown.push(`and ${lines.length - shown.length} more lines`);
  return shown.map((line) => h(tag, {}, `${sign} ${line}`));
}
