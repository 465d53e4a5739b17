/** The answer in plain words, and the table of crawlers. The page and the widget share them. */

import { clip, h, listed, safeLink } from "./dom.js";

/** @type {Record<string, string>} */
export const PURPOSES = {
  "ai-training": "AI training",
  "ai-search": "AI search",
  "ai-user-fetch": "User-triggered fetchers",
  search: "Search",
  ads: "Advertising",
  preview: "Link previews",
  seo: "SEO tools",
  other: "Other",
};
export const MAIN_PURPOSES = ["ai-training", "ai-search", "ai-user-fetch", "search"];

/** @type {Record<string, string>} */
const SIGNS = { allowed: "✓", open: "✓", blocked: "✕", partial: "◐", unknown: "?" };

/** @type {Record<string, string>} */
const DELAY_SUPPORT = {
  supported: "which it reads",
  unsupported: "which it ignores",
  unstated: "support unstated",
};

/** @param {string} word allowed, blocked, open, partial or unknown */
export function badge(word) {
  return h(
    "span",
    { class: `badge ${word}`, part: `badge ${word}` },
    h("span", { "aria-hidden": "true" }, SIGNS[word]),
    word[0].toUpperCase() + word.slice(1),
  );
}

/** @param {{allowed: boolean}} outcome */
export function verdictWord({ allowed }) {
  return allowed ? "allowed" : "blocked";
}

/** @param {Rule} rule */
export function ruleCode({ type, pattern }) {
  return h("code", {}, clip(`${type === "allow" ? "Allow" : "Disallow"}: ${pattern}`, 90));
}

/** @param {Decision} decision */
export function basisText({ basis, group }) {
  if (basis === "named") return "its own group";
  if (basis === "fallback") return `${group}'s group, as a fallback`;
  return basis === "wildcard" ? "the * group" : basis === "no-group" ? "no group" : "no file";
}

/**
 * @param {Row[]} rows
 * @param {string[]} purposes
 * @param {string} path
 */
export function summary(rows, purposes, path) {
  const cards = purposes.map((purpose) => {
    const theirs = rows.filter((row) => row.purpose === purpose);
    return h("li", { class: "card", part: "card", "data-purpose": purpose }, card(purpose, theirs, path));
  });
  return h("ul", { class: "summary", part: "summary" }, cards);
}

/**
 * @param {string} purpose
 * @param {Row[]} rows
 * @param {string} path
 */
function card(purpose, rows, path) {
  /** @param {...string} levels */
  const names = (...levels) => rows.filter((row) => levels.includes(row.access)).map((row) => row.token);
  const [out, inside, partial, unknown] = [
    names("blocked"),
    names("open", "partial"),
    names("partial"),
    names("unknown"),
  ];
  const onPath = rows.filter((row) => !row.allowed).length;
  const ignoring = rows.filter((row) => row.access === "blocked" && mayIgnore(row));
  let headline = `${out.length} of ${rows.length} blocked`;
  let detail = inside.length <= out.length ? `Still let in: ${listed(inside)}.` : `Blocked: ${listed(out)}.`;
  if (unknown.length) {
    detail = `The file is too intricate to tell for ${listed(unknown, 2)}.`;
  } else if (!inside.length) {
    [headline, detail] = [`All ${rows.length} blocked`, "The whole site is closed to them."];
  } else if (!out.length) {
    const some = partial.length < rows.length ? `${partial.length} of them` : "them";
    headline = `All ${rows.length} let in`;
    detail = partial.length ? `Some paths are closed to ${some}.` : "The whole site is open to them.";
  }
  const ticks = ["blocked", "partial", "open", "unknown"].flatMap((level) =>
    names(level).map(() => h("i", { class: level })),
  );
  return [
    h("span", { class: "purpose" }, PURPOSES[purpose]),
    h("strong", {}, headline),
    h("span", { class: "ticks", "aria-hidden": "true" }, ticks),
    h("span", {}, detail, ignoring.length > 0 && ` ${ignoring.length} may ignore the block.`),
    (path !== "/" || onPath !== out.length) &&
      h(
        "span",
        { class: "on-path" },
        h("code", {}, clip(path, 40)),
        ` is blocked for ${onPath} of ${rows.length}.`,
      ),
  ];
}

/** @param {Row} row */
function mayIgnore(row) {
  return ["may-ignore", "ignores"].includes(row.compliance) && row.obeys_wildcard_group;
}

/**
 * @param {Row[]} rows
 * @param {string[]} purposes
 * @param {(row: Row) => Child} [name] draws a crawler's name
 */
export function table(rows, purposes, name = (row) => row.token) {
  const headings = ["Crawler", "This path", "Whole site", "Basis"];
  const groups = purposes.map((purpose) => {
    const theirs = rows.filter((row) => row.purpose === purpose);
    const heading = h(
      "tr",
      { class: "group" },
      h("th", { colspan: "4", scope: "rowgroup" }, PURPOSES[purpose]),
    );
    return (
      theirs.length > 0 &&
      h(
        "tbody",
        {},
        heading,
        theirs.map((row) => tableRow(row, name(row))),
      )
    );
  });
  return h(
    "table",
    { class: "crawlers", part: "table" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    groups,
  );
}

/**
 * @param {Row} row
 * @param {Child} name
 */
function tableRow(row, name) {
  const source = safeLink(row.source_url, row.operator, {
    "aria-label": `${row.operator}'s page on ${row.token}`,
  });
  const delay = row.crawl_delay_seconds;
  return h(
    "tr",
    { part: "row", "data-token": row.token },
    h("th", { scope: "row" }, name, h("small", {}, source, ", checked ", h("time", {}, row.checked))),
    h("td", { "data-label": "This path" }, badge(verdictWord(row))),
    h("td", { "data-label": "Whole site" }, badge(row.access)),
    h(
      "td",
      { class: "basis" },
      row.rule ? ruleCode(row.rule) : "No rule matches",
      h("small", {}, row.rule ? `Line ${row.rule.line}, in ` : "Reads ", basisText(row)),
      delay !== null && h("small", {}, `Crawl-delay ${delay} s, ${DELAY_SUPPORT[row.crawl_delay]}`),
      mayIgnore(row) && h("small", { class: "caution" }, "May ignore robots.txt"),
    ),
  );
}
