// An open bid. The app says what it offers and what it costs; this draws that, and says which choice was made.

import { bar, button, closer, drawer, icon } from "./bits.js";
import { act } from "./line.js";
import { store, update } from "./store.js";
import { h } from "./vendor/preact.js";

/** @import { Blank, Choice, Section, Slip } from "./parts.js" */

const STEPS = [-5, -1, 1, 5];
const DIGITS = /^\d{1,6}$/;

// What is typed stays as it is typed, whatever the app says meanwhile.
/** @type {{ slip: string, texts: Map<string, string>, untold?: () => unknown, timer: number }} */
const typed = { slip: "", texts: new Map(), timer: 0 };

/** @param {Slip} slip */
function textsOf(slip) {
  const key = `${store.parts.hello?.run} ${slip.key}`;
  if (typed.slip !== key) Object.assign(typed, { slip: key, texts: new Map(), untold: undefined });
  return typed.texts;
}

function tell() {
  const { untold } = typed;
  typed.untold = undefined;
  untold?.();
}

/**
 * The app is told once the typing pauses, or before anything else.
 * @param {Slip} slip
 * @param {string} name
 * @param {string} text
 * @param {() => unknown} report
 */
function type(slip, name, text, report) {
  const texts = textsOf(slip);
  if ([...texts.keys()].pop() !== name) tell();
  texts.delete(name);
  texts.set(name, text);
  clearTimeout(typed.timer);
  Object.assign(typed, { untold: report, timer: setTimeout(tell, 120) });
  update();
}

/** @param {Slip} slip */
const amountText = (slip) => String(textsOf(slip).get("amount") ?? slip.amount ?? "");

/**
 * @param {Slip} slip
 * @param {string} text
 */
function setAmount(slip, text) {
  type(slip, "amount", text, () => DIGITS.test(text) && act({ do: "amount", slip: slip.key, amount: Number(text) }));
}

/**
 * @param {Slip} slip
 * @param {string} key
 */
function choose(slip, key) {
  tell();
  act({ do: "choose", slip: slip.key, key });
}

/**
 * @param {Slip} slip
 * @param {number} amount
 */
function send(slip, amount) {
  tell();
  act({ do: "send", slip: slip.key, amount });
}

/**
 * @param {Slip} slip
 * @param {Choice} choice
 */
function chip(slip, choice) {
  const { key } = choice;
  const look = `chip ${choice.mark} ${choice.chosen ? "chosen" : ""}`;
  const text = [choice.chosen && icon("check"), choice.text];
  if (key === null) return h("span", { class: look }, text);
  const state = choice.menu ? { "aria-haspopup": "dialog" } : { "aria-pressed": choice.chosen };
  return button(text, () => choose(slip, key), { class: look, ...state });
}

/**
 * @param {Slip} slip
 * @param {Blank} blank
 */
function field(slip, blank) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onInput = ({ currentTarget: { value: text } }) => {
    const value = !blank.number ? text : DIGITS.test(text) ? Number(text) : null;
    type(slip, blank.key, text, () => act({ do: "fill", slip: slip.key, key: blank.key, value }));
  };
  const value = textsOf(slip).get(blank.key) ?? blank.value ?? "";
  const inputMode = blank.number ? "numeric" : "text";
  const input = h("input", { value, onInput, inputMode, placeholder: blank.hint, maxLength: 120, autocomplete: "off" });
  return h("label", { class: "field", key: blank.key }, h("small", null, blank.label), input);
}

/**
 * @param {Slip} slip
 * @param {Section} section
 */
function sectionOf(slip, section) {
  const hints = section.choices.filter((choice) => choice.chosen && choice.hint && choice.mark !== "fitting");
  return h(
    "section",
    { key: section.title },
    section.title && h("h2", null, section.title),
    h(
      "div",
      { class: "chips" },
      section.choices.map((choice) => chip(slip, choice)),
    ),
    hints.map((choice) => h("small", { class: "line" }, choice.hint)),
    section.blanks.map((blank) => field(slip, blank)),
  );
}

