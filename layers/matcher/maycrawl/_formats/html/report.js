const headings = [...document.querySelectorAll("thead th")];
const body = document.getElementsByTagName("tbody")[0];
const collator = new Intl.Collator("en", { numeric: true });

for (const [column, heading] of headings.entries()) {
  heading.addEventListener("click", () => {
    const way = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    /** @param {HTMLTableRowElement} row */
    const key = ({ cells }) => `${cells[column].dataset.order ?? ""} ${cells[column].textContent}`;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
    body.append(...[...body.rows].sort((one, other) => way * collator.compare(key(one), key(other))));
  });
}
