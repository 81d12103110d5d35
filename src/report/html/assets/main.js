// Starts the page. The address says what is open: #s3 is a submission, and #s3-12 one of its cases.

let overviewScroll = 0;
let lastOpened = null;

function drawOverviewCharts() {
  for (const holder of document.querySelectorAll("[data-chart]:empty")) {
    const counted = data.submissions.filter((s) => s.problem === +holder.dataset.chart && !s.superseded);
    holder.append(...timingChart(counted, holder.clientWidth));
  }
}

function route() {
  const [, number, place] = /^#s(\d+)(?:-(\d+))?$/.exec(location.hash)?.map(Number) ?? [];
  const isOpen = number in data.submissions;
  if (isOpen && lastOpened === null) overviewScroll = scrollY;
  byId("overview").hidden = isOpen;
  byId("submission").hidden = !isOpen;
  if (isOpen) {
    showSubmission(number, place);
    scrollTo(0, 0);
    document.querySelector("#submission h1").focus({ preventScroll: true });
  } else {
    drawOverviewCharts();
    if (lastOpened !== null) returnToOverview();
  }
  lastOpened = isOpen ? number : null;
}

function returnToOverview() {
  scrollTo(0, overviewScroll);
  const section = location.hash && byId(location.hash.slice(1));
  if (section) section.scrollIntoView();
  else listedLinks().find((link) => link.hash === `#s${lastOpened}`)?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (lastOpened !== null) {
    byId({ Escape: "back", j: "next", k: "previous" }[event.key])?.click();
  } else if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  }
}

function setUpTheme() {
  let isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const offerOther = () => (byId("theme").textContent = isDark ? "Light" : "Dark");
  byId("theme").addEventListener("click", () => {
    isDark = !isDark;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    offerOther();
  });
  offerOther();
  byId("theme").hidden = false;
}

setUpTheme();
setUpScoreboard();
route();
addEventListener("hashchange", route);
document.addEventListener("keydown", onKey);
