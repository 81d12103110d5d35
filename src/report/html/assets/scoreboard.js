// Sorts and filters the scoreboard's rows, which are already on the page.

function setUpScoreboard() {
  const body = document.querySelector("#scoreboard tbody");
  const headings = [...document.querySelectorAll("#scoreboard thead th")];
  const rows = [...body.rows];
  const names = new Intl.Collator(undefined, { numeric: true });

  function sortBy(column) {
    const before = headings[column].getAttribute("aria-sort");
    const ascending = before ? before === "descending" : column === 0;
    const compare = (a, b) => (column === 0 ? names.compare(a.textContent, b.textContent) : a.dataset.key - b.dataset.key);
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", ascending ? "ascending" : "descending");
    body.append(...[...rows].sort((a, b) => compare(a.cells[column], b.cells[column]) * (ascending ? 1 : -1)));
  }

  function filter() {
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const verdict = byId("verdict").value;
    for (const row of rows) {
      const text = row.textContent.toLowerCase();
      const hasVerdict = !verdict || row.querySelector(`[data-verdict="${verdict}"]`);
      row.hidden = !(hasVerdict && words.every((word) => text.includes(word)));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    byId("shown").value = shown < rows.length ? `${shown} of ${rows.length} shown` : "";
  }

  headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
  byId("filters").addEventListener("input", filter);
  byId("filters").hidden = false;
}

// The links to the submissions that the scoreboard shows, in its present order.
const listedLinks = () => [...document.querySelectorAll('#scoreboard tr:not([hidden]) a[href^="#s"]')];
