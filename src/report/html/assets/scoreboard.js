// Sorts and filters the scoreboard's rows, which are already on the page.

const SUBMISSION_LINKS = 'a[href^="#"]';
const board = {
  body: document.querySelector("#scoreboard tbody"),
  headings: [...document.querySelectorAll("#scoreboard thead th")],
  // In the report's own order. An attempt has the words of its row, but not those of other attempts.
  rows: [...document.querySelectorAll("#scoreboard tbody tr")].map((row) => {
    const words = wordsIn(row, "a, .number");
    const attempt = (link) => ({ link, words: [...words, ...wordsIn(link), ...wordsOf(link.closest("td").dataset.label)] });
    return { row, words, attempts: [...row.querySelectorAll(SUBMISSION_LINKS)].map(attempt) };
  }),
};

function sortBy({ column, isAscending }) {
  if (!(column in board.headings)) return;
  const names = new Intl.Collator(undefined, { numeric: true });
  const compare = (a, b) => (column === 0 ? names.compare(a.textContent, b.textContent) : a.dataset.key - b.dataset.key);
  for (const heading of board.headings) heading.removeAttribute("aria-sort");
  board.headings[column].setAttribute("aria-sort", isAscending ? "ascending" : "descending");
  const rows = board.rows.map(({ row }) => row);
  board.body.append(...rows.sort((a, b) => compare(a.cells[column], b.cells[column]) * (isAscending ? 1 : -1)));
}

// Such as `“java” and WA`; empty if nothing is filtered out.
function filterInWords() {
  const search = byId("search").value.trim();
  return [search && `“${search}”`, byId("verdict").value].filter(Boolean).join(" and ");
}

// An attempt that does not match is dimmed, and a row is hidden if none of its attempts does.
function applyFilter() {
  const [wanted, verdict] = [wordsOf(byId("search").value), byId("verdict").value];
  for (const { row, words, attempts } of board.rows) {
    row.hidden = Boolean(verdict) || !hasAll(words, wanted);
    for (const attempt of attempts) {
      const matches = (!verdict || attempt.link.dataset.verdict === verdict) && hasAll(attempt.words, wanted);
      attempt.link.classList.toggle("unmatched", !matches);
      if (matches) row.hidden = false;
    }
  }
  const shown = board.rows.filter(({ row }) => !row.hidden).length;
  byId("shown").value = filterInWords() && `${shown} of ${board.rows.length} match ${filterInWords()}`;
  byId("nobody").hidden = shown > 0 || !filterInWords();
}

// All that the reader has chosen, as setUpScoreboard takes it.
function scoreboardChoices() {
  const column = board.headings.findIndex((heading) => heading.hasAttribute("aria-sort"));
  const isAscending = board.headings[column]?.getAttribute("aria-sort") === "ascending";
  return { search: byId("search").value, verdict: byId("verdict").value, column, isAscending };
}

function setUpScoreboard({ search = "", verdict = "", column = -1, isAscending = false } = {}) {
  board.headings.forEach((heading, clicked) => heading.addEventListener("click", () => {
    const before = scoreboardChoices();
    sortBy({ column: clicked, isAscending: before.column === clicked ? !before.isAscending : clicked === 0 });
  }));
  byId("search").value = search;
  // After a regrade, nobody may have that verdict any more.
  if ([...byId("verdict").options].some(({ value }) => value === verdict)) byId("verdict").value = verdict;
  byId("filters").addEventListener("input", applyFilter);
  byId("filters").hidden = false;
  sortBy({ column, isAscending });
  applyFilter();
}

const linkTo = (submission) =>
  [...board.body.querySelectorAll(SUBMISSION_LINKS)].find((link) => link.getAttribute("href") === addressOf(submission));

// The addresses of the submissions before and after this one that match the filter, in the scoreboard's present order.
function neighboursOf(submission) {
  const own = linkTo(submission);
  const links = [...board.body.querySelectorAll(SUBMISSION_LINKS)].filter((link) => link === own || !link.matches(".unmatched"));
  return [-1, 1].map((step) => links[links.indexOf(own) + step]?.getAttribute("href"));
}
