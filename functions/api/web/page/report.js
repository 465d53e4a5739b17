/** The report on one file. It follows the tested path, the chosen crawler and the filter. */

import { Latest } from "../shared/api.js";
import { button, fill, h } from "../shared/dom.js";
import { findings, llmsView, preferencesView, sitemapsView } from "./extras-view.js";
import { FileView } from "./file-view.js";
import { splitUrl } from "../shared/matcher.js";
import { notice } from "../shared/notices.js";
import { MAIN_PURPOSES, PURPOSES, summary, table, verdictWord } from "../shared/results.js";
import { element } from "../shared/site.js";
import { verdictView } from "./verdict-view.js";

/** @typedef {import("../shared/checked.js").Checked} Checked */

export class PolicyReport {
  path = element("path", HTMLInputElement);
  agent = element("agent", HTMLInputElement);
  #filter = element("filter", HTMLInputElement);
  #file = new FileView(element("file"));
  #testing = new Latest();
  #rechecking = new Latest();
  #onTest;
  /** @type {Checked | null} */
  #checked = null;
  /** The last audit whose preferences were asked for. @type {Audit | null} */
  #preferences = null;
  /** @type {Row[]} */
  #rows = [];
  #chosen = "";

  /** @param {() => void} onTest called after each new path or crawler */
  constructor(onTest) {
    this.#onTest = onTest;
    for (const input of [this.path, this.agent]) input.addEventListener("input", () => this.#test(true));
    this.#filter.addEventListener("input", () => this.#drawTable());
  }

  /** @param {Checked | null} checked null hides the report */
  show(checked) {
    this.#checked = checked;
    this.#preferences = checked?.audit ?? null;
    this.#testing.cancel();
    this.#rechecking.cancel();
    element("report").hidden = !checked;
    if (!checked) return;
    const { robots, llms, crawlers } = checked.audit;
    this.#file.show(robots);
    fill(
      element("agents"),
      crawlers.map(({ token }) => h("option", { value: token })),
    );
    fill(
      element("findings"),
      findings(robots.warnings, (line) => this.#reveal(line)),
    ).hidden = robots.state !== "ok";
    fill(element("sitemaps"), sitemapsView(robots.sitemaps));
    fill(element("llms"), llmsView(llms));
    // The audit came with verdicts, so they show at once even where a test needs the server.
    this.#drawRows(crawlers, checked.audit.path);
    this.#test(false);
  }

  /** @param {number} line */
  #reveal(line) {
    this.#file.reveal(line);
    element("file").focus();
  }

  /** @param {boolean} isTyping */
  #test(isTyping) {
    const checked = this.#checked;
    if (!checked) return;
    const [typed, agent] = [this.path.value, this.agent.value.trim() || this.agent.placeholder];
    const { path } = splitUrl(typed);
    element("verdict").setAttribute("aria-busy", "true");
    /** @param {Child | Child[]} content */
    const answer = (content) => fill(element("verdict"), content).removeAttribute("aria-busy");
    this.#testing.run(
      () => Promise.all([checked.rows(typed), checked.verdict(typed, agent)]),
      ([rows, verdict]) => {
        this.#chosen = verdict.user_agent.toLowerCase();
        const row = rows.find(({ token }) => token.toLowerCase() === this.#chosen);
        const basis = checked.audit.robots.state === "ok" ? verdict.basis : "no-file";
        answer(
          verdictView({ ...verdict, basis }, row, checked.otherHostRemark(typed), checked.audit.dialects),
        );
        this.#drawRows(rows, path);
        this.#file.light(groupLines(checked, verdict), verdict.rule?.line ?? 0);
        element("file-hint").textContent = verdict.group ? `Marked: what ${row?.token ?? "it"} reads.` : "";
        this.#drawPreferences(checked, typed);
        this.#onTest();
      },
      (error) => answer(notice(error.code, error.message)),
      isTyping ? checked.pause : 0,
    );
  }

  /**
   * @param {Row[]} rows
   * @param {string} path
   */
  #drawRows(rows, path) {
    this.#rows = rows;
    fill(element("summary"), summary(rows, MAIN_PURPOSES, path));
    this.#drawTable();
  }

  #drawTable() {
    const words = this.#filter.value.toLowerCase().split(/\s+/);
    const rows = this.#rows.filter((row) => {
      const text = [
        row.token,
        row.operator,
        row.purpose,
        PURPOSES[row.purpose],
        verdictWord(row),
        row.access,
      ].join(" ");
      return words.every((word) => text.toLowerCase().includes(word));
    });
    const box = element("table");
    const hadFocus = box.querySelector("button:focus");
    fill(
      box,
      rows.length
        ? table(rows, Object.keys(PURPOSES), (row) => this.#chooser(row))
        : h("p", { class: "quiet padded" }, "No crawler fits the filter. Any name can be tested above."),
    );
    const chosen = box.querySelector('[aria-pressed="true"]');
    if (hadFocus && chosen instanceof HTMLElement) chosen.focus({ preventScroll: true });
  }

  /** @param {Row} row */
  #chooser({ token }) {
    const choose = () => {
      this.agent.value = token;
      this.#test(false);
      element("file").scrollIntoView({ block: "nearest" });
    };
    const chooser = button(token, choose, "link");
    chooser.setAttribute("aria-pressed", String(token.toLowerCase() === this.#chosen));
    return chooser;
  }

  /**
   * @param {Checked} checked
   * @param {string} typed
   */
  #drawPreferences(checked, typed) {
    const audit = this.#preferences ?? checked.audit;
    const box = element("preferences");
    const { path } = splitUrl(typed);
    const recheck = () =>
      this.#rechecking.run(
        () => checked.auditOf(typed),
        (other) => ((this.#preferences = other), this.#drawPreferences(checked, this.path.value)),
        (error) => box.append(notice(error.code, error.message)),
      );
    const isStale = audit.preferences.depend_on_path && path !== audit.path;
    fill(
      box,
      preferencesView(
        isStale ? audit : { ...audit, path },
        isStale && button("Check the tested path", recheck),
      ),
    );
  }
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
