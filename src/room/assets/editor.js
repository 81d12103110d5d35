// Code with colours and line numbers. To edit it, a textarea with invisible text lies exactly on top, so that
// the caret, selection, undo, input methods and screen readers are the browser's own.

class CodeView {
  constructor(holder) {
    this.holder = holder;
    this.numbers = html("pre", { class: "numbers", "aria-hidden": true });
    this.lines = html("pre", { class: "lines" });
    this.sheet = html("div", { class: "sheet" }, this.lines);
    // Each line that is drawn, as its tokens in JSON.
    this.drawn = [];
    holder.append(this.numbers, this.sheet);
  }

  // Draws `code`, and returns the last line that has changed, if any has.
  paint(code, language) {
    const lines = [[]];
    for (const [text, kind] of tokens(code, language)) {
      text.split("\n").forEach((part, index) => {
        if (index > 0) lines.push([]);
        if (part) lines.at(-1).push([part, kind]);
      });
    }
    const [old, keys] = [this.drawn, lines.map((line) => JSON.stringify(line))];
    const shorter = Math.min(old.length, keys.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === keys[start]) start++;
    while (start + end < shorter && old.at(-1 - end) === keys.at(-1 - end)) end++;
    const nodes = [...this.lines.children];
    for (const node of nodes.slice(start, old.length - end)) node.remove();
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(start, lines.length - end)) {
      fresh.append(html("div", {}, line.map(([text, kind]) => (kind ? html("span", { class: kind }, text) : text))));
    }
    const changed = fresh.lastChild;
    this.lines.insertBefore(fresh, nodes[old.length - end] ?? null);
    if (old.length !== keys.length) this.numbers.textContent = keys.map((_, at) => at + 1).join("\n");
    this.drawn = keys;
    return changed;
  }

  // Draws somebody else's code. With `isChange` it marks the line that they are on, and keeps that in view.
  show(code, language, isChange) {
    [this.code, this.language] = [code, language];
    const changed = this.paint(code, language);
    if (!changed) return;
    this.lines.querySelector(".changed")?.classList.remove("changed");
    if (!isChange) return this.holder.scrollTo(0, 0);
    changed.classList.add("changed");
    const { scrollTop, clientHeight } = this.holder;
    const isInView = changed.offsetTop >= scrollTop && changed.offsetTop + changed.offsetHeight <= scrollTop + clientHeight;
    if (!isInView) this.holder.scrollTop = changed.offsetTop - clientHeight / 2;
  }
}
