/** The editor: it keeps its draft exact, and gives it up only when told to. */

import { TYPING_PAUSE_MS } from "../../shared/checked.js";
import { button, clip, fill, h } from "../../shared/dom.js";
import { notice } from "../../shared/notices.js";
import { copyButton, download, element } from "../../shared/site.js";
import { Comparison } from "./comparison.js";
import { Draft } from "./draft.js";
import { asShown, difference, retyped } from "./file-text.js";
import { Gutter } from "./gutter.js";

const STEP_LINES_SHOWN = 8;

export class Editor {
  draft = Draft.restored();
  #area = element("editor", HTMLTextAreaElement);
  gutter = new Gutter(element("gutter"), this.#area);
  #changes = new Comparison(element("edit-changes"));
  #effect = new Comparison(element("step-effect"));
  #copy = copyButton(
    "Copy file",
    () => this.draft.text,
    () => this.#markSaved(),
  );
  #download = button("Download file", () => (download("robots.txt", [this.draft.body]), this.#markSaved()));
  #onChange;
  /** What is about to replace the whole text: as it was on the clipboard, or "" if it is typed. @type {string | null} */
  #replacement = null;
  /** @type {import("./draft.js").Step | null} */
  #shownStep = null;

  /** @param {(wait: number) => void} onChange */
  constructor(onChange) {
    const area = this.#area;
    const isAllSelected = () => area.selectionEnd - area.selectionStart === area.value.length;
    this.#onChange = onChange;
    element("pick").after(this.#copy, this.#download);
    area.addEventListener("paste", ({ clipboardData }) => {
      this.#replacement = isAllSelected() ? (clipboardData?.getData("text/plain") ?? "") : null;
    });
    area.addEventListener("beforeinput", ({ inputType }) => {
      if (inputType !== "insertFromPaste") this.#replacement = isAllSelected() ? "" : null;
    });
    area.addEventListener("input", () => this.#follow());
    element("undo").addEventListener("click", () => this.#undo());
    addEventListener("beforeunload", (event) => this.draft.isUnsaved && event.preventDefault());
    addEventListener("pagehide", () => this.draft.store());
    area.value = asShown(this.draft.text);
  }

  /**
   * False if the owner would rather keep the draft.
   * @param {Draft} draft
   */
  load(draft) {
    if (
      this.draft.isUnsaved &&
      !confirm("The editor has changes that you have not copied or downloaded. Replace them?")
    )
      return false;
    this.draft = draft;
    this.#area.value = asShown(draft.text);
    this.#area.setSelectionRange(0, 0);
    return true;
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
    this.#rewrite();
    this.gutter.scrollTo(line);
    element("undo").focus();
  }

  /** @param {Child} message why a file was not opened */
  refuse(message) {
    fill(element("editor-refusal"), message);
  }

  /** @param {number} [wait] */
  draw(wait = 0) {
    const { text, foreign, baseline } = this.draft;
    this.#area.readOnly = Boolean(foreign);
    this.#copy.disabled = !text || Boolean(foreign);
    this.#download.disabled = !text;
    element("start").hidden = Boolean(text || foreign);
    this.gutter.follow();
    this.refuse(null);
    const convert = () => (this.draft.convert(), this.#rewrite(), this.#area.focus());
    fill(
      element("editor-lock"),
      foreign &&
        notice(
          "uneditable",
          foreign.why,
          foreign.encoding && button(`Convert it from ${foreign.encoding} to UTF-8`, convert),
        ),
    );
    this.#drawStep();
    element("edit").hidden =
      !baseline || Boolean(foreign) || Boolean(baseline.isPasted && baseline.text === text);
    element("edit-title").textContent = `What your edit changes from ${clip(baseline?.name ?? "")}`;
    if (baseline && !foreign) this.#changes.show(baseline.text, text, wait);
    else this.#changes.say("");
  }

  #follow() {
    const { draft } = this;
    const [shown, whole] = [this.#area.value, this.#replacement];
    this.#replacement = null;
    if (whole === null) draft.text = retyped(draft.text, shown);
    else draft.text = whole.replace(/\r\n?/g, "\n") === shown ? whole : shown;
    // A mark that came with a pasted file belongs to the draft, where nothing can be typed before it.
    if (whole !== null && shown.startsWith("\ufeff")) this.#area.value = asShown(draft.text);
    if (!shown && draft.baseline?.isPasted) draft.baseline = null;
    if (whole !== null && shown.trim().includes("\n"))
      draft.baseline ??= { name: "the file that you pasted", text: draft.text, isPasted: true };
    this.#onChange(TYPING_PAUSE_MS);
  }

  #rewrite() {
    this.#area.value = asShown(this.draft.text);
    this.#onChange(0);
  }

  #undo() {
    const { text } = this.draft;
    this.draft.undo();
    this.#rewrite();
    const { line } = difference(text, this.draft.text);
    if (this.draft.undoable) this.gutter.scrollTo(line);
    else this.gutter.select(line);
  }

  #markSaved() {
    this.draft.saved = this.draft.text;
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
