// Declares what covenant_desktop/phones sends. Every word and number is finished: the page has no rules.

export type Box = [number, number, number, number];
export type Point = [number, number];
export type Chip = { text: string; tone: string; hint: string };

export type Emblem = { fill: string; figure: string; tag: string };
export type Card = Emblem & {
  name: string;
  about: string;
  picture: string | null;
  anchor: Point; // which part of the picture shows, in percent
  ring: number[];
  caption: string;
  most: number | null;
  down: boolean;
  stance: "friend" | "neutral" | "foe" | null;
  active: boolean;
  holder: string | null;
  chips: Chip[];
  spent: Chip[];
};

export type Area = {
  name: string;
  rings: Point[][];
  box: Box;
  chips: Chip[];
  floor: string | null;
  picture: { key: string; box: Box } | null;
};
export type TokenLayout = { cell: number; tokens: { card: string; at: Point; aboard: string[] }[] };
export type Link = {
  a: string;
  b: string;
  kind: string;
  oneWay: boolean;
  at: Point | null;
  crossing: { from: Point; to: Point; heading: number; touching: boolean } | null; // if both areas are in view
  elsewhere: string;
  outward: Point | null; // of a doorway to the unexplored
};

export type Thing = {
  kind: "trait" | "ability" | "gear";
  name: string;
  gear: string | null;
  where: string; // of gear that is not directly held
  spendable: boolean;
  facts: string;
  notes: string;
  wait: string;
  tone: string;
  uses: { name: string; way: string; text: string }[];
};

export type Sheet = {
  card: string;
  free: number;
  damage: string[];
  conditions: { name: string; facts: string; tone: string }[];
  things: Thing[];
  ties: { name: string; worth: string; tone: string }[];
  counters: { name: string; count: number }[];
  downtime: string[]; // the forms that can be opened now
  notes: string;
  lit: Record<string, Chip[]>;
};

export type Choice = { key: string | null; text: string; chosen: boolean; hint: string; mark: string; menu: boolean };
export type Blank = { key: string; label: string; value: string | number | null; hint: string; number: boolean };
export type Section = { title: string; choices: Choice[]; blanks: Blank[] };

export type OpenBid = {
  key: string;
  heading: string;
  verb: string;
  prompt: boolean;
  sealed: boolean;
  note: string;
  label: string; // of the amount; empty on a form with no bid
  amount: number | null;
  least: number;
  shortcuts: { text: string; amount: number }[];
  kinds: Choice[];
  sections: Section[];
  hint: string;
  lines: { text: string; weight: number }[];
  remembered: string;
  facts: string[];
  working: string;
  numbers: { name: string; before: number; after: number; ring: number[] }[];
  result: string;
  warnings: string[];
  problems: string[];
  menu: { title: string; choices: Choice[] } | null;
};

export type Tapped = {
  target: string;
  name: string;
  offers: { text: string; verdict: string; open: boolean }[];
  related: { publicId: string; name: string }[];
};

export type Entry = {
  heading: string;
  won: boolean | null;
  about: string;
  lines: { text: string; before: number; after: number }[];
};
export type Journal = { card: string; entries: string[]; opening: number; takeBack: string[] }; // the newest first
export type Notice = { key: string; status: string; heading: string; lines: string[]; entries: Entry[]; when: string };
export type Reveal = { key: string; sides: { card: string; amount: number; won: boolean }[]; lines: string[] };

// A handout's text and picture are keys, by which a phone fetches them.
export type Handout = { name: string; text: string; picture: string | null; summaryOf: number | null; shared: boolean };
export type Markup = string | [tag: string, parts: Markup[], start: number];
export type Stage = { backdrop: string | null; rows: { card: string; aboard: string[] }[][] }; // the outsiders first
export type Track = {
  name: string;
  goal: number;
  sides: { name: string; marks: number; won: boolean }[];
  words: string;
};

export type Lobby = {
  enter?: string;
  title: string;
  closed: boolean;
  number: string;
  asked: string | null;
  turnedDown: boolean;
  cards: (Emblem & { card: string; name: string; taken: boolean })[];
};

export type Parts = {
  hello?: { run: string; pageVersion: string; paused: boolean };
  newcomer?: "asked" | "turnedDown"; // of a phone that has asked to make a character
  making?: import("./draft_parts.js").Making;
  [step: `step:${number}`]: import("./draft_parts.js").Step | undefined;
  lobby?: Lobby;
  table?: { title: string; party: string[]; others: string[] };
  clock?: { period: string; round: number; turn: string };
  order?: [name: string, waiting: boolean, now: boolean][];
  log?: string[];
  map?: { name: string; box: Box; cell: number; areas: string[] };
  ping?: { key: string; at?: Point; card?: string; by: string };
  sheets?: Sheet[];
  tapped?: Tapped;
  openBid?: OpenBid;
  bidBehind?: OpenBid; // the player's own, while a prompt is open
  notice?: Notice;
  earlier?: Notice[];
  waits?: { what: string; whom: string }[];
  restOfTurn?: { turn: string; mine: boolean }; // once a player has ended the turn
  journals?: Journal[];
  stage?: Stage;
  tracks?: Track[];
  notes?: { text: string; version: string; most: number };
  handouts?: string[];
  presented?: string;
  [handout: `handout:${string}`]: Handout | undefined;
  away?: true; // the seat's character is deleted, or not in the party
  [entry: `entry:${string}`]: Entry | undefined;
  reveal?: Reveal;
  [card: `card:${string}`]: Card | undefined;
  [area: `area:${string}`]: Area | undefined;
  [links: `links:${string}`]: Link[] | undefined; // each is with one of its areas
  [tokens: `tokens:${string}`]: TokenLayout | undefined;
};

export type ConnectionState = "connecting" | "live" | "lost" | "off" | "gone" | "unknown" | "invited" | "elsewhere";

/** This is the answer to a poll. It is empty if there was no news, and a part that has gone is null. */
export interface News {
  number?: number;
  whole?: Parts;
  changed?: Parts;
  end?: ConnectionState;
}
