/** Finding the column of URLs in a plain list or a spreadsheet's export. The twin of the library's tables.py. */

import { listed } from "../../shared/dom.js";
import { isUrlCell, ListFault } from "./cells.js";

/** @typedef {{line: number, cells: string[]}} TableRow */

const WHOLE_LINES = "line";
const SAMPLE_LINES = 200;
const HEADING =
  /^(?:top |landing |page |full |site )?(?:url|uri|address|page|path|loc|link|site|website|domain|host)(?:e?s)?$/i;
const FIGURE = /^(?:[0-9][0-9.:%-]*|[A-Za-z]+|)$/;

/** @param {string} text */
const stripped = (text) => text.trim().replace(/^\u200b+|(?<!\u200b)\u200b+$/g, "");
/** @param {TableRow} row */
const hasUrl = ({ cells }) => cells.some(isUrlCell);

/**
 * Each cell below the header, with its line.
 * @param {string} text with LF for every line end
 * @param {string} name
 * @param {string} column a heading, a number from 1, or nothing
 * @returns {Generator<{line: number, url: string}>}
 */
export function* columnOf(text, name, column) {
  const sample = text.split("\n", SAMPLE_LINES).join("\n");
  const separator = column === WHOLE_LINES ? "" : separatorOf(sample, name, column);
  const rows = [...rowsOf(sample, separator)];
  const header = headerOf(rows, column);
  const below = rows.filter(({ line }) => line > header.line);
  const index = column === WHOLE_LINES ? 0 : indexOf(header.cells, below, name, column);
  for (const { line, cells } of rowsOf(text, separator, name))
    if (line > header.line) yield { line, url: cells[index] ?? "" };
}

/**
 * Without blank rows and comments.
 * @param {string} text
 * @param {string} separator empty for a plain list
 * @param {string} [name] with one, broken quoting is refused
 * @returns {Generator<TableRow>}
 */
function* rowsOf(text, separator, name) {
  const rows = separator ? records(text, separator, name) : plainLines(text);
  for (const { line, cells } of rows) {
    const isComment = cells[0].startsWith("#") && !cells.slice(1).some(Boolean);
    if (cells.some(Boolean) && !isComment) yield { line, cells };
  }
}

/** @param {string} text */
function* plainLines(text) {
  for (const [index, line] of text.split("\n").entries())
    yield { line: index + 1, cells: [stripped(line).replace(/^"(.*)"$/, "$1")] };
}

/**
 * @param {string} text
 * @param {string} separator
 * @param {string} [name]
 */
function* records(text, separator, name) {
  const field = new RegExp(` *(?:"([^"]*(?:""[^"]*)*)("?))?([^${separator}\\n]*)([^]?)`, "y");
  let line = 1;
  let cells = [];
  for (;;) {
    const [, quoted, closing, bare, end] = /** @type {RegExpExecArray} */ (field.exec(text));
    if (name && quoted !== undefined && (!closing || bare))
      throw new ListFault(`${name}, line ${line}: this is no row of a table, since a quote is out of place.`);
    cells.push(stripped((quoted ?? "").replaceAll('""', '"') + bare));
    line += (quoted ?? "").split("\n").length - 1;
    if (end === separator) continue;
    yield { line: line++, cells };
    if (!end) return;
    cells = [];
  }
}

/**
 * Empty for a plain list, in which a comma or a semicolon is part of its URL.
 * @param {string} sample
 * @param {string} name
 * @param {string} column
 */
function separatorOf(sample, name, column) {
  const mayBePlain = !column && [...rowsOf(sample, "")].every(hasUrl);
  let [best, most] = ["", 0];
  for (const separator of "\t,;|") {
    const rows = [...rowsOf(sample, separator)];
    const filled = rows.filter(hasUrl);
    const count = filled.filter(({ cells }) => cells.length > 1).length;
    if (count <= most || 2 * count <= filled.length) continue;
    if (mayBePlain) {
      const others = filled.flatMap(({ cells }) => cells.slice(1));
      if (filled.length === 1 && !others.some(isUrlCell) && others.some(Boolean)) continue;
      if (count < filled.length || !others.every((cell) => FIGURE.test(cell) || isUrlCell(cell))) continue;
      if (others.some(Boolean)) {
        throw new ListFault(
          `${name} has no header, and “${separator}” may part its columns or belong to its addresses. Name the column by its number, or as “${WHOLE_LINES}” for whole lines.`,
          true,
        );
      }
    } else if (headerOf(rows, column).cells.length === 1) continue;
    [best, most] = [separator, count];
  }
  return best;
}

/**
 * What stands above it is a title. Without one, its line is 0.
 * @param {TableRow[]} rows
 * @param {string} column
 */
function headerOf(rows, column) {
  const byWidth = [...Map.groupBy(rows.filter(hasUrl), ({ cells }) => cells.length)];
  const width = byWidth.sort((one, other) => other[1].length - one[1].length)[0]?.[0] ?? 1;
  /** @type {TableRow} */
  let header = { line: 0, cells: [] };
  for (const row of rows) {
    if (hasUrl(row)) {
      if (row.cells.length === width) break;
      continue;
    }
    const isNamed = row.cells.some(
      (cell) => HEADING.test(cell) || (column && cell.toLowerCase() === column.toLowerCase()),
    );
    if (isNamed || (!header.line && width > 1 && row.cells.filter(Boolean).length === width)) header = row;
  }
  return header;
}

/**
 * @param {string[]} headings
 * @param {TableRow[]} rows
 * @param {string} name
 * @param {string} column
 */
function indexOf(headings, rows, name, column) {
  const places = [...Array(Math.max(headings.length, ...rows.map(({ cells }) => cells.length))).keys()];
  const labels = places.map((index) => headings[index] || String(index + 1));
  if (column) {
    const index =
      places.find((one) => labels[one].toLowerCase() === column.toLowerCase()) ??
      places.find((one) => String(one + 1) === column);
    if (index === undefined)
      throw new ListFault(`${name} has no column “${column}”. It has ${listed(labels, 12) || "none"}.`, true);
    return index;
  }
  const counts = places.map((index) => rows.filter(({ cells }) => isUrlCell(cells[index] ?? "")).length);
  const most = counts.reduce((one, other) => Math.max(one, other), 0);
  const named = places.filter((index) => counts[index] && HEADING.test(labels[index]));
  const choices = named.length ? named : places.filter((index) => 2 * counts[index] > most);
  if (choices.length > 1) {
    throw new ListFault(
      `${name} has addresses in several columns: ${listed(
        choices.map((index) => labels[index]),
        12,
      )}. Name one.`,
      true,
    );
  }
  return choices[0] ?? 0;
}
