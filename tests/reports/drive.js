// What a browser test does to a page. `seen` collects its findings, and ends up as the whole body.

const all = (selector) => [...document.querySelectorAll(selector)];
const see = (selector) => seen.push(all(selector).map((node) => node.textContent));
const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

function type(selector, value) {
  Object.assign(all(selector)[0], { value }).dispatchEvent(new Event("input", { bubbles: true }));
}

function navigate(action) {
  return new Promise((resolve) => {
    addEventListener("hashchange", resolve, { once: true });
    action();
  });
}

async function drive(steps) {
  await steps().catch((error) => seen.push(String(error)));
  document.body.textContent = JSON.stringify(seen);
}
