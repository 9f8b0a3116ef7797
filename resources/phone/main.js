// Chooses the screen, and frames it.

import { chimeButton, followAlerts } from "./alerts.js";
import { centreOn } from "./camera.js";
import { button, face, sendingMark } from "./components.js";
import { act, connect, takeSeat } from "./connection.js";
import { followDraft } from "./draft_fields.js";
import { bidInFront, followParts, leaveFront, revealInFront, waitingBar } from "./front.js";
import { handoutBar, handoutInFront, handoutScreen, hasNewHandouts } from "./handouts.js";
import {
  followJournals,
  journalScreen,
  newsBar,
  paneBar,
  setbackBar,
  showsReceipts,
  unreadInJournal,
} from "./journal.js";
import { BESIDE, beside, followWidth, mapOrStage } from "./laptop.js";
import { lobbyScreen, plainScreen } from "./lobby.js";
import { draftBar, followProposal, isMaking, makingScreen, ownSheet } from "./making.js";
import { aimCamera, pingedSpot } from "./map.js";
import { revealScreen } from "./notices.js";
import { followNotes } from "./own_notes.js";
import { logScreen, offersPanel, partyScreen, tap } from "./party.js";
import { pingWords } from "./ping.js";
import { sheetScreen, spendingDrawer } from "./sheet.js";
import { amountText, openBidScreen } from "./open_bid.js";
import { isPingedOnStage, tracksBar } from "./stage.js";
import { cardOf, currentSheet, store, update } from "./store.js";
import { guarded } from "./taps.js";
import { h, render } from "./vendor/preact.js";
import { fitViewport, notePlace, restorePlace } from "./viewport.js";
import { pauseNotice, xCardButton } from "./x_card.js";

const TABS = ["Sheet", "Map", "Party", "Journal", "Log"];
/** @type {Record<string, string>} */
const CONNECTION_WARNINGS = { lost: "Not connected. Trying again…", off: "Phones are off. Waiting for the FM…" };

/** @param {string} tab */
function goTo(tab) {
  if (store.parts.tapped) tap(null);
  leaveFront({ tab });
}

function showPing() {
  if (!store.wide || handoutInFront()) goTo("Map");
  const at = pingedSpot();
  if (at) centreOn(at);
  update();
}

