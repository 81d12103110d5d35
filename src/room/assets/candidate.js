// The candidate's page. The address's fragment says which problem is in view.

// From this many milliseconds before the end, a candidate who has not submitted is reminded to.
const REMINDER = 3 * 60000;

let state = null;
// The problem in view: its id and stamp, and once they have arrived, its brief and the draft in the editor.
let inView = null;
// By problem and language. One that is out of view goes on saving.
const drafts = new Map();
const ownInputs = new Map();

const editor = new Editor(byId("editor"), (code, wasPasted) => inView.draft.edit(code, wasPasted));
const choosePanel = setUpTabs(byId("console"));
const outcomes = new Outcomes(byId("outcomes"), {
  path: [],
  empty: "Run your code on the samples as often as you like. Submit hands it in, and grades it on every case.",
  actions: (shown) => shown.source && html("details", {}, html("summary", {}, "The code"), earlierCode(shown)),
});

const problemInView = () => state.problems.find((it) => `#${encodeURIComponent(it.id)}` === location.hash)
  ?? state.problems.find((it) => it.id === inView?.id) ?? state.problems[0];

function earlierCode({ source, language }) {
  const pre = html("pre", { class: "source", "data-language": language }, source);
  highlightSource(pre);
  function restore() {
    if (editor.area.readOnly || !inView.brief.languages.some((it) => it.id === language)) return;
    chooseLanguage(language);
    editor.replaceAll(source);
  }
  return [pre, button("Put it into the editor", restore, { title: "Undo brings your current code back" })];
}

function show() {
  const problem = problemInView();
  document.title = [problem?.title, state.title].filter(Boolean).join(" · ");
  byId("title").textContent = state.title;
  byId("who").textContent = state.name ?? state.candidate;
  byId("lobby").hidden = Boolean(problem);
  byId("desk").hidden = !problem;
  showProblemTabs(state.problems, problem, (it) => `#${encodeURIComponent(it.id)}`);
  for (const draft of drafts.values()) {
    const saved = state.problems.find((it) => it.id === draft.problem);
    if (saved && !hasEnded(state.ends)) draft.receive(saved.drafts[draft.language]);
  }
  if (problem) {
    if (problem.id !== inView?.id || problem.stamp !== inView.stamp) openProblem(problem);
    showHints(problem);
    outcomes.update(problem, state.running);
  }
  showDraft();
}

function showHints({ id, hints }) {
  redraw(byId("hints"), [id, hints], () => {
    byId("reading").scrollTop = 0;
    return hints.map((hint, at) => html("div", { class: "callout hint" }, html("b", {}, `Hint ${at + 1}`), prose(hint.html)));
  });
}

async function openProblem({ id, stamp }) {
  const opening = { ...(inView?.id === id && inView), id, stamp };
  inView = opening;
  if (!opening.brief) byId("brief").replaceChildren(spinner("Loading the problem…"));
  const brief = await get("problems", id).catch((refusal) => refusal);
  if (inView !== opening) return;
  if (brief instanceof Refusal) {
    byId("brief").replaceChildren(html("p", { class: "callout warning" }, brief.message));
    await sleep(3000);
    inView.stamp = null;
    return show();
  }
  inView.brief = brief;
  byId("brief").replaceChildren(html("div", {}, briefInFull(brief)));
  byId("language").replaceChildren(...brief.languages.map((it) => html("option", { value: it.id }, it.name)));
  byId("input").value = ownInputs.get(id) ?? brief.samples[0]?.input ?? "";
  const wishes = [inView.draft?.language, problemInView()?.language, storage.read("language"), "python", brief.languages[0]?.id];
  const language = wishes.find((wish) => brief.languages.some((it) => it.id === wish));
  if (language) chooseLanguage(language);
  else banner("languages", "No language is installed that can serve this problem. Tell the interviewer.", "error");
}

