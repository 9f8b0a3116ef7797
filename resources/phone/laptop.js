// Draws the map or the stage, and the journal, beside the phone's column in a wide window, and gives keys their uses.

import { camera, zoomBy } from "./camera.js";
import { handoutInFront } from "./handouts.js";
import { journalScreen, paneBar } from "./journal.js";
import { mapScreen } from "./map.js";
import { offersPanel, tap } from "./party.js";
import { stageScreen, tracksBar } from "./stage.js";
import { store, update } from "./store.js";
import { h } from "./vendor/preact.js";
import { isTyping } from "./viewport.js";

const WIDE = matchMedia("(min-width: 1100px) and (min-height: 480px)");
const STEP = 80; // pixels by which an arrow key pans
/** @type {Record<string, number[]>} */
const MOVES = {
  ArrowLeft: [-1, 0, 1],
  ArrowRight: [1, 0, 1],
  ArrowUp: [0, -1, 1],
  ArrowDown: [0, 1, 1],
  "+": [0, 0, 1.5],
  "=": [0, 0, 1.5],
  "-": [0, 0, 1 / 1.5],
};

export const BESIDE = ["Map", "Journal"]; // the tabs that a wide window has no need of

/** Sets `store.wide`, and the classes that lay the page out. */
export function followWidth() {
  store.wide = WIDE.matches && Boolean(store.parts.table);
  if (store.wide && BESIDE.includes(store.tab)) store.tab = "Sheet";
  document.documentElement.classList.toggle("wide", store.wide);
}

export function mapOrStage() {
  const { map, stage } = store.parts;
  return map ? mapScreen(map) : stage && stageScreen(stage);
}

export function beside() {
  const { tapped, stage } = store.parts;
  const isReading = Boolean(handoutInFront());
  document.documentElement.classList.toggle("reading", isReading);
  const journal = h("div", { class: "body", key: store.pane, tabIndex: 0 }, journalScreen());
  return [
    !isReading &&
      h(
        "section",
        { class: "beside", key: "map", "aria-label": stage ? "Stage" : "Map" },
        tracksBar(),
        h("div", { class: "body", tabIndex: -1 }, mapOrStage()),
        tapped && offersPanel(tapped),
      ),
    h("section", { class: "beside journal-side", key: "journal", "aria-label": "Journal" }, paneBar(), journal),
  ];
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping() || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape" && handoutInFront()) return update({ front: "" });
  if (event.key === "Escape" && store.parts.tapped) return void tap(null);
  const amount = document.querySelector(".amount input");
  if (/^\d$/.test(event.key) && amount instanceof HTMLInputElement) {
    amount.value = ""; // the digit starts a new amount
    return amount.focus();
  }
  // The arrows go on scrolling a list that has the focus.
  const isOnTheMap = document.activeElement?.matches("body, .map *, .zoom *, .beside:first-child > .body");
  if (!camera.svg || !isOnTheMap || !(event.key in MOVES)) return;
  const [across, down, factor] = MOVES[event.key];
  event.preventDefault();
  camera.x += (across * STEP) / camera.zoom;
  camera.y += (down * STEP) / camera.zoom;
  zoomBy(factor);
});
WIDE.addEventListener("change", () => update());
