// The line to the app: one stream in, and requests out. It mends itself, since phones sleep and Wi-Fi drops.

import { say, store, update } from "./store.js";

const SILENCE = 12000; // the app speaks every 5 seconds
const RETRY = 1500;
const TRIES = 4;
const DOUBLE_TAP = 400;

function token() {
  // An insecure origin has no randomUUID.
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function nameOfThisPhone() {
  const name = token();
  try {
    if (!/^[0-9a-f]{32}$/.test(localStorage.getItem("phone") ?? "")) localStorage.setItem("phone", name);
    return localStorage.getItem("phone") ?? name;
  } catch {
    return name; // storage is blocked
  }
}

const query = `?phone=${nameOfThisPhone()}`;
/** @type {EventSource | undefined} */
let stream;
let timer = 0;
let edition = "";

function hangUp() {
  clearTimeout(timer);
  stream?.close();
}

/** A stream may die without a word. */
function expectMore() {
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE);
}

/** @param {import("./parts.js").Line} line */
function retry(line) {
  hangUp();
  update({ line });
  timer = setTimeout(connect, RETRY);
}

async function lose() {
  retry(store.line === "off" ? "off" : "lost");
  // A stream never says why it was refused.
  const answer = await fetch(".", { method: "HEAD" }).catch(() => undefined);
  if (answer?.status === 404) end("gone");
}

/** @param {import("./parts.js").Line} line */
function end(line) {
  if (line === "off") return retry(line);
  hangUp();
  update({ line, parts: {} });
}

export function connect() {
  hangUp();
  let first = true;
  stream = new EventSource(`events${query}`);
  stream.addEventListener("parts", (event) => {
    const all = Object.entries({ ...(first ? {} : store.parts), ...JSON.parse(event.data) });
    /** @type {import("./parts.js").Parts} */
    const parts = Object.fromEntries(all.filter(([, part]) => part !== null));
    first = false;
    edition ||= parts.hello?.edition ?? "";
    if (parts.hello?.edition !== edition) return location.reload();
    if (parts.lobby?.enter) return location.replace(parts.lobby.enter);
    expectMore();
    update({ parts, line: "live" });
  });
  stream.addEventListener("beat", expectMore);
  stream.addEventListener("end", (event) => end(JSON.parse(event.data)));
  stream.addEventListener("error", lose);
  expectMore();
}

// A hidden tab gives its connection back, and a woken one trusts nothing that it had.
document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("online", () => store.line === "lost" && connect());

/**
 * @param {string} body
 * @returns {Promise<string | null>} the refusal
 */
async function post(body) {
  for (let tries = 0; tries < TRIES; tries++) {
    const patience = new AbortController();
    const waiting = setTimeout(() => patience.abort(), 4000);
    try {
      const headers = { "Content-Type": "application/json" };
      const answer = await fetch(`act${query}`, { method: "POST", headers, body, signal: patience.signal });
      return answer.ok ? (await answer.json()).refused : await answer.text();
    } catch {
      await new Promise((resume) => setTimeout(resume, 500));
    } finally {
      clearTimeout(waiting);
    }
  }
  return "The app did not answer. Look whether it counted before you try again.";
}

let queue = Promise.resolve(true);
let last = { text: "", until: 0 };

/**
 * Requests go one at a time, in order. A retry keeps its id and a double tap is dropped, so each counts once.
 * @param {{ do: string } & Record<string, unknown>} message
 * @returns {Promise<boolean>} whether it was done
 */
export function act(message) {
  const text = JSON.stringify(message);
  if (text === last.text && performance.now() < last.until) return queue;
  const mine = (last = { text, until: Infinity });
  const [made, run] = [performance.now(), store.parts.hello?.run ?? ""];
  queue = queue.then(async () => {
    const refused = await post(JSON.stringify({ ...message, id: token(), run }));
    mine.until = made + DOUBLE_TAP;
    if (refused) say(refused);
    return !refused;
  });
  return queue;
}