function chooseLanguage(language) {
  const [problem, key] = [state.problems.find((it) => it.id === inView.id), `${inView.id}/${language}`];
  if (!problem) return;
  if (!drafts.has(key)) {
    const starter = inView.brief.languages.find((it) => it.id === language).code;
    const saved = problem.drafts[language];
    drafts.set(key, new Draft({ seat: state.seat, problem: inView.id, language, starter, saved, onChange: showDraft }));
  }
  inView.draft = drafts.get(key);
  byId("language").value = language;
  // Saving also tells the interviewer which language is in view.
  if (!hasEnded(state.ends) && (inView.draft.isDue || problem.language !== language)) inView.draft.send();
  showDraft();
}

function showDraft() {
  const [draft, isOver] = [inView?.draft, hasEnded(state.ends)];
  showClock(state.ends);
  banner("ended", isOver && "The time is up. What you have submitted is safe, and nothing more is accepted.");
  const isNearEnd = !isOver && state.ends !== null && state.ends - roomTime() < REMINDER;
  banner("reminder", isNearEnd && problemInView()?.attempts.length === 0 && "The time is nearly up. Only code that you submit counts.", "warning");
  editor.area.readOnly = isOver || !draft;
  for (const id of ["run", "run-input", "submit", "reset"]) byId(id).disabled = editor.area.readOnly;
  byId("submit").disabled ||= isSubmitting;
  const [code, language] = [draft?.code ?? "", draft?.language];
  if (editor.area.value !== code || editor.language !== language) editor.load(code, language);
  byId("saved").textContent = draft ? statusOf(draft) : "";
  byId("saved").classList.toggle("unsaved", Boolean(draft?.isDue && (draft.refusal || draft.rival)));
  redraw(byId("conflict"), [draft?.key, draft?.rival], () => draft?.rival && html("div", { class: "banner warning" },
    html("span", {}, "This code has also been changed in another tab."),
    button("Keep this tab's", () => draft.settle(true)),
    button("Take the other's", () => editor.replaceAll(draft.rival.code) ?? draft.settle(false))));
}

function statusOf({ isDue, isKept, refusal, rival }) {
  if (rival) return "Not saved";
  if (!isDue || !refusal) return isDue ? "Saving…" : "Saved";
  if (refusal.mayPass) return isKept ? "Offline; kept in this browser" : "Offline; keep this tab open";
  return `Not saved. ${refusal.message}`;
}

let latestRun = 0;
let isSubmitting = false;

// Results are shown when the next state tells of them, so only a refusal is left to show here.
async function handIn(action, more) {
  const [run, problem] = [++latestRun, inView.id];
  choosePanel("outcomes");
  outcomes.followNewest();
  outcomes.showOther(() => spinner(action === "run" ? "Running…" : "Handing in…"));
  const reply = await post([action], { ...inView.draft.work, ...more }).catch((refusal) => refusal);
  if (!(reply instanceof Refusal)) return;
  const doubt = reply.status === 0 ? "It may not have arrived. Once the room is back, look for it in the list." : "It was not handed in.";
  if (action === "submit") dismissible("refusal", `${reply.message}. ${doubt}`, "error");
  if (run === latestRun && problem === inView.id) outcomes.showOther(() => html("p", { class: "callout warning" }, reply.message));
}

async function submit() {
  isSubmitting = true;
  banner("refusal");
  showDraft();
  // The pause keeps a double click from handing in twice.
  await Promise.all([handIn("submit"), sleep(600)]);
  isSubmitting = false;
  showDraft();
}

setUpFrame();
byId("run").addEventListener("click", () => handIn("run"));
byId("run-input").addEventListener("click", () => handIn("run", { input: byId("input").value }));
byId("submit").addEventListener("click", submit);
byId("reset").addEventListener("click", () => editor.replaceAll(inView.brief.languages.find((it) => it.id === inView.draft.language).code));
byId("input").addEventListener("input", (event) => ownInputs.set(inView.id, event.target.value));
byId("language").addEventListener("change", (event) => {
  storage.write("language", event.target.value);
  chooseLanguage(event.target.value);
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
  // Ctrl+S is a habit, and the code is saved anyway.
  event.preventDefault();
  if (event.key === "Enter") byId(event.target === byId("input") ? "run-input" : "run").click();
});
addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.isDue && !draft.isKept)) event.preventDefault();
});
addEventListener("hashchange", () => state && show());
setInterval(() => state && showDraft(), 500);
follow(["state"], 60, (next) => {
  state = next;
  show();
});
