/** The report on one file. It follows the tested path, the chosen crawler and the filter. */

import { Latest } from "../shared/api.js";
import { TYPING_PAUSE_MS } from "../shared/checked.js";
import { button, clip, fill, h } from "../shared/dom.js";
import { errorNotice } from "../shared/notices.js";
import { splitUrl } from "../shared/paths.js";
import { element } from "../shared/site.js";
import { summaryView } from "../shared/summary.js";
import { table } from "../shared/table.js";
import { MAIN_PURPOSES, PURPOSES, verdictWord } from "../shared/verdicts.js";
import { llmsView, preferencesView, sitemapsView } from "./extras-view.js";
import { FileView } from "./file-view.js";
import { verdictView } from "./verdict-view.js";

/** @typedef {import("../shared/checked.js").Checked} Checked */

const VERDICT_WORDS = ["allowed", "blocked", "open", "closed", "mostly", "partial", "unknown"];

export class PolicyReport {
  path = element("path", HTMLInputElement);
  agent = element("agent", HTMLInputElement);
  #filter = element("filter", HTMLInputElement);
  #file = new FileView(element("file"));
  #testing = new Latest();
  #rechecking = new Latest();
  #onMarks;
  #reload = () => {};
  /** @type {Checked | null} */
  #checked = null;
  /** The last audit whose preferences were asked for. @type {Audit | null} */
  #preferences = null;
  /** Null while those for the tested path are not known. @type {Answers | null} */
  #answers = null;
  #chosen = "";

  /**
   * @param {() => void} onQuestion called with each new path or crawler
   * @param {(warnings: RobotsWarning[], deciding: number) => void} onMarks
   */
  constructor(onQuestion, onMarks) {
    this.#onMarks = onMarks;
    for (const input of [this.path, this.agent])
      input.addEventListener("input", () => (onQuestion(), this.#test(true)));
    this.#filter.addEventListener("input", () => this.#drawTable());
  }

  /** What is drawn stays, but answers no new question. */
  outdate() {
    this.#checked = null;
    this.#testing.cancel();
    this.#rechecking.cancel();
  }

  /**
   * @param {Checked | null} checked null hides the report
   * @param {() => void} [reload] for when the site's file turns out to have changed
   */
  show(checked, reload = () => {}) {
    this.outdate();
    element("report").hidden = !checked;
    if (!checked) return;
    const { robots, llms, crawlers, named } = checked.audit;
    [this.#checked, this.#preferences, this.#reload] = [checked, checked.audit, reload];
    this.#file.show(robots);
    fill(
      element("agents"),
      [...crawlers, ...named].map(({ token }) => h("option", { value: token })),
    );
    fill(element("sitemaps"), sitemapsView(robots.sitemaps));
    fill(element("llms"), llmsView(llms));
    this.#draw(checked, null);
    this.#test(false);
  }

  /** @param {number} line */
  reveal(line) {
    this.#file.reveal(line);
    element("file").focus();
  }

  /** @param {boolean} isTyping */
  #test(isTyping) {
    const checked = this.#checked;
    if (!checked) return;
    const [typed, agent] = [this.path.value, this.agent.value.trim() || this.agent.placeholder];
    const mustWait = checked.needsApi(typed, agent);
    if (mustWait) this.#withoutVerdict(checked, h("p", { class: "quiet" }, "Checking…"));
    this.#drawPreferences(checked);
    this.#testing.run(
      () => Promise.all([checked.answers(typed), checked.verdict(typed, agent)]),
      ([answers, verdict]) => {
        const { robots, dialects } = checked.audit;
        this.#chosen = verdict.user_agent.toLowerCase();
        const row = answers.crawlers.find(({ token }) => token.toLowerCase() === this.#chosen);
        const basis = robots.state === "ok" ? verdict.basis : "no-file";
        fill(
          element("verdict"),
          verdictView({ ...verdict, basis }, row, checked.otherHostRemark(typed), dialects),
        );
        this.#draw(checked, answers);
        this.#light(checked, verdict);
      },
      (error) =>
        this.#withoutVerdict(
          checked,
          errorNotice(error, () => this.#retry(error.code, () => this.#test(false))),
        ),
      isTyping && mustWait ? TYPING_PAUSE_MS : 0,
    );
  }

  /**
   * @param {string} code
   * @param {() => void} again
   */
  #retry(code, again) {
    if (code === "file-changed") this.#reload();
    else again();
  }

  /**
   * The table stays only if it is for the tested path.
   * @param {Checked} checked
   * @param {Child} message
   */
  #withoutVerdict(checked, message) {
    const { path, fault } = splitUrl(this.path.value);
    const known = [this.#answers, checked.audit].find((answers) => !fault && answers?.path === path);
    fill(element("verdict"), message);
    this.#light(checked, null);
    this.#draw(checked, known ?? null);
  }

  /**
   * @param {Checked} checked
   * @param {Verdict | null} verdict
   */
  #light(checked, verdict) {
    const line = verdict?.rule?.line ?? 0;
    this.#file.light(verdict ? groupLines(checked, verdict) : [], line);
    this.#onMarks(checked.audit.robots.warnings, line);
    element("file-hint").textContent = verdict?.group
      ? `Marked: what ${clip(verdict.user_agent, 30)} reads.`
      : "";
  }

