/** The table of crawlers. Tab passes it in one step, and the arrow keys move inside it. */

import { clip, counted, h, safeLink } from "./dom.js";
import { badge, basisText, PURPOSES, ruleCode, verdictWord } from "./verdicts.js";

const HEADINGS = ["Crawler", "This path", "Whole site", "Basis"];
const NAMED_SHOWN = 200;

/** @type {Record<string, string>} */
const DELAY_SUPPORT = {
  supported: "which it reads",
  unsupported: "which it ignores",
  unstated: "support unstated",
};

/**
 * @param {Pick<Answers, "crawlers" | "named">} rows
 * @param {string[]} purposes
 * @param {(token: string) => Child} [name] draws a crawler's name
 */
export function table({ crawlers, named }, purposes, name = (token) => clip(token, 60)) {
  /**
   * @param {string} title
   * @param {(Row | NamedRow)[]} rows
   */
  const group = (title, rows) =>
    rows.length > 0 &&
    h(
      "tbody",
      {},
      h("tr", { class: "group" }, h("th", { colspan: "4", scope: "rowgroup" }, title)),
      rows.map((row) => tableRow(row, name(row.token))),
    );
  const cut =
    named.length > NAMED_SHOWN ? ` (the first ${NAMED_SHOWN} of ${counted(named.length, "name")})` : "";
  const headings = HEADINGS.map((text) => h("th", { scope: "col" }, text));
  const drawn = h(
    "table",
    { class: "crawlers", part: "table", "aria-description": "The arrow keys move from row to row." },
    h("thead", {}, h("tr", {}, headings)),
    purposes.map((purpose) =>
      group(
        PURPOSES[purpose],
        crawlers.filter((row) => row.purpose === purpose),
      ),
    ),
    group(`Other names in the file${cut}`, named.slice(0, NAMED_SHOWN)),
  );
  makeOneTabStop(drawn);
  return drawn;
}

/**
 * @param {Row | NamedRow} row
 * @param {Child} name
 */
function tableRow(row, name) {
  const isKnown = "operator" in row;
  const about = isKnown
    ? [
        safeLink(row.source_url, row.operator, { "aria-label": `${row.operator}'s page on ${row.token}` }),
        ", checked ",
        h("time", {}, row.checked),
      ]
    : `Not in the catalog${row.reported_purpose ? `; reported as ${PURPOSES[row.reported_purpose] ?? row.reported_purpose}` : ""}`;
  const delay = row.crawl_delay_seconds;
  const mayIgnore = isKnown && ["may-ignore", "ignores"].includes(row.compliance) && row.obeys_wildcard_group;
  return h(
    "tr",
    { part: "row", "data-token": row.token },
    h("th", { scope: "row" }, name, h("small", {}, about)),
    h("td", { "data-label": "This path" }, badge(verdictWord(row))),
    h("td", { "data-label": "Whole site" }, badge(row.stance)),
    h(
      "td",
      { class: "basis" },
      row.rule ? ruleCode(row.rule) : "No rule matches",
      h("small", {}, row.rule ? `Line ${row.rule.line}, in ` : "Reads ", basisText(row)),
      delay !== null &&
        h("small", {}, `Crawl-delay ${delay} s`, isKnown && `, ${DELAY_SUPPORT[row.crawl_delay]}`),
      mayIgnore && h("small", { class: "caution" }, "May ignore robots.txt"),
    ),
  );
}

/** @param {HTMLTableElement} table */
function makeOneTabStop(table) {
  const grid = [...table.rows]
    .map((row) => /** @type {HTMLElement[]} */ ([...row.querySelectorAll("button, a")]))
    .filter((controls) => controls.length);
  /** @param {EventTarget | null} stop */
  const stopAt = (stop) => grid.flat().forEach((control) => (control.tabIndex = control === stop ? 0 : -1));
  stopAt(table.querySelector('[aria-pressed="true"]') ?? grid[0]?.[0]);
  table.addEventListener("focusin", ({ target }) => stopAt(target));
  table.addEventListener("keydown", (event) => {
    const control = /** @type {HTMLElement} */ (event.target);
    const row = grid.findIndex((controls) => controls.includes(control));
    const column = grid[row].indexOf(control);
    const to = {
      ArrowDown: [row + 1, column],
      ArrowUp: [row - 1, column],
      ArrowRight: [row, column + 1],
      ArrowLeft: [row, column - 1],
      Home: [0, 0],
      End: [grid.length - 1, 0],
    }[event.key];
    if (!to || event.altKey || event.metaKey) return;
    event.preventDefault();
    (grid[to[0]]?.[to[1]] ?? grid[to[0]]?.[0])?.focus();
  });
}
