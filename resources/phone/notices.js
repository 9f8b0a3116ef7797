// Draws what waits, what became of it, and the reveal.

import { button, closeButton, face, icon } from "./components.js";
import { act } from "./connection.js";
import { cardOf, store } from "./store.js";
import { h } from "./vendor/preact.js";

/** @import { Entry, Notice } from "./parts.js" */

/** @type {Record<string, [words: string, tone: string]>} */
const STATUSES = {
  asks: ["It would take all that you have", "danger"],
  waiting: ["Waiting for the FM", "warn"],
  sealed: ["Your bid is sealed", "warn"],
  ally: ["You are asked to join in", "warn"],
  done: ["Done", "accent"],
  accepted: ["The FM accepted it", "accent"],
  changed: ["The FM changed it", "link"],
  declined: ["The FM declined it", "danger"],
  "called off": ["It was called off", "danger"],
  dropped: ["It can no longer be made", "danger"],
  withdrawn: ["You took it back", "muted"],
  undone: ["The FM undid it", "link"],
  amended: ["The FM changed it afterwards", "link"],
  redone: ["The FM redid it", "link"],
};

/** @param {string} key */
const dismiss = (key) => act({ do: "dismiss", key });

/** Lists what the player has to read, the most pressing first. */
export const notices = () => (store.parts.notice ? [store.parts.notice, ...(store.parts.earlier ?? [])] : []);

/** @param {Entry} entry */
export const toneOf = (entry) => (entry.won === null ? "" : entry.won ? "accent" : "danger");

/** @param {Entry} entry */
export function receipts(entry) {
  return entry.lines.map((line) =>
    h("p", { class: "receipt" }, h("span", null, line.text), " ", h("small", null, `${line.before} to ${line.after}`)),
  );
}

/**
 * Draws a notice. How the player's own bid came out counts for more than that it was made.
 * @param {Notice} notice
 * @param {boolean} dated whether to say when it was
 */
export function noticeContent(notice, dated = false) {
  const { key, status, heading, lines, entries } = notice;
  const [words, tone] = STATUSES[status];
  const decided = entries.find((entry) => entry.won !== null);
  const isMade = ["done", "accepted", "changed"].includes(status);
  const text = h(
    "div",
    { class: "grow told", role: "status" },
    !(decided && isMade && status !== "changed") && h("b", { class: `line ${tone}` }, words),
    decided && h("b", { class: `line ${toneOf(decided)}` }, decided.heading),
    !(isMade && lines.length) && h("p", null, heading),
    entries.map(receipts),
    lines.length > 0 && h(status === "asks" ? "p" : "small", { class: "line" }, lines.join(" ")),
    dated && notice.when && h("small", { class: "line" }, notice.when),
  );
  if (status === "asks") {
    const answer = (/** @type {boolean} */ pays) => () => act({ do: "answer", key, pays });
    const answers = [button("Do not pay", answer(false)), button("Pay it", answer(true))];
    return h("div", { key, class: "grow question" }, text, h("div", { class: "buttons" }, answers));
  }
  const control =
    status === "waiting"
      ? button("Take back", () => act({ do: "withdraw", key }))
      : status === "sealed"
        ? icon("lock")
        : status !== "ally" && closeButton("Dismiss", () => dismiss(key));
  return h("div", { key, class: "grow row" }, text, control);
}

/** @param {Notice} notice */
export function noticeBar(notice) {
  return h("section", { class: "notice row", "aria-label": "Your request" }, noticeContent(notice));
}

/** @param {import("./parts.js").Reveal} reveal */
export function revealScreen(reveal) {
  const own = reveal.sides.find((side) => store.parts.sheets?.some((sheet) => sheet.card === side.card));
  const result = notices().find((notice) => notice.key === reveal.key);
  const sides = reveal.sides.map((side) => {
    const card = cardOf(side.card);
    return h(
      "div",
      { class: `box side ${side.won ? "won" : ""}` },
      card && face(card),
      h("span", { class: side.amount > 999 ? "large" : "huge" }, side.amount),
      h("span", null, card?.name),
      h("small", null, side.won ? "wins" : "loses"),
    );
  });
  return [
    h(
      "main",
      { class: "reveal", key: `reveal ${reveal.key}`, tabIndex: 0 },
      h("h2", null, "The reveal"),
      h("div", { class: "sides" }, sides),
      h(
        "div",
        { class: "verdict", role: "status" },
        own && h("p", { class: `large ${own.won ? "accent" : "danger"}` }, own.won ? "You win" : "You lose"),
        result?.status === "changed" && h("p", { class: "link" }, STATUSES.changed[0]),
        result?.entries.some((entry) => entry.lines.length) && h("div", { class: "box" }, result.entries.map(receipts)),
        reveal.lines.map((line) => h("p", null, line)),
      ),
    ),
    h(
      "footer",
      { class: "buttons", key: `read ${reveal.key}` },
      button("Carry on", () => dismiss(reveal.key), { class: "primary" }),
    ),
  ];
}
