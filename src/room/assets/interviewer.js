// The interviewer's page. The address's fragment is empty for the scoreboard, and else CANDIDATE/PROBLEM.

let board = null;
let watch = null;

function addressed() {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return [];
  }
}

function showOverview() {
  showBoard(board);
  showProblems(board);
  showNotices(board);
}

function route() {
  const [id, problem] = addressed();
  const candidate = board.candidates.find((it) => it.id === id);
  if (watch?.candidate !== candidate?.id) {
    watch?.close();
    watch = candidate ? new Watch(candidate.id) : null;
  }
  document.title = `${candidate ? labelOf(candidate) : "Scoreboard"} · ${board.title}`;
  byId("title").textContent = board.title;
  banner("complaint", board.complaint && `The room goes on with what it knew, until this is mended:\n${board.complaint}`, "error");
  for (const part of ["overview", "title"]) byId(part).hidden = Boolean(watch);
  for (const part of ["desk", "picker", "problems"]) byId(part).hidden = !watch;
  if (watch) {
    const labels = board.candidates.map((it) => [it.id, labelOf(it)]);
    redraw(byId("candidate"), labels, () => labels.map(([value, label]) => html("option", { value }, label)));
    if (byId("candidate").value !== id) byId("candidate").value = id;
    watch.aim(problem, board);
  } else {
    showOverview();
  }
  showTimer();
}

// On the scoreboard the timer's buttons are for everybody, and at a desk for that candidate.
function showTimer() {
  const candidate = watch?.candidate;
  const { ends } = board.candidates.find((it) => it.id === candidate) ?? board;
  const whom = candidate ?? "everybody";
  const order = (change) => attempt(post(["terms"], { candidate, ...change }));
  async function end() {
    if (await confirmed(`End for ${whom}?`, "Nothing more is accepted, unless you extend the time.", "End")) order({ action: "end" });
  }
  function start() {
    const minutes = html("input", { type: "number", required: "", min: 1, max: 10080, value: storage.read("minutes") ?? 45, id: "minutes" });
    function submit(event) {
      event.preventDefault();
      node.close();
      storage.write("minutes", +minutes.value);
      order({ action: "start", minutes: +minutes.value });
    }
    const node = dialog(`Start the timer for ${whom}`, html("form", { submit },
      html("p", {}, html("label", { class: "row" }, minutes, "minutes")),
      html("p", { class: "muted" }, "If no problem is open yet, this opens them all."),
      html("div", { class: "row end" }, button("Cancel", () => node.close()), html("button", { class: "primary" }, "Start"))));
  }
  showClock(ends);
  redraw(byId("timer"), [candidate, ends === null, hasEnded(ends)], () => [
    (ends === null || hasEnded(ends)) && button(candidate ? "Start their timer" : "Start the timer", start, { id: "start" }),
    ends !== null && button("+5 min", () => order({ action: "extend", minutes: 5 }), { id: "extend", title: `For ${whom}` }),
    !hasEnded(ends) && button("End", end, { id: "end", title: `For ${whom}` }),
  ]);
}

async function writeReports() {
  byId("reports").disabled = true;
  banner("reports", html("span", { class: "working" }, "Writing the reports…"));
  const reply = await attempt(post(["reports"]));
  byId("reports").disabled = false;
  if (!reply) return banner("reports");
  const link = (file, text) => html("a", { href: below(["reports", file]), target: "_blank", rel: "noreferrer" }, text);
  dismissible("reports", [
    `The reports and the feedback pages are in ${reply.folder}. `,
    link("index.html", "Open the report"), " or ", link("results.csv", "download the CSV"), ".",
  ]);
}

async function revokeOwnLink() {
  const text = "This address stops working at once, and this tab moves to the new one.";
  const reply = (await confirmed("Replace your own link?", text, "Replace")) && (await attempt(post(["revoke"])));
  if (reply) location.replace(reply.secret);
}

setUpFrame();
setUpTabs(byId("side"));
onSubmit(byId("add-candidate"), ["desks"], ({ candidate, label }) => ({ id: candidate.value, name: label.value }));
onSubmit(byId("add-problem"), ["problems"], ({ problem }) => ({ id: problem.value }));
byId("reports").addEventListener("click", writeReports);
byId("revoke").addEventListener("click", revokeOwnLink);
byId("live").addEventListener("click", () => watch.goLive());
byId("start-replay").addEventListener("click", () => watch.startReplay());
byId("check").addEventListener("click", () => watch.check());
byId("candidate").addEventListener("change", (event) => (location.hash = deskAddress(event.target.value, watch.wanted)));
addEventListener("hashchange", () => board && route());
addEventListener("beforeunload", (event) => unsavedNotes.size > 0 && event.preventDefault());
setInterval(() => {
  if (!board) return;
  showTimer();
  showPresence(board);
}, 500);
follow(["board"], 250, async (next) => {
  board = next;
  route();
  if (about) return;
  about = await get("about").catch(() => null);
  route();
});
