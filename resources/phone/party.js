// Everyone in sight, the turn order and the log; and what can be done with whatever is tapped.

import { bar, button, closer, face, group, numbers, tags } from "./bits.js";
import { act } from "./line.js";
import { pingButton } from "./ping.js";
import { cardOf, sheetInHand, store } from "./store.js";
import { h } from "./vendor/preact.js";

/** @param {string | null} target */
export function tap(target) {
  const sheet = sheetInHand();
  if (sheet) act({ do: "tap", actor: sheet.card, target });
}

/** @param {string} handle */
function cardRow(handle) {
  const card = cardOf(handle);
  if (!card) return null;
  const name = h("span", { class: "row" }, h("b", { class: "grow" }, card.name), " ", h("small", null, numbers(card)));
  const facts = h(
    "span",
    { class: "grow stack tight" },
    name,
    bar(card.ring),
    h("small", null, card.about),
    tags(card.chips),
  );
  return button([face(card), facts], () => tap(handle), {
    class: `box row ${card.active ? "active" : ""}`,
    key: handle,
  });
}

export function partyScreen() {
  const { table, order = [], clock } = store.parts;
  const turns = order.map(([name, waiting]) => {
    const now = name === clock?.turn;
    return h(
      "span",
      { class: `tag ${now ? "now" : waiting ? "text" : "muted"}` },
      name,
      now ? " · now" : waiting ? "" : " · done",
    );
  });
  return [
    group("Turn order", "tags", turns),
    group("The party", "stack", table?.party.map(cardRow) ?? []),
    group("Others in sight", "stack", table?.others.map(cardRow) ?? []),
  ];
}

export function logScreen() {
  const lines = [...(store.parts.log ?? [])].reverse().map((line) => h("li", null, line));
  return [
    h("h2", null, store.parts.clock?.period),
    lines.length ? h("ul", { class: "log" }, lines) : h("p", { class: "muted" }, "Nothing has happened yet."),
  ];
}

/** @param {import("./parts.js").Tapped} tapped */
export function offersPanel(tapped) {
  const [card, area] = [cardOf(tapped.target), store.parts[`area:${tapped.target}`]];
  /** @param {string} text */
  const take = (text) => () => act({ do: "offer", text });
  const [meant, others] = [true, false].map((first) =>
    tapped.offers.filter((offer) => (offer.verdict !== "idle") === first),
  );
  const likely = meant.find((offer) => offer.verdict !== "refused");
  const main = meant.map((offer) =>
    offer.verdict === "refused"
      ? button(`${offer.text}.`, take(offer.text), { class: "refused", disabled: !offer.open })
      : button(offer.text, take(offer.text), { class: offer === likely ? "primary" : "" }),
  );
  const more = [
    ...others.map((offer) => button(offer.text, take(offer.text), { class: "chip" })),
    ...tapped.related.map(({ handle, name }) => button(`${name}…`, () => tap(handle), { class: "chip link" })),
  ];
  const about = h(
    "div",
    { class: "grow" },
    h("b", null, tapped.name),
    " ",
    card && h("small", null, numbers(card)),
    tags((card ?? area)?.chips ?? []),
  );
  return h(
    "section",
    { class: "offers stack", "aria-label": "What you can do" },
    h(
      "div",
      { class: "row" },
      about,
      pingButton(tapped.target),
      closer("Close", () => tap(null)),
    ),
    main,
    h("div", { class: "chips" }, more),
  );
}
