const headings = [...document.querySelectorAll("thead th")];
const body = document.getElementsByTagName("tbody")[0];
const collator = new Intl.Collator("en", { numeric: true });

/**
 * For a purpose, how many crawlers are let in. It is -1 where that is not known.
 * @param {HTMLTableRowElement} row
 * @param {number} column
 */
const count = (row, column) => Number(row.cells[column].dataset.order ?? 0);

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => {
    const way = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    /** @type {(one: HTMLTableRowElement, other: HTMLTableRowElement) => number} */
    const order = (one, other) =>
      Number(count(one, column) < 0) - Number(count(other, column) < 0) ||
      way * (count(one, column) - count(other, column)) ||
      way * collator.compare(one.cells[0].textContent ?? "", other.cells[0].textContent ?? "");
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
    body.append(...[...body.rows].sort(order));
  });
}

const filter = document.getElementsByTagName("select")[0];
const totals = [...document.querySelectorAll("tfoot :is(th, td)")];

/**
 * @param {HTMLTableRowElement[]} rows
 * @param {number} column
 */
function total(rows, column) {
  const cells = rows.map((row) => row.cells[column]);
  const kinds = totals[column].getAttribute("data-kinds")?.split(",");
  if (!kinds) return [rows.reduce((sum, row) => sum + Math.max(0, count(row, column)), 0).toLocaleString("en")];
  return kinds.flatMap((kind) => {
    const found = cells.filter((cell) => cell.textContent?.startsWith(kind)).length;
    return found ? [`${kind}: ${found.toLocaleString("en")}`, document.createElement("br")] : [];
  });
}

function applyFilter() {
  const [column, rows] = [Number(filter.value), [...body.rows]];
  /** @param {HTMLTableRowElement} row */
  const isUnsure = (row) => count(row, column) < 0 || row.classList.contains("unsure");
  /** Some paths are open, though no ordinary page is. @param {HTMLTableRowElement} row */
  const isPartly = (row) => row.cells[column].hasAttribute("data-partly");
  for (const row of rows) {
    row.hidden = column > 0 && count(row, column) === 0 && !isUnsure(row) && !isPartly(row);
    document.querySelector(row.getElementsByTagName("a")[0].hash)?.toggleAttribute("hidden", row.hidden);
  }
  const shown = rows.filter((row) => !row.hidden);
  const sites = `${rows.length.toLocaleString("en")} site${rows.length === 1 ? "" : "s"}`;
  const part = `${shown.length.toLocaleString("en")} of ${sites}`;
  totals.forEach((cell, index) =>
    cell.replaceChildren(...(index ? total(shown, index) : [column ? part : `All ${sites}`])),
  );
  const unsure = shown.filter(isUnsure).length;
  const words = `Showing ${part}: ${shown.length - unsure} that let ${filter.selectedOptions[0].text} in, on some paths at least`;
  const rest = unsure ? `, and ${unsure} for which we are not sure.` : ".";
  document.querySelector('[role="status"]')?.replaceChildren(column ? words + rest : "");
}

filter.addEventListener("change", applyFilter);
// After Back or a reload, the browser may put the choice back without a word, as late as just after this event.
addEventListener("pageshow", () => setTimeout(applyFilter));
