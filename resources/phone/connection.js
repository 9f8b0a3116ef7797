// Connects to the app: one held poll for news, and requests out. It mends itself, since phones sleep and lines drop.
// The key is after the # of the address, which no browser sends, and travels in a header.

import { keep, kept, say, store, update } from "./store.js";

const SILENCE = 12000; // the app answers a poll within 5 seconds
const RETRY = 1500;
const PATIENCE = 120000; // for which a request is tried again

export function token() {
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

const key = /^#[\w-]+$/.test(location.hash) ? location.hash.slice(1) : "";
const authorization = `Bearer ${key}.${nameOfThisPhone()}`;
const tab = token();
let polling = new AbortController();
let timer = 0;
let pageVersion = "";
// A chat app may run the page of a pasted link for its preview, so such a link takes its seat only at a tap.
let awaitsTap = key.startsWith("seat-") && !kept("tapped");

/**
 * Makes one request. It throws unless the app itself answered, since a proxy's errors say nothing of the seat.
 * @param {string} route
 * @param {RequestInit} how
 */
async function ask(route, how) {
  const answer = await fetch(route, { ...how, headers: { ...how.headers, Authorization: authorization } });
  if (!answer.headers.has("Covenant-Answer")) throw new Error(`A proxy's ${answer.status}`);
  return answer;
}

function disconnect() {
  clearTimeout(timer);
  polling.abort();
}

/** @param {import("./parts.js").ConnectionState} connection */
function retry(connection) {
  disconnect();
  update({ connection });
  timer = setTimeout(connect, RETRY);
}

function onLost() {
  retry(store.connection === "off" ? "off" : "lost");
}

/** Restarts the timer that notices a silent poll, since one may die without an error. */
function restartTimeout() {
  clearTimeout(timer);
  timer = setTimeout(onLost, SILENCE);
}

/** @param {import("./parts.js").ConnectionState} connection */
function end(connection) {
  if (connection === "off") return retry(connection);
  disconnect();
  // A link for joining lasts one sitting, and the seat that it led to lasts longer.
  if (connection === "unknown" && kept("seat")) return location.replace(kept("seat"));
  update({ connection, parts: {} });
}

/**
 * Waits for the answer that follows the one with this number.
 * @type {(after: number, signal: AbortSignal) => Promise<import("./parts.js").News>}
 */
async function poll(after, signal) {
  restartTimeout();
  const answer = await ask("poll", { method: "POST", headers: { "Covenant-Poll": `${tab} ${after}` }, signal });
  if (answer.status === 404) return { end: pageVersion ? "gone" : "unknown" };
  if (!answer.ok || !answer.body) throw new Error("The app is busy.");
  const [reader, decoder] = [answer.body.getReader(), new TextDecoder()];
  let text = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (!signal.aborted) restartTimeout(); // a slow line is not a dead one
    text += decoder.decode(piece.value, { stream: true });
  }
  return JSON.parse(text);
}

/** @param {import("./parts.js").News} news */
function take({ whole, changed }) {
  const all = Object.entries(whole ?? { ...store.parts, ...changed });
  const parts = /** @type {import("./parts.js").Parts} */ (Object.fromEntries(all.filter(([, part]) => part !== null)));
  pageVersion ||= parts.hello?.pageVersion ?? "";
  if (parts.hello?.pageVersion !== pageVersion) return location.reload();
  if (parts.lobby) store.cameFrom = location.hash;
  if (parts.lobby?.enter) {
    keep("tapped", true, parts.lobby.enter);
    keep("seat", parts.lobby.enter);
    return location.replace(parts.lobby.enter);
  }
  update({ parts, connection: "live" });
}

/** Polls until the connection is lost or ended. It begins with no answer's number, and so gets the whole view. */
export function connect() {
  disconnect();
  if (awaitsTap) return update({ connection: "invited" });
  const { signal } = (polling = new AbortController());
  /** @param {number} after */
  const next = (after) =>
    poll(after, signal).then(
      (news) => {
        if (signal.aborted) return;
        if (news.end) return end(news.end);
        next(news.number ?? after); // before drawing, which takes a while
        if (news.number) take(news);
      },
      () => signal.aborted || onLost(),
    );
  next(0);
}

export function takeSeat() {
  awaitsTap = false;
  keep("tapped", true);
  update({ connection: "connecting" });
  connect();
}

// A hidden tab gives its connection back, unless it has to chime, and a woken one trusts nothing that it had.
document.addEventListener("visibilitychange", () => (document.hidden ? store.chimes || disconnect() : connect()));
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("online", () => store.connection === "lost" && connect());
addEventListener("hashchange", () => location.reload());

/**
 * Makes a request that does no harm if it is repeated, again and again until the app's whole answer has come.
 * @param {string} route
 * @param {RequestInit} how
 * @param {number} longest the milliseconds that one try may take
 * @returns {Promise<Response | string>} the answer, or why there is none, for the player to read
 */
export async function request(route, how = {}, longest = 60000) {
  const began = Date.now();
  for (let tries = 1; ; tries++) {
    const timeout = new AbortController();
    const waiting = setTimeout(() => timeout.abort(), longest);
    try {
      const answer = await ask(route, { ...how, signal: timeout.signal });
      if (answer.ok) return new Response(await answer.arrayBuffer(), { headers: answer.headers });
      if (answer.status !== 408) return await answer.text(); // which says that the request was cut short
    } catch (error) {
      if (error instanceof Error && error.message === "A proxy's 413") return "That is too big for the FM's proxy.";
    } finally {
      clearTimeout(waiting);
    }
    const isHopeless = !["live", "lost"].includes(store.connection) || Date.now() - began > PATIENCE;
    if (tries >= 4 && isHopeless) return "The app did not answer. Look whether it counted before you try again.";
    await new Promise((resume) => setTimeout(resume, 500));
  }
}

/**
 * Posts a message, and gives the refusal, if any.
 * @type {(body: string, route?: string) => Promise<string | null>}
 */
export async function post(body, route = "act") {
  const answer = await request(route, { method: "POST", headers: { "Content-Type": "application/json" }, body }, 6000);
  return typeof answer === "string" ? answer : (await answer.json()).refused;
}

let queue = Promise.resolve(true);
let unanswered = "";

/**
 * Sends a request after all earlier ones. A retry keeps its id, and a repeat of one that is still on its way is
 * dropped, so each counts once.
 * @param {{ do: string } & Record<string, unknown>} message
 * @returns {Promise<boolean>} whether it was done
 */
export function act(message) {
  const text = JSON.stringify(message);
  if (text === unanswered) return queue;
  unanswered = text;
  const run = store.parts.hello?.run ?? "";
  queue = queue.then(async () => {
    const refused = await post(JSON.stringify({ ...message, id: token(), run }));
    if (store.sending.length === 1) unanswered = "";
    update({ sending: store.sending.slice(1) });
    if (refused) say(refused);
    return !refused;
  });
  update({ sending: [...store.sending, message.do] });
  return queue;
}

/** Sends a request at once, and leaves no sign of that on the page. @param {{ do: string }} message */
export async function actUnseen(message) {
  const refused = await post(JSON.stringify({ ...message, id: token(), run: "" }));
  if (refused) say(refused);
}
