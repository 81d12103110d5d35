// What a browser test may use inside a page.

const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const texts = (selector) => all(selector).filter((node) => node.checkVisibility()).map((node) => node.textContent);
const frame = () => new Promise(requestAnimationFrame);
const settled = () => frame().then(frame);

function type(selector, value) {
  Object.assign(one(selector), { value }).dispatchEvent(new Event("input", { bubbles: true }));
}

// Whether the window shows an element from edge to edge, with nothing on top of it.
function isInView(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const around = element.closest("g") ?? element;
  // The browser rounds the point to whole pixels.
  return [left + 2, right - 2].every((x) => around.contains(document.elementFromPoint(x, (top + bottom) / 2)));
}

// The matches of `pattern` under an element that do not stand on one line.
function broken(element, pattern) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    for (const match of walker.currentNode.data.matchAll(pattern)) {
      const range = new Range();
      range.setStart(walker.currentNode, match.index);
      range.setEnd(walker.currentNode, match.index + match[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(match[0]);
    }
  }
  return found;
}
