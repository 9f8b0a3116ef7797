// All that the page knows: the app's last word, and the little that is the phone's own.

/** @import { Line, Parts } from "./parts.js" */

export const store = {
  /** @type {Parts} */
  parts: {},
  /** @type {Line} */
  line: "connecting",
  tab: "Sheet",
  /** The handle of the card in hand, for a player who has been lent another. */
  playing: "",
  /** The name of the trait, ability or gear whose ways of spending are on show. */
  spending: "",
  /** A passing message. */
  said: "",
  /** @type {() => void} */
  draw: () => {},
};

/** @param {Partial<typeof store>} changes */
export function update(changes = {}) {
  Object.assign(store, changes);
  store.draw();
}

let saying = 0;

/** @param {string} said */
export function say(said) {
  clearTimeout(saying);
  saying = setTimeout(() => update({ said: "" }), 5000);
  update({ said });
}

/** @param {string} handle */
export function cardOf(handle) {
  return store.parts[`card:${handle}`];
}

export function sheetInHand() {
  const sheets = store.parts.sheets ?? [];
  return sheets.find((sheet) => sheet.card === store.playing) ?? (sheets.length ? sheets[0] : undefined);
}
