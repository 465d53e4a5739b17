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
filter.addEventListener("change", () => {
  const [column, rows] = [Number(filter.value), [...body.rows]];
  for (const row of rows) {
    row.hidden = column > 0 && count(row, column) <= 0;
    document.querySelector(row.getElementsByTagName("a")[0].hash)?.toggleAttribute("hidden", row.hidden);
  }
  const shown = rows.filter((row) => !row.hidden).length;
  const unknown = rows.filter((row) => count(row, column) < 0).length;
  const words = `Showing the ${shown} of ${rows.length} sites that let in ${filter.selectedOptions[0].text}.`;
  const rest = unknown ? ` For ${unknown} more, that is not known.` : "";
  document.querySelector('[role="status"]')?.replaceChildren(column ? words + rest : "");
});
