/** A file's exact text, and what a textarea makes of it: no byte-order mark, and every line ended by LF. */

const MARK = "\ufeff";
const LINE_END = /\r\n|\r|\n/g;

/**
 * Each with its own end.
 * @param {string} text
 * @returns {string[]}
 */
export function linesOf(text) {
  return text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
}

/** @param {string} text */
export function asShown(text) {
  return text.replace(/^\ufeff/, "").replace(LINE_END, "\n");
}

/**
 * The exact text after typing. A line that was not touched keeps its end, and any other gets its neighbour's.
 * @param {string} text before
 * @param {string} shown what the textarea now holds
 */
export function retyped(text, shown) {
  const [before, after] = [asShown(text).split("\n"), shown.split("\n")];
  const ends = text.match(LINE_END) ?? [];
  const [head, tail] = commonEnds(before, after);
  const usual = ends[Math.min(head, ends.length - 1)] ?? "\n";
  const lines = after.map((line, index) => {
    if (index === after.length - 1) return line;
    const was =
      index < head ? index : index >= after.length - tail ? index + before.length - after.length : -1;
    return line + (ends[was] ?? usual);
  });
  return (text.startsWith(MARK) ? MARK : "") + lines.join("");
}

/**
 * How many lines are the same at the start, and how many more at the end.
 * @param {string[]} one
 * @param {string[]} other
 */
function commonEnds(one, other) {
  const most = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

/**
 * @param {string} text
 * @param {Edit} edit
 */
export function applied(text, edit) {
  const lines = linesOf(text);
  return [...lines.slice(0, edit.line - 1), edit.text, ...lines.slice(edit.end_line)].join("");
}

/**
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const [old, now] = [linesOf(before), linesOf(after)];
  const [head, tail] = commonEnds(old, now);
  return {
    line: head + 1,
    removed: old.slice(head, old.length - tail),
    added: now.slice(head, now.length - tail),
    above: old[head - 1] ?? "",
    below: old[old.length - tail] ?? "",
  };
}

/**
 * Takes one change back, and keeps what was typed elsewhere since. Null if that has touched its lines.
 * @param {string} text
 * @param {{before: string, after: string}} change
 */
export function undone(text, { before, after }) {
  if (text === after) return before;
  const { removed, added, above, below } = difference(before, after);
  const patch = [above, ...added, below].join("");
  const parts = patch ? text.split(patch) : [];
  return parts.length === 2 ? parts.join([above, ...removed, below].join("")) : null;
}