/** @param {Slip} slip */
function amountRow(slip) {
  const text = amountText(slip);
  /** @param {number} step */
  const stepper = (step) =>
    button(step > 0 ? `+${step}` : `−${-step}`, () =>
      setAmount(slip, String(Math.max(slip.least, (Number(text) || 0) + step))),
    );
  const input = h("input", {
    value: text,
    inputMode: "numeric",
    autocomplete: "off",
    placeholder: "?",
    "aria-label": slip.label,
    "aria-invalid": text !== "" && !DIGITS.test(text),
    class: text.length > 3 ? "long" : "",
    onFocus: (/** @type {{ currentTarget: HTMLInputElement }} */ event) => event.currentTarget.select(),
    onInput: (/** @type {{ currentTarget: HTMLInputElement }} */ event) => setAmount(slip, event.currentTarget.value),
  });
  const shortcuts = slip.shortcuts.map((each) =>
    button(each.text, () => setAmount(slip, String(each.amount)), { class: "chip" }),
  );
  return h(
    "section",
    null,
    h("h2", null, slip.label),
    h("div", { class: "amount" }, STEPS.slice(0, 2).map(stepper), input, STEPS.slice(2).map(stepper)),
    slip.sealed && h("small", { class: "line" }, "Nobody sees this until the reveal. A draw goes to the defender."),
    h("div", { class: "chips" }, shortcuts),
  );
}

/** @param {Slip} slip */
function working(slip) {
  const numbers = slip.numbers.map(({ name, before, after, ring }) => [
    h(
      "small",
      { class: "row" },
      h("span", { class: "grow" }, name),
      " ",
      before === after ? `stays at ${after}` : `${before} to ${after}`,
    ),
    bar(ring),
  ]);
  const content = [...numbers, ...[slip.result, slip.hint].filter(Boolean).map((line) => h("small", null, line))];
  return (
    content.length > 0 &&
    h("section", null, h("h2", null, "Afterwards"), h("div", { class: "box stack tight" }, content))
  );
}

/** @param {Slip} slip */
function foot(slip) {
  const text = amountText(slip);
  const filled = DIGITS.test(text);
  const lines = slip.lines.map((line) => `${line.weight > 0 ? "+" : "−"}${Math.abs(line.weight)} ${line.text}`);
  const current = filled && Number(text) === slip.amount;
  const verb = slip.sealed ? [icon("lock"), "Seal my bid"] : store.parts.seat?.trusted ? slip.verb : "Send to the FM";
  const problems = filled || text === "" ? slip.problems : ["Type a whole number."];
  return h(
    "footer",
    { class: "stack tight" },
    h(
      "div",
      { role: "status", class: "stack tight" },
      filled && h("b", { class: `notes ${current ? "" : "muted"}` }, slip.working),
      lines.length > 0 && h("small", { class: "reasons" }, lines.join(", ")),
      problems.map((problem) => h("small", { class: "danger" }, problem)),
      current && !problems.length && slip.warnings.map((warning) => h("small", { class: "warn" }, warning)),
    ),
    h(
      "div",
      { class: "buttons" },
      slip.least === 0 && button("Do not defend", () => send(slip, 0)),
      button(verb, () => send(slip, Number(text)), {
        class: "primary",
        disabled: !filled || (current && problems.length > 0),
      }),
    ),
  );
}

/** @param {Slip} slip */
export function slipScreen(slip) {
  const { menu } = slip;
  const cancel = !slip.prompt && closer("Cancel the bid", () => act({ do: "cancel", key: slip.key }));
  const entries = menu?.choices.map((choice) =>
    button(choice.text, () => choose(slip, choice.key ?? ""), { class: choice.mark }),
  );
  const kinds =
    slip.kinds.length > 1 &&
    h(
      "div",
      { class: "chips" },
      slip.kinds.map((choice) => chip(slip, choice)),
    );
  return [
    h("header", { class: slip.prompt ? "urgent" : "" }, h("h1", { class: "grow wraps" }, slip.heading), cancel),
    h(
      "main",
      { key: `slip ${slip.key}` },
      amountRow(slip),
      slip.sections.map((section) => sectionOf(slip, section)),
      working(slip),
      kinds && h("section", null, h("h2", null, "Or instead"), kinds),
    ),
    foot(slip),
    menu && drawer(menu.title, () => choose(slip, ""), h("div", { class: "stack" }, entries)),
  ];
}