  /**
   * @param {Checked} checked
   * @param {Answers | null} answers
   */
  #draw(checked, answers) {
    this.#answers = answers;
    fill(element("summary"), summaryView(answers ?? checked.audit, MAIN_PURPOSES));
    if (answers) this.#drawTable();
    else
      fill(element("table"), h("p", { class: "quiet padded" }, "There are no verdicts for this path yet."));
  }

  #drawTable() {
    if (!this.#answers) return;
    const words = this.#filter.value.toLowerCase().split(/\s+/);
    /** @param {Row | NamedRow} row */
    const fits = (row) => words.every((word) => fitsWord(row, word));
    const rows = { crawlers: this.#answers.crawlers.filter(fits), named: this.#answers.named.filter(fits) };
    fill(
      element("table"),
      rows.crawlers.length + rows.named.length
        ? table(rows, Object.keys(PURPOSES), (token) => this.#chooser(token))
        : h("p", { class: "quiet padded" }, "No crawler fits the filter. Any name can be tested above."),
    );
  }

  /** @param {string} token */
  #chooser(token) {
    const choose = () => {
      this.agent.value = token;
      this.agent.dispatchEvent(new Event("input"));
    };
    const chooser = button(clip(token, 60), choose, "link");
    chooser.setAttribute("aria-pressed", String(token.toLowerCase() === this.#chosen));
    return chooser;
  }

  /** @param {Checked} checked */
  #drawPreferences(checked) {
    const audit = this.#preferences ?? checked.audit;
    const box = element("preferences");
    const { path, fault } = splitUrl(this.path.value);
    const recheck = () =>
      this.#rechecking.run(
        () => checked.auditOf(this.path.value),
        (other) => ((this.#preferences = other), this.#drawPreferences(checked)),
        (error) =>
          fill(
            box,
            errorNotice(error, () => this.#retry(error.code, recheck)),
          ),
      );
    const isForOtherPath = Boolean(fault) || (audit.preferences.depend_on_path && path !== audit.path);
    fill(
      box,
      preferencesView(
        isForOtherPath ? audit : { ...audit, path },
        isForOtherPath && !fault && button("Check the tested path", recheck),
      ),
    );
  }
}

/**
 * A verdict's word means only that: "open" does not find OpenAI.
 * @param {Row | NamedRow} row
 * @param {string} word
 */
function fitsWord(row, word) {
  if (VERDICT_WORDS.includes(word))
    return [verdictWord(row), row.access, ...row.stance.split("-")].includes(word);
  const about =
    "operator" in row ? [row.operator, row.purpose, PURPOSES[row.purpose]] : [row.reported_purpose];
  return (
    [row.token, row.stance, ...about].join(" ").toLowerCase().includes(word) ||
    verdictWord(row).startsWith(word)
  );
}

/**
 * Without the matcher's data, the report's groups give the lines, as far as they were sent.
 * @param {Checked} checked
 * @param {Verdict} verdict
 * @returns {Lines[]}
 */
function groupLines({ matcher, audit }, { group, dialect }) {
  if (!group) return [];
  if (matcher) return matcher.linesOf(group, dialect);
  return audit.robots.groups
    .filter(({ user_agents }) => user_agents.some((name) => name.toLowerCase() === group.toLowerCase()))
    .map(({ line, rules }) => [line, rules.at(-1)?.line ?? line]);
}
