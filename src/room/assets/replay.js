// The replay of how a candidate's code was written. Each step is one event of their history, so pauses take no time.

// So much new text in one edit is marked even if no paste was reported.
const SUDDEN_TEXT = 200;
const STEPS_PER_SECOND = 10;

// What the timeline shows for an event, if anything.
function markOf(event, hints) {
  const mark = (kind, text) => ({ kind, text });
  if (event.kind === "run") return mark("run", `Run ${event.number}: ${event.verdict ?? "own input"}`);
  if (event.kind === "submit") return mark("submit", `Submitted ${event.file}`);
  if (event.kind === "hint") return mark("hint", `Hint ${hints.indexOf(event) + 1}`);
  if (event.source === "pasted") return mark("paste", `Paste; ${event.text.length} characters changed`);
  if (event.source === "summary") return mark("run", "Earlier edits are no longer kept");
  const growth = event.text.length - event.removed;
  return event.source === "typed" && growth >= SUDDEN_TEXT ? mark("paste", `${growth} characters at once`) : null;
}

class Replay {
  // `onStep` is given the code, its language, and the event that led to it.
  constructor(holder, history, onStep) {
    this.events = history.sort((a, b) => a.at - b.at);
    this.onStep = onStep;
    const hints = this.events.filter((event) => event.kind === "hint");
    this.marks = this.events.map((event) => markOf(event, hints));
    const last = this.events.length - 1;
    const input = () => this.pause() ?? this.seek(+this.slider.value);
    this.slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Place in the replay", input });
    this.toggle = button("Play", () => (this.timer ? this.pause() : this.play()), { id: "play" });
    this.speed = html("select", { "aria-label": "Speed" }, [1, 4, 16].map((speed) => html("option", { value: speed }, `${speed}×`)));
    this.caption = html("small", { id: "replay-caption" });
    const pins = this.marks.map((mark, at) => {
      if (!mark) return null;
      const pin = button("", () => this.pause() ?? this.seek(at), { class: `pin ${mark.kind}`, title: mark.text, "aria-label": mark.text });
      pin.style.left = `${(100 * at) / Math.max(1, last)}%`;
      return pin;
    });
    const legend = { run: "run", submit: "submission", hint: "hint", paste: "large paste" };
    const key = Object.entries(legend).map(([kind, text]) => html("small", {}, html("i", { class: `pin ${kind}` }), text));
    holder.replaceChildren(html("div", { class: "replay" },
      this.toggle, this.speed, html("div", { class: "track" }, html("div", { class: "pins" }, pins), this.slider),
      html("div", { class: "row legend" }, this.caption, html("span", { class: "row push" }, key))));
    this.rewind();
    this.seek(0);
  }

  rewind() {
    [this.place, this.texts, this.language] = [-1, new Map(), null];
  }

  // Edits count in bytes of UTF-8.
  apply({ language, start, removed, text }) {
    const [old, added] = [this.texts.get(language) ?? new Uint8Array(), new TextEncoder().encode(text)];
    const [before, after] = [old.subarray(0, start), old.subarray(start + removed)];
    const bytes = new Uint8Array(before.length + added.length + after.length);
    bytes.set(before);
    bytes.set(added, before.length);
    bytes.set(after, before.length + added.length);
    this.texts.set(language, bytes);
    this.language = language;
  }

  seek(place) {
    if (place < this.place) this.rewind();
    while (this.place < Math.min(place, this.events.length - 1)) {
      const event = this.events[++this.place];
      if (event.kind === "edit") this.apply(event);
    }
    const event = this.events[this.place];
    this.slider.value = this.place;
    const when = `${minutesAndSeconds(event.at - this.events[0].at)} after the start, at ${timeOfDay(event.at)}`;
    this.caption.textContent = [when, this.marks[this.place]?.text].filter(Boolean).join(" · ");
    this.onStep(new TextDecoder().decode(this.texts.get(this.language)), this.language, event);
  }

  play() {
    if (this.place === this.events.length - 1) this.seek(0);
    this.toggle.textContent = "Pause";
    this.timer = setInterval(() => {
      this.seek(this.place + +this.speed.value);
      if (this.place === this.events.length - 1) this.pause();
    }, 1000 / STEPS_PER_SECOND);
  }

  pause() {
    clearInterval(this.timer);
    [this.timer, this.toggle.textContent] = [null, "Play"];
  }
}