function header() {
  const sheet = currentSheet();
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

/** Says whether the turn is the player's, and words whose it is. */
function theTurn() {
  const { clock, restOfTurn, sheets = [] } = store.parts;
  const mine = restOfTurn?.mine ?? sheets.some((sheet) => cardOf(sheet.card)?.active);
  const turn = mine ? "Your turn" : (restOfTurn?.turn ?? clock?.turn);
  return { mine, text: clock?.round ? [turn, `round\u00a0${clock.round}`].filter(Boolean).join(" · ") : clock?.period };
}

function turnBar() {
  const { sheets = [] } = store.parts;
  const { mine, text } = theTurn();
  const wait = store.parts.waits?.[0];
  const words = wait ? [mine && "Your turn", wait.whom, wait.what] : [text];
  const ending =
    mine && !wait && !store.front && button("End my turn", () => act({ do: "endTurn" }), { class: "chip" });
  const cardButtons = sheets.map(({ card }) => {
    const chosen = card === currentSheet()?.card;
    const take = () => {
      if (store.parts.tapped) tap(null);
      update({ playing: card });
    };
    return button(cardOf(card)?.name, take, { class: `chip ${chosen ? "chosen" : ""}`, "aria-pressed": chosen });
  });
  return h(
    "section",
    { class: `turn ${mine ? "mine" : ""}`, "aria-label": "The turn" },
    h(
      "div",
      { class: "row" },
      h("p", { role: "status", class: `grow ${wait ? "warn" : ""}` }, words.filter(Boolean).join(" · ")),
      ending,
    ),
    cardButtons.length > 1 && h("div", { class: "chips" }, cardButtons),
  );
}

function tabContent() {
  const sheet = currentSheet();
  const card = sheet && cardOf(sheet.card);
  if (store.tab === "Map") return mapOrStage();
  if (store.tab === "Party") return partyScreen();
  if (store.tab === "Journal") return journalScreen();
  if (store.tab === "Log") return logScreen();
  if (!card) return h("p", { class: "muted empty" }, "Your character is out of sight just now.");
  return [
    sheetScreen(sheet, card),
    sheet === store.parts.sheets?.[0] && !store.sought && [ownSheet(), !store.wide && chimeButton()],
  ];
}

function tabBar() {
  const tabs = TABS.filter((name) => !(store.wide && BESIDE.includes(name))).map((name) =>
    button(name === "Map" && store.parts.stage ? "Stage" : name, () => goTo(name), {
      "aria-current": name === store.tab && !store.front ? "page" : undefined,
      class: name === "Journal" && name !== store.tab && (unreadInJournal() || hasNewHandouts()) ? "unread" : "",
    }),
  );
  return h("nav", { key: "tabs" }, tabs, store.wide && chimeButton());
}

function tableScreen() {
  const { notice, tapped, openBid } = store.parts;
  const [sheet, { tab }] = [currentSheet(), store];
  const starts = sheet &&
    tab === "Sheet" &&
    !tapped &&
    notice?.status !== "asks" &&
    !openBid && [
      !store.wide && button("Choose a target", () => goTo("Map"), { class: "primary" }),
      button("Other bid", () => act({ do: "general", actor: sheet.card })),
    ];
  const place = tab === "Journal" ? store.pane : tab;
  const look =
    tab === "Map" ? { class: "whole" } : { tabIndex: 0, "data-place": `${place} ${sheet && cardOf(sheet.card)?.name}` };
  return [
    header(),
    turnBar(),
    tab === "Journal" ? paneBar() : !store.wide && tracksBar(),
    // The notes are the seat's, and their field must outlast a change of card.
    h("main", { key: place === "My notes" ? place : `${place} ${sheet?.card}`, ...look }, tabContent()),
    !showsReceipts() && setbackBar(), // above the offers, so that they stay under the thumb
    tapped && !store.wide && offersPanel(tapped),
    !showsReceipts() && (!tapped || notice?.status === "asks") && newsBar(),
    !tapped && handoutBar(),
    !tapped && draftBar(),
    starts && h("section", { class: "starts buttons", "aria-label": "Make a bid" }, starts),
    waitingBar(amountText),
    sheet && spendingDrawer(sheet),
  ];
}

function screen() {
  const { parts, connection } = store;
  if (connection === "gone") {
    return plainScreen(
      "This phone has no seat",
      h("p", null, "The FM has removed or moved it, or undone adding your character. Join again by the code or link."),
      store.cameFrom && button("Join again", () => location.replace(store.cameFrom)),
    );
  }
  if (connection === "invited") return plainScreen("Covenant", button("Take my seat", takeSeat, { class: "primary" }));
  if (connection === "unknown")
    return plainScreen(
      "This link does not lead to a seat",
      h("p", null, "Scan the code on the players' screen, or ask the FM for a new link."),
    );
  if (connection === "elsewhere")
    return plainScreen("Open in another tab", button("Use this one", connect, { class: "primary" }));
  if (parts.lobby) return isMaking() ? makingScreen() : lobbyScreen(parts.lobby);
  if (parts.away)
    return plainScreen(
      "Your character is not at the table",
      h("p", null, "Keep this page open. It carries on as soon as your character is back."),
    );
  if (!parts.table) return plainScreen("Covenant", h("p", null, "Connecting to the table…"));
  const [bid, reveal, handout] = [bidInFront(), revealInFront(), handoutInFront()];
  const question = parts.notice?.status === "asks" && newsBar();
  if (handout) return [[handoutScreen(handout), question, waitingBar(amountText)], tabBar()];
  if (bid) return [openBidScreen(bid, theTurn(), waitingBar(amountText)), tabBar()];
  if (!reveal && isMaking()) return [makingScreen(), waitingBar(amountText)];
  if (!reveal) return [tableScreen(), tabBar()];
  return [[header(), turnBar(), !store.wide && tracksBar(), revealScreen(reveal), waitingBar(amountText)], tabBar()];
}

/** Draws what is said in passing. It lies over the header, but never over a bid's, whose footer has a place for it. */
function messages() {
  const trouble = CONNECTION_WARNINGS[store.connection];
  return h(
    "aside",
    { "aria-label": "Messages", "aria-live": "assertive" },
    trouble && h("p", { class: "trouble" }, trouble),
    pauseNotice(),
    store.parts.hello && xCardButton(),
    !bidInFront() &&
      (store.said ? h("p", { class: "said" }, store.said) : (pingedSpot() || isPingedOnStage()) && pingWords(showPing)),
    !store.spending && !store.sending.includes("send") && sendingMark(),
  );
}

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const besideIt = /** @type {HTMLElement} */ (document.getElementById("beside"));

function drawAll() {
  render([messages(), screen()], page);
  render(store.wide && beside(), besideIt);
}

store.draw = () => {
  guarded(() => {
    notePlace();
    followWidth();
    followParts();
    followDraft();
    followProposal();
    followJournals();
    followNotes();
    drawAll();
    restorePlace();
    fitViewport();
    // The map's lettering depends on a zoom that is known only once the map has its size.
    if (aimCamera()) drawAll();
  });
  followAlerts(theTurn().mine);
};
addEventListener(
  "click",
  (event) => event.target instanceof Element && event.target.matches("input, textarea") && store.draw(),
);
for (const change of ["resize", "scroll"]) window.visualViewport?.addEventListener(change, store.draw);
document.fonts.addEventListener("loadingdone", store.draw);
store.draw();
connect();
