// Chooses the screen, and frames it.

import { button, face } from "./bits.js";
import { act, connect } from "./line.js";
import { lobbyScreen, plainScreen } from "./lobby.js";
import { mapScreen } from "./map.js";
import { noticeBar, revealScreen } from "./news.js";
import { logScreen, offersPanel, partyScreen, tap } from "./party.js";
import { pingWords } from "./ping.js";
import { sheetScreen, spendingDrawer } from "./sheet.js";
import { slipScreen } from "./slip.js";
import { cardOf, sheetInHand, store, update } from "./store.js";
import { h, render } from "./vendor/preact.js";

const TABS = ["Sheet", "Map", "Party", "Log"];
/** @type {Record<string, string>} */
const TROUBLES = { lost: "Not connected. Trying again…", off: "Phones are off. Waiting for the FM…" };

/** @param {string} tab */
function goTo(tab) {
  if (store.parts.tapped) tap(null);
  update({ tab });
}

function header() {
  const sheet = sheetInHand();
  const card = sheet && cardOf(sheet.card);
  if (!card) return h("header", null, h("h1", null, store.parts.table?.title));
  return h(
    "header",
    null,
    face(card),
    h("div", { class: "grow" }, h("h1", null, card.name), h("small", { class: "line" }, card.about)),
    h(
      "div",
      { class: "free" },
      h("span", { class: "large" }, sheet.free),
      " ",
      h("small", { class: "line" }, `free of ${card.most}`),
    ),
  );
}

function turnBar() {
  const { clock, sheets = [] } = store.parts;
  const mine = sheets.some((sheet) => cardOf(sheet.card)?.active);
  const turn = mine ? "Your turn" : clock?.turn && `${clock.turn}'s turn`;
  const text = clock?.round ? [turn, `round ${clock.round}`].filter(Boolean).join(" · ") : clock?.period;
  const hands = sheets.map(({ card }) => {
    const chosen = card === sheetInHand()?.card;
    const take = () => {
      if (store.parts.tapped) tap(null);
      update({ playing: card });
    };
    return button(cardOf(card)?.name, take, { class: `chip ${chosen ? "chosen" : ""}`, "aria-pressed": chosen });
  });
  return h(
    "section",
    { class: `turn ${mine ? "mine" : ""}`, "aria-label": "The turn" },
    h("p", { role: "status" }, text),
    hands.length > 1 && h("div", { class: "chips" }, hands),
  );
}

function tabContent() {
  const sheet = sheetInHand();
  const card = sheet && cardOf(sheet.card);
  if (store.tab === "Map") return mapScreen();
  if (store.tab === "Party") return partyScreen();
  if (store.tab === "Log") return logScreen();
  return card ? sheetScreen(sheet, card) : h("p", { class: "muted empty" }, "Your character is out of sight just now.");
}

function tableScreen() {
  const { notice, tapped, map } = store.parts;
  const [sheet, { tab }] = [sheetInHand(), store];
  const starts = sheet &&
    tab === "Sheet" &&
    !tapped &&
    !notice && [
      button("Choose a target", () => goTo(map ? "Map" : "Party"), { class: "primary" }),
      button("Other bid", () => act({ do: "general", actor: sheet.card })),
    ];
  const tabs = TABS.map((name) =>
    button(name, () => goTo(name), { "aria-current": name === tab ? "page" : undefined }),
  );
  return [
    header(),
    turnBar(),
    h("main", { key: tab, class: tab === "Map" ? "whole" : "", tabIndex: tab === "Map" ? undefined : 0 }, tabContent()),
    tapped ? offersPanel(tapped) : notice && noticeBar(notice),
    starts && h("section", { class: "starts buttons", "aria-label": "Make a bid" }, starts),
    h("nav", null, tabs),
    sheet && spendingDrawer(sheet),
  ];
}

function screen() {
  const { parts, line } = store;
  if (line === "gone") {
    return plainScreen(
      "This phone has no seat",
      h("p", null, "The FM has removed it, or moved it to another phone. Scan the code to join again."),
    );
  }
  if (line === "elsewhere")
    return plainScreen("Open in another tab", button("Use this one", connect, { class: "primary" }));
  if (parts.lobby) return lobbyScreen(parts.lobby);
  if (!parts.table) return plainScreen("Covenant", h("p", null, "Connecting to the table…"));
  if (parts.reveal) return revealScreen(parts.reveal);
  return parts.slip ? slipScreen(parts.slip) : tableScreen();
}

let calling = "";

/** A prompt or a turn makes itself felt, where a phone allows that. */
function buzz() {
  const { slip, sheets = [], clock } = store.parts;
  const call = slip?.prompt
    ? slip.key
    : sheets.some((sheet) => cardOf(sheet.card)?.active)
      ? `turn ${clock?.round}`
      : "";
  if (call && call !== calling && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  calling = call;
}

const SETTLING = 400;
let shown = "";
let settling = 0;

/** A tap that was meant for the last screen must not send a bid from this one. */
function settle() {
  const { slip, reveal } = store.parts;
  const key = reveal?.key ?? slip?.key ?? "";
  if (key === shown) return;
  shown = key;
  page.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => page.classList.remove("settling"), SETTLING);
}

const page = /** @type {HTMLElement} */ (document.getElementById("page"));

store.draw = () => {
  const trouble = TROUBLES[store.line];
  const alerts = h(
    "aside",
    { "aria-label": "Messages", "aria-live": "assertive" },
    trouble && h("p", { class: "trouble" }, trouble),
    store.said ? h("p", { class: "said" }, store.said) : pingWords(),
  );
  render([alerts, screen()], page);
  settle();
  buzz();
};
store.draw();
connect();
