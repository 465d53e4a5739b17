/** Many URLs for several crawlers. Those with the same rules are one cohort, which is matched once. */

import { clip } from "../../shared/dom.js";
import { NAME } from "../../shared/matcher.js";
import { PURPOSES, ruleText } from "../../shared/verdicts.js";
import { ListFault } from "./cells.js";
import { inSlices } from "./slices.js";

/**
 * @typedef {import("../../shared/matcher.js").Matcher} Matcher
 * @typedef {{url: string, site: string, path: string}} Page
 * @typedef {{names: string[], blocks: Map<number, {rule: Rule, urls: string[]}>, closed: string[], opened: string[]}} Tally
 */

const MAX_CRAWLERS = 200;
const CSV_PART_LENGTH = 500_000;

/**
 * @param {string} typed purposes and names
 * @param {Row[]} catalog
 */
export function crawlersIn(typed, catalog) {
  const names = (typed.match(/[^\s,]+/g) ?? []).flatMap((word) => {
    if (!NAME.test(word)) throw new ListFault(`“${clip(word, 60)}” is no crawler's name or purpose.`);
    const lower = word.toLowerCase();
    const known = catalog.filter((row) =>
      Object.hasOwn(PURPOSES, lower) ? row.purpose === lower : row.token.toLowerCase() === lower,
    );
    return known.length ? known.map(({ token }) => token) : [word];
  });
  const distinct = [...new Set(names)];
  if (!distinct.length || distinct.length > MAX_CRAWLERS)
    throw new ListFault(`Name from 1 to ${MAX_CRAWLERS} crawlers.`);
  return distinct;
}

/**
 * @param {Page[]} pages
 * @param {string[]} names
 * @param {Matcher} matcher
 * @param {Matcher | null} earlier the file before an edit
 * @param {() => boolean} isWanted
 * @returns {Promise<Tally[]>}
 */
export async function tallies(pages, names, matcher, earlier, isWanted) {
  const cohorts = Map.groupBy(
    names,
    (name) => `${matcher.crawler(name).cohort} ${earlier?.crawler(name).cohort}`,
  );
  const counters = [...cohorts.values()].map((theirs) => ({
    now: matcher.crawler(theirs[0]),
    before: earlier?.crawler(theirs[0]),
    /** @type {Tally} */
    tally: { names: theirs, blocks: new Map(), closed: [], opened: [] },
  }));
  await inSlices(pages, isWanted, ({ url, path }) => {
    for (const { now, before, tally } of counters) {
      const { allowed, rule } = now.decide(path);
      if (!allowed && rule) {
        if (!tally.blocks.has(rule.line)) tally.blocks.set(rule.line, { rule, urls: [] });
        tally.blocks.get(rule.line)?.urls.push(url);
      }
      if (before && before.decide(path).allowed !== allowed) tally[allowed ? "opened" : "closed"].push(url);
    }
  });
  return counters.map(({ tally }) => tally);
}

/**
 * A spreadsheet would run a cell that starts like a formula. It may also start one after a semicolon.
 * @param {string} text
 */
function cell(text) {
  const plain = text
    .replace(/[^ -\uffff]/g, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`)
    .replace(/(^|;)(?= *"? *[=+@-])/g, "$1'");
  return /[",]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain;
}

/**
 * The first five columns of `maycrawl check --format csv`. The browser reads no signals.
 * @param {Page[]} pages
 * @param {string[]} names
 * @param {Matcher} matcher
 * @param {() => boolean} isWanted
 */
export async function csv(pages, names, matcher, isWanted) {
  const crawlers = names.map((name) => ({ name: cell(name), ...matcher.crawler(name) }));
  const parts = [new Blob(["\ufeffurl,user_agent,allowed,line,rule\r\n"])];
  let rows = "";
  await inSlices(pages, isWanted, ({ url, path }) => {
    const first = cell(url);
    for (const { name, decide } of crawlers) {
      const { allowed, rule } = decide(path);
      rows += `${first},${name},${allowed},${rule ? `${rule.line},${cell(ruleText(rule))}` : ","}\r\n`;
    }
    if (rows.length < CSV_PART_LENGTH) return;
    parts.push(new Blob([rows]));
    rows = "";
  });
  return [...parts, rows];
}
