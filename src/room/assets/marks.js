// A candidate's marks and notes. Each change goes into session.toml, together with the value that it replaces,
// so that an edit by hand or by another interviewer is never overwritten unasked.

const NOTE_PAUSE = 600;
// The notes that have text which the room does not.
const unsavedNotes = new Set();

class Note {
  constructor(candidate, field, label, remark) {
    Object.assign(this, { candidate, field, was: "", stored: "" });
    const input = () => {
      unsavedNotes.add(this);
      this.status.replaceChildren("Saving…");
      this.saveSoon(NOTE_PAUSE);
    };
    this.area = html("textarea", { id: field, rows: 5, input, blur: () => this.save() });
    this.status = html("small", { class: "row", role: "status" }, remark);
    this.node = html("div", { class: "note" }, html("h3", {}, html("label", { for: field }, label)), this.area, this.status);
  }

  receive(stored = "") {
    this.stored = stored;
    const isInUse = unsavedNotes.has(this) || document.activeElement === this.area;
    if (!isInUse && stored !== this.was) [this.area.value, this.was] = [stored, stored];
  }

  saveSoon(pause) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), pause);
  }

  async save() {
    if (!unsavedNotes.has(this) || this.isSaving || this.isContested) return;
    const { candidate, field, was, area: { value } } = this;
    this.isSaving = true;
    const reply = await post(["assess"], { candidate, field, value, was }).catch((refusal) => refusal);
    this.isSaving = false;
    if (reply instanceof Refusal) return this.onRefusal(reply);
    this.was = value;
    if (this.area.value !== value) return this.saveSoon(NOTE_PAUSE);
    unsavedNotes.delete(this);
    this.status.replaceChildren("Saved in session.toml");
  }

  onRefusal({ status, message }) {
    const problem = html("span", { class: "unsaved" }, status === 409 ? `${message}.` : `Not saved. ${message}`);
    if (status !== 409) {
      this.status.replaceChildren(problem);
      return this.saveSoon(3000);
    }
    const settle = (value) => {
      [this.isContested, this.was, this.area.value] = [false, this.stored, value];
      this.save();
    };
    this.isContested = true;
    this.status.replaceChildren(problem,
      button("Keep both", () => settle(`${this.stored.trimEnd()}\n\n${this.area.value}`.trimStart())),
      button("Keep only mine", () => settle(this.area.value)));
  }
}

class Marks {
  constructor(holder, candidate) {
    this.candidate = candidate;
    this.rubric = html("div");
    // A note that could not be saved waits for its candidate to be opened again.
    const note = (field, ...words) =>
      [...unsavedNotes].find((it) => it.candidate === candidate && it.field === field) ?? new Note(candidate, field, ...words);
    this.notes = [
      note("private_notes", "Private notes", "For you alone."),
      note("notes", "Feedback", "Goes on their feedback page."),
    ];
    const form = html("form", { class: "row", id: "add-criterion" },
      html("input", { name: "criterion", required: "", maxlength: 80, placeholder: "Such as clarity", "aria-label": "A new criterion" }),
      html("input", { name: "most", type: "number", required: "", min: 1, max: 1000, value: 4, "aria-label": "Its highest mark" }),
      html("button", {}, "Add"));
    onSubmit(form, ["rubric"], ({ criterion, most }) => ({ name: criterion.value, max: +most.value }));
    const adding = html("details", {}, html("summary", {}, "Add a criterion to the rubric"), form);
    holder.replaceChildren(this.rubric, adding, ...this.notes.map((it) => it.node));
  }

  update(rubric, record) {
    const marks = record.marks ?? {};
    const markOf = ({ name }) => (Object.hasOwn(marks, name) ? marks[name] : null);
    redraw(this.rubric, [rubric, marks], () => rubric.map((criterion) => this.criterion(criterion, markOf(criterion))));
    for (const note of this.notes) note.receive(record[note.field]);
  }

  // A short scale of whole marks is a row of buttons, of which the pressed one takes the mark back.
  criterion({ name, max, description }, was) {
    const give = (value) => attempt(post(["assess"], { field: "mark", candidate: this.candidate, criterion: name, value, was }));
    const isShort = Number.isInteger(max) && max <= 10 && Number.isInteger(was ?? 0);
    const step = (_, mark) => button(`${mark}`, () => give(mark === was ? null : mark), { "aria-pressed": mark === was });
    const change = ({ target }) => give(target.value === "" ? null : +target.value);
    const scale = isShort
      ? html("span", { class: "scale", role: "group", "aria-label": name }, Array.from({ length: max + 1 }, step))
      : html("span", {}, html("input", { type: "number", min: 0, max, step: "any", value: was ?? "", "aria-label": name, change }), ` of ${max}`);
    return html("div", { class: "criterion" }, html("span", {}, html("b", {}, name), description && html("small", {}, description)), scale);
  }
}
