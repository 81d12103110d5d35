// Talking to the room. Every path lies below the page's own address, which holds the secret.

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const below = (path) => [location.pathname, ...path.map(encodeURIComponent)].join("/");

// `status` is 0 if the room was not reached.
class Refusal extends Error {
  constructor(status, message) {
    super(message[0].toUpperCase() + message.slice(1));
    this.status = status;
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const NO_ENTRY = "This link no longer opens the room. Ask the interviewer for a new one.";

async function request(path, options) {
  const response = await fetch(below(path), options).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  if (body?.error) throw new Refusal(response.status, body.error);
  throw response?.status === 404 ? new Refusal(401, NO_ENTRY) : new Refusal(0, "the room cannot be reached");
}

const get = (...path) => request(path);

function post(path, body = {}, options = {}) {
  // Half of a surrogate pair has no place in JSON text.
  const wellFormed = (_, value) => (typeof value === "string" ? (value.toWellFormed?.() ?? value) : value);
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body, wellFormed), ...options });
}

// How far the room's clock is ahead of this computer's.
let clockOffset = 0;
const roomTime = () => Date.now() + clockOffset;

// Gives `show` each new state at `path`, at most once in `pause` ms, until the function that it returns is called.
// A browser keeps only six connections to one server, so a tab that is out of sight gives its own up.
function follow(path, pause, show) {
  const stopped = new AbortController();
  let current;
  const onVisibility = () => current?.abort();
  document.addEventListener("visibilitychange", onVisibility, { signal: stopped.signal });
  (async () => {
    let version = 0;
    while (!stopped.signal.aborted) {
      if (document.hidden && version !== 0) {
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
        continue;
      }
      current = new AbortController();
      // A connection that has died silently never answers, and the room always does within 20 s.
      const watchdog = setTimeout(onVisibility, 35000);
      const state = await request([...path, version], { signal: current.signal }).catch((refusal) => refusal);
      clearTimeout(watchdog);
      if (current.signal.aborted) continue;
      if (state instanceof Refusal) {
        banner("connection", state.mayPass ? `${state.message}. Trying again…` : state.message, "warning");
        version = 0;
        await sleep(state.mayPass ? 1000 : 5000);
        continue;
      }
      banner("connection");
      [version, clockOffset] = [state.version, state.now - Date.now()];
      show(state);
      await sleep(pause);
    }
  })();
  return () => {
    stopped.abort();
    current?.abort();
  };
}

// The browser's storage, which may be full or switched off. The page then works without it.
const storage = {
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`deskjudge/${key}`));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      if (value === null) localStorage.removeItem(`deskjudge/${key}`);
      else localStorage.setItem(`deskjudge/${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
