// The interviewer's view of one candidate. The code in view is live, or that of a run or a submission, or a replay.

const codeView = new CodeView(byId("editor"));

class Watch {
  constructor(candidate) {
    this.candidate = candidate;
    this.path = ["desks", candidate];
    this.marks = new Marks(byId("marks"), candidate);
    this.outcomes = new Outcomes(byId("outcomes"), {
      path: this.path,
      empty: "Their runs and submissions will appear here.",
      onChoose: (event, shown) => shown && !this.replay && this.pin(event.title, shown),
    });
    for (const id of ["guide", "brief", "showing", "problems"]) redraw(byId(id), null, () => null);
    codeView.show("", null);
    this.stopFollowing = follow([...this.path, "state"], 40, (desk) => {
      this.desk = desk;
      this.show();
    });
  }

  close() {
    this.isClosed = true;
    this.stopFollowing();
    this.leaveReplay();
  }

  // Without a `wanted` problem, it follows the one that the candidate is typing on.
  aim(wanted, board) {
    [this.wanted, this.board] = [wanted, board];
    if (this.desk) this.show();
  }

  show() {
    const { problems, running, assessment } = this.desk;
    const active = this.board.candidates.find((it) => it.id === this.candidate)?.active?.[1];
    const following = this.replay || this.isPinned ? this.problem?.id : active;
    const problem = problems.find((it) => it.id === (this.wanted || following)) ?? problems[0];
    showProblemTabs(problems, problem, (it) => deskAddress(this.candidate, it.id));
    this.marks.update(this.board.rubric, assessment);
    if (!problem) return;
    const isNew = problem.id !== this.problem?.id;
    if (isNew || problem.stamp !== this.problem.stamp) this.load(problem);
    this.problem = problem;
    this.outcomes.update(problem, running);
    if (isNew) this.goLive();
    else if (!this.replay && !this.isPinned) this.showLive(true);
    this.showGuide();
  }

  async load({ id }) {
    this.guide = null;
    const failure = (refusal) => ({ failure: html("p", { class: "callout warning" }, refusal.message) });
    const [guide, brief] = await Promise.all([get("guides", id).catch(failure), get(...this.path, "problems", id).catch(failure)]);
    if (this.isClosed || this.problem.id !== id) return;
    [this.guide, this.languages] = [guide, brief.languages];
    redraw(byId("brief"), [id, brief], () => brief.failure ?? briefInFull(brief));
    this.show();
  }

  caption(kind, text, language) {
    const name = this.languages?.find((it) => it.id === language)?.name ?? language;
    redraw(byId("showing"), [kind, text, name], () => [html("b", { class: kind }, text), name && html("small", {}, ` ${name}`)]);
    byId("live").hidden = !this.replay && !this.isPinned;
    byId("start-replay").hidden = !byId("live").hidden || !this.problem.language;
    byId("check").disabled = !codeView.code || this.isChecking;
  }

  goLive() {
    this.leaveReplay();
    [this.isPinned, this.standIn] = [false, null];
    this.outcomes.followNewest();
    this.outcomes.draw();
    this.showLive(false);
  }

  showLive(isChange) {
    const { language, drafts } = this.problem;
    if (language) {
      codeView.show(drafts[language].code, language, isChange && codeView.language === language);
      return this.caption("live", "Live", language);
    }
    // Work that was collected some other way has no draft, so the attempt that counts stands in.
    const event = eventsOf(this.problem).find((it) => it.counts);
    if (event && event.file !== this.standIn?.file) this.loadStandIn(event);
    const shown = event && this.standIn.shown;
    codeView.show(shown?.source ?? "", shown?.language);
    this.caption("", event?.file ?? "They have not opened this problem", shown?.language);
  }

  async loadStandIn(event) {
    const standIn = (this.standIn = { file: event.file });
    standIn.shown = await attempt(this.outcomes.fetch(event));
    if (!this.isClosed) this.show();
  }

  pin(title, { source, language }) {
    if (this.isClosed) return;
    this.isPinned = true;
    codeView.show(source, language);
    this.caption("", title, language);
  }

  async startReplay() {
    const problem = this.problem.id;
    const history = await attempt(get(...this.path, "problems", problem, "replay"));
    if (!history?.length || this.isClosed || this.problem.id !== problem) return;
    this.leaveReplay();
    this.replay = new Replay(byId("replay"), history, (code, language, event) => {
      codeView.show(code, language, true);
      this.caption("", "Replay", language);
      const attempt = eventsOf(this.problem).find((it) => event.kind === "submit" && it.file === event.file);
      if (event.kind === "run" || attempt) this.outcomes.choose(attempt?.key ?? `runs/${event.number}`);
    });
    this.caption("", "Replay", codeView.language);
    this.replay.play();
  }

  leaveReplay() {
    this.replay?.pause();
    this.replay = null;
    byId("replay").replaceChildren();
  }

  async check() {
    const work = { problem: this.problem.id, language: codeView.language, code: codeView.code };
    this.isChecking = byId("check").disabled = true;
    this.outcomes.showOther(() => spinner("Trying it on every case, and measuring its complexity…"));
    const shown = await post(["check"], work).catch((refusal) => refusal);
    this.isChecking = false;
    if (this.isClosed) return;
    byId("check").disabled = false;
    if (this.problem.id !== work.problem) return;
    if (shown instanceof Refusal) this.outcomes.showOther(() => html("p", { class: "callout warning" }, shown.message));
    else this.outcomes.showResult(shown);
  }

  showGuide() {
    const { guide, problem: { id, hints, is_open } } = this;
    const open = () => attempt(post(["terms"], { action: "open", problem: id, candidate: this.candidate }));
    const hint = (markup, at) => {
      const release = () => attempt(post([...this.path, "problems", id, "hints"], { number: at + 1 }));
      return html("div", { class: at < hints.length ? "step given" : "step" },
        html("div", { class: "row" }, html("b", {}, `Hint ${at + 1}`),
          at < hints.length && html("small", { class: "push" }, `released at ${timeOfDay(hints[at].at)}`),
          at === hints.length && button("Release", release, { class: "push", id: "release" })),
        prose(hints[at]?.html ?? markup));
    };
    redraw(byId("guide"), [this.candidate, id, guide, hints, is_open], () => guide && [
      !is_open && html("p", { class: "callout warning row" }, "They cannot see this problem yet.", button("Open it for them", open, { class: "push" })),
      guide.failure,
      guide.target && html("p", {}, html("b", {}, "Target: "), guide.target),
      guide.hints_html?.map(hint),
      guide.idea_html && [html("h3", {}, "The idea"), prose(guide.idea_html), html("h3", {}, "Follow-up questions"), prose(guide.follow_ups_html)],
      guide.idea_html === null && html("p", { class: "muted" }, "This problem has no guide.md, so there are no hints."),
    ]);
  }
}
