// Draws the players' map. Lengths are in squares, and the app has said where each token stands.

import { button, emblem, icon, numbers, stanceShape } from "./components.js";
import { fetched } from "./files.js";
import {
  camera,
  centreOn,
  follow,
  frame,
  frameAround,
  gestures,
  isStale,
  keepWhole,
  nearTheView,
  show,
  uncover,
  zoomBy,
} from "./camera.js";
import { Labels } from "./labels.js";
import { tap } from "./party.js";
import { currentPing, noteSpot, pingMark, tappedSpot } from "./ping.js";
import { cardOf, currentSheet, store, update } from "./store.js";
import { h } from "./vendor/preact.js";

/** @import { Area, Box, Link, Point } from "./parts.js" */
/**
 * A spot is a token or a way out: something small that can be tapped. Its radius is in pixels.
 * @typedef {{ key: string, id: string, at: Point, radius: number, label: string, name: string, tone?: string, rides?: boolean }} Spot
 */

const TRAY = "0"; // of cards that are off the map
const PICTURE = "picture"; // of a map that has no areas yet
const RADIUS = 29; // a token is drawn in hundredths of its cell
const [FINGER, DOORWAY, LOCK] = [22, 13, 9]; // radii, in pixels
// From afar, doors are left out first, and then locks and chips. These are the pixels to a token's cell that they need.
const [FOR_DOORS, FOR_LOCKS] = [36, 24];
const cellPixels = () => camera.cell * camera.zoom;
const TIERS = ["free", "scene", "chapter", "lasting"];
const resizing = new ResizeObserver(show);

/**
 * @param {string} label
 * @param {(event: UIEvent) => string} meant gives the public id of what a tap or a key was meant for
 */
function target(label, meant) {
  /** @param {UIEvent} event */
  const choose = (event) => {
    noteSpot(meant(event), event);
    tap(meant(event));
  };
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onClick: (/** @type {MouseEvent} */ event) => camera.moved || choose(event),
    onKeyDown: (/** @type {KeyboardEvent} */ event) => ["Enter", " "].includes(event.key) && choose(event),
  };
}

/** @type {(a: Point, b: Point) => number} */
const pixelsBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) * camera.zoom;

/**
 * Draws what a finger hits. That is as large as a finger at any zoom, and where two overlap the nearer is meant.
 * @param {Spot} spot
 * @param {Spot[]} spots
 */
function finger(spot, spots) {
  /** @param {UIEvent} event */
  const meant = (event) => {
    if (!(event instanceof MouseEvent) || spot.rides) return spot.id;
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(camera.svg?.getScreenCTM()?.inverse());
    /** @param {Spot} each */
    const gap = (each) => (each.rides ? Infinity : pixelsBetween(each.at, [x, y]));
    return spots.reduce((nearest, each) => (gap(each) < gap(nearest) ? each : nearest), spot).id;
  };
  const r = (spot.rides ? spot.radius : Math.max(spot.radius, FINGER)) / camera.zoom;
  const [cx, cy] = spot.at;
  return h("circle", { key: spot.key, class: "finger", cx, cy, r, ...target(spot.label, meant) });
}

/** Gives the transform for what is drawn in pixels, at a spot of the map. @param {Point} at */
const upright = (at) => placed(at, 100 / camera.zoom);

/**
 * @param {Point} at
 * @param {number} cell
 */
const placed = ([x, y], cell) => `translate(${x} ${y}) scale(${cell / 100})`;

/**
 * @param {string} publicId
 * @param {Point} at
 * @param {number} cell
 */
function token(publicId, at, cell) {
  const card = cardOf(publicId);
  if (!card) return null;
  let start = 0;
  const ring = card.ring.map((share, n) => {
    start += share;
    const dashes = { "stroke-dasharray": `${share} 2`, "stroke-dashoffset": share - start };
    return (
      share > 0 &&
      h("circle", { class: `ring ${TIERS[n]}`, r: RADIUS, pathLength: 1, transform: "rotate(-90)", ...dashes })
    );
  });
  const [across, down] = card.anchor.map((percent) => ["Min", "Mid", "Max"][Math.round(percent / 50)]);
  const face = card.picture
    ? h("image", {
        href: fetched(`pictures/${card.picture}`),
        x: -26,
        y: -26,
        width: 52,
        height: 52,
        "clip-path": "url(#disc)",
        preserveAspectRatio: `x${across}Y${down} slice`,
      })
    : emblem(card);
  const picked = publicId === store.parts.tapped?.target;
  return h(
    "g",
    { key: publicId, class: `token ${card.down ? "down" : ""}`, transform: placed(at, cell), "aria-hidden": true },
    (picked || card.active) && h("circle", { class: picked ? "halo picked" : "halo", r: RADIUS + 7 }),
    h("circle", { class: "disc", style: { fill: `var(--${card.fill})` }, r: RADIUS }),
    face,
    ring,
    card.chips.length > 0 && h("circle", { class: `badge ${card.chips[0].tone}`, cx: 23, cy: -23, r: 7 }),
    card.stance && stanceShape(card.stance, "translate(-23 -23)"),
  );
}

/** @returns {{ card: string, area: string, at: Point, cell: number, rides: boolean }[]} */
function standing() {
  return (store.parts.map?.areas ?? []).flatMap((area) => {
    const { cell = 1, tokens = [] } = store.parts[`tokens:${area}`] ?? {};
    return tokens.flatMap(({ card, at: [x, y], aboard }) => [
      { card, area, at: [x, y], cell, rides: false },
      ...aboard.map((rider, n) => {
        const angle = Math.PI * (0.9 + n * Math.min(0.4, 1.3 / aboard.length));
        /** @type {Point} */
        const at = [x + Math.cos(angle) * cell * 0.38, y + Math.sin(angle) * cell * 0.38];
        return { card: rider, area, at, cell: cell * 0.5, rides: true };
      }),
    ]);
  });
}

const ownToken = () => standing().find(({ card }) => card === currentSheet()?.card);

export function pingedSpot() {
  const ping = store.parts.map && currentPing();
  return ping?.card ? standing().find(({ card }) => card === ping.card)?.at : ping?.at;
}

/**
 * @param {ReturnType<typeof standing>[number]} stands
 * @returns {Spot[]}
 */
function tokenSpot({ card: id, at, cell, rides }) {
  const card = cardOf(id);
  if (!card) return [];
  const own = id === currentSheet()?.card;
  const [radius, label] = [
    ((RADIUS + (card.active ? 7 : 4)) / 100) * cell * camera.zoom,
    [card.name, numbers(card), card.stance].filter(Boolean).join(", "),
  ];
  const tone = own ? "accent" : card.down ? "fallen" : "";
  return [{ key: id, id, at, radius, label, name: own ? "You" : rides ? "" : card.name, tone, rides }];
}

/** Gives an area's name for a screen reader. One that has none is told by its number and its bearing. @param {string} key */
function spoken(key) {
  const [area, map] = [store.parts[`area:${key}`], store.parts.map];
  if (!area || !map || area.name) return area?.name ?? "";
  const [across, down] = middle(area.box).map((at, axis) => Math.floor((3 * (at - map.box[axis])) / map.box[axis + 2]));
  const bearing = [["top", "", "bottom"][down], ["left", "", "right"][across]].filter(Boolean).join(" ");
  return `Unnamed area ${map.areas.indexOf(key) + 1} (${bearing || "middle"})`;
}

/**
 * @param {string} key
 * @param {Area} area
 */
function ground(key, area) {
  const lit = currentSheet()?.lit[key] ?? [];
  const [x, y, width, height] = area.picture?.box ?? area.box;
  const d = area.rings.map((ring) => `M${ring.join(" ")}Z`).join("");
  const look = `area ${lit[0]?.tone ?? "far"} ${key === store.parts.tapped?.target ? "picked" : ""}`;
  const label = [spoken(key), ...[...area.chips, ...lit].map((chip) => chip.text)].join(", ");
  return h(
    "g",
    { key, class: look, ...(key === TRAY || key === PICTURE ? {} : target(label, () => key)) },
    h("path", { class: "floor", d }),
    h("clipPath", { id: `in-${key}` }, h("path", { d, "clip-rule": "evenodd" })),
    area.floor && [
      area.floor !== "plain" && h("path", { class: "tiled", d, fill: `url(#floor-${area.floor})` }),
      ["shade", "wall"].map((part) => h("path", { class: part, d, "clip-path": `url(#in-${key})` })),
    ],
    area.picture && [
      h("image", {
        href: fetched(`pictures/${area.picture.key}`),
        x,
        y,
        width,
        height,
        preserveAspectRatio: "none",
        "clip-path": `url(#in-${key})`,
      }),
    ],
    h("path", { class: "walls", d }),
  );
}

/** Defines the tile of each floor that is in use, so that no other is fetched. @param {{ area: Area }[]} areas */
function tiles(areas) {
  const [floors, size] = [new Set(areas.map(({ area }) => area.floor ?? "plain")), { width: 6, height: 6 }];
  floors.delete("plain");
  return [...floors].map((key) =>
    h(
      "pattern",
      { key, id: `floor-${key}`, patternUnits: "userSpaceOnUse", ...size },
      h("image", { href: `art/${key}.svg`, ...size }),
    ),
  );
}

/**
 * Draws the map's words, the most needed first: one's own name, the areas', the others', and the areas' chips.
 * @param {{ key: string, area: Area }[]} areas
 * @param {Spot[]} spots
 * @param {Point[]} doors
 */
function lettering(areas, spots, doors) {
  const [labels, { zoom }, isNear] = [new Labels(), camera, nearTheView()];
  /** @template {number[]} T @param {T} lengths */
  const pixels = (lengths) => /** @type {T} */ (lengths.map((length) => length * zoom));
  for (const { at, radius } of [...spots, ...doors.map((door) => ({ at: door, radius: LOCK - 2 }))])
    labels.take([at[0] * zoom - radius, at[1] * zoom - radius, 2 * radius, 2 * radius]);
  const named = spots.filter((spot) => spot.name && isNear([...spot.at, 0, 0]));
  /** @param {Spot} spot */
  const name = (spot) => {
    // A name takes no more than its half of the way to a neighbour.
    const beside = named.filter((each) => each !== spot && Math.abs(each.at[1] - spot.at[1]) * zoom < 15);
    const most = Math.min(110, ...beside.map((each) => pixelsBetween(each.at, spot.at)));
    labels.beside(spot.name, spot.tone ?? "", pixels(spot.at), spot.radius, spot.name === "You" ? 110 : most);
  };
  const rooms = areas
    .filter(({ area }) => isNear(area.box))
    .map(({ key, area }) => ({ key, area, rings: area.rings.map((ring) => ring.map(pixels)) }));
  const own = currentSheet();
  spots.filter((spot) => spot.id === own?.card).forEach(name);
  const titled = rooms.map(({ area, rings }) => !area.name || labels.title(area.name, rings, pixels(area.box)));
  named.filter((spot) => spot.id !== own?.card && spot.radius >= 8).forEach(name);
  for (const [n, { key, area, rings }] of rooms.entries()) {
    const chips = titled[n] && cellPixels() >= FOR_LOCKS ? area.chips : [];
    labels.notes([...(own?.lit[key] ?? []), ...chips], rings, pixels(area.box));
  }
  const texts = labels.placed.map(({ look, at: [x, y], runs }) =>
    h("text", { class: look, x, y }, ...runs.map((run) => h("tspan", { class: run.tone }, run.text))),
  );
  return h("g", { class: "lettering", transform: upright([0, 0]), "aria-hidden": true }, texts);
}

/** @param {Box} box @returns {Point} */
const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** @type {(name: string, radius: number) => import("./vendor/preact.js").VNode<any>} */
const sign = (name, radius) =>
  h("use", { href: `icons.svg#${name}`, x: -radius, y: -radius, width: 2 * radius, height: 2 * radius });

/**
 * Gives the spot of a link that leads to the unexplored or to another map. It is outside the wall, where no token is.
 * @param {Link} link
 * @param {Link[]} links
 * @returns {Spot}
 */
function wayOut(link, links) {
  const [near, far] = store.parts[`area:${link.a}`] ? [link.a, link.b] : [link.b, link.a];
  const { box: [x, y, width] = [0, 0, 0, 0] } = store.parts[`area:${near}`] ?? {};
  const exits = links.filter((each) => each.elsewhere && [each.a, each.b].includes(near));
  const onWall = (link.outward && link.at) || [x + (width * (exits.indexOf(link) + 1)) / (exits.length + 1), y];
  // On a map seen from afar, full-sized marks would hide the rooms.
  const radius = Math.min(DOORWAY, Math.max(LOCK - 2, cellPixels() * 0.25));
  const [across, down] = (link.outward ?? [0, -1]).map((step) => (step * radius) / camera.zoom);
  const locked = link.kind === "locked";
  const label = link.outward
    ? `${locked ? "A locked door" : "An unexplored way"} out of ${spoken(near)}`
    : `${locked ? "A locked door " : ""}to ${link.elsewhere}`;
  /** @type {Point} */
  const at = [onWall[0] + across, onWall[1] + down];
  const key = `${near} ${far} ${exits.indexOf(link)}`;
  return { key, id: far, at, radius, label, name: link.outward ? "" : `to ${link.elsewhere}`, tone: "link" };
}

/**
 * @param {Link} link
 * @param {Link[]} links
 */
function way(link, links) {
  const locked = link.kind === "locked";
  if (!link.crossing) {
    const spot = wayOut(link, links);
    const face = locked || !link.outward ? sign(locked ? "lock" : "door-open", 8) : h("text", { y: 5.5 }, "?");
    const transform = `${upright(spot.at)} scale(${spot.radius / DOORWAY})`;
    const look = `mark way-out ${locked ? "locked" : ""}`;
    return { spot, mark: h("g", { class: look, transform, "aria-hidden": true }, h("circle", { r: DOORWAY }), face) };
  }
  const { from, to, heading, touching } = link.crossing;
  const at = middle([...from, to[0] - from[0], to[1] - from[1]]);
  const line = h("path", { class: `way ${link.kind}`, d: `M${from} ${to}` });
  if (cellPixels() < (locked || link.oneWay ? FOR_LOCKS : FOR_DOORS)) return { line };
  if (locked || (link.kind === "door" && !link.oneWay)) {
    const said = `A locked door between ${spoken(link.a)} and ${spoken(link.b)}`;
    const label = locked ? { role: "img", "aria-label": said } : {};
    const face = [h("circle", { r: LOCK }), sign(locked ? "lock" : "door-open", LOCK - 3)];
    const transform = `${upright(at)} scale(${Math.min(1, cellPixels() / (LOCK * 5))})`;
    return { line, door: at, mark: h("g", { class: `mark ${link.kind}`, transform, ...label }, face) };
  }
  const turn = `rotate(${heading})`;
  const shape = link.oneWay
    ? h("path", { d: "M-8,-10 10,0 -8,10Z", transform: turn })
    : link.kind === "open"
      ? touching && h("rect", { class: "open", x: -13, y: -4, width: 26, height: 8, transform: turn })
      : h("rect", { class: link.kind, x: -3, y: -12, width: 6, height: 24, transform: turn });
  return { line, mark: h("g", { class: "mark", transform: placed(at, camera.cell) }, shape) };
}

/** @param {SVGSVGElement | null} svg */
function attach(svg) {
  resizing.disconnect();
  camera.svg = svg;
  if (svg) resizing.observe(svg);
}

/** This is what the camera last took into account, so that any other news moves nothing. */
const aimed = { map: "", token: "", panel: "", whole: camera.whole };

/** @type {(box: Box, other: Box) => boolean} */
const holdsMiddle = (box, other) =>
  middle(other).every((at, axis) => box[axis] <= at && at <= box[axis] + box[axis + 2]);

/** Frames a new or turned map, follows the player's token, and keeps what is tapped in view. Says whether to draw again. */
export function aimCamera() {
  const { map, tapped } = store.parts;
  if (!camera.svg || !map) return false;
  show();
  const own = ownToken();
  const [where, panel] = [`${own?.card} ${own?.area} ${own?.at}`, tapped?.target ?? ""];
  const turned = !holdsMiddle(camera.whole, aimed.whole) && !holdsMiddle(aimed.whole, camera.whole);
  if (turned || !map.areas.includes(aimed.map)) {
    const home = store.parts[`area:${own?.area}`]?.box ?? camera.whole;
    const inReach = Object.keys(currentSheet()?.lit ?? {}).map((key) => store.parts[`area:${key}`]?.box);
    frameAround(
      home,
      inReach.filter((box) => box !== undefined),
      own?.at ?? middle(home),
    );
  } else {
    keepWhole(aimed.whole);
    if (own && where !== aimed.token) follow(own.at);
  }
  if (panel !== aimed.panel) uncover(tappedSpot(panel));
  Object.assign(aimed, { map: map.areas[0], token: where, panel, whole: camera.whole });
  return isStale();
}

function cameraButtons() {
  const own = ownToken();
  /** @type {(name: string, label: string, move: () => unknown) => import("./vendor/preact.js").ComponentChild} */
  const round = (name, label, move) =>
    button(
      icon(name),
      () => {
        move();
        update();
      },
      { class: "round", "aria-label": label },
    );
  return h(
    "div",
    { class: "zoom" },
    own && round("crosshair", "Find me", () => centreOn(own.at)),
    round("plus", "Zoom in", () => zoomBy(1.5)),
    round("minus", "Zoom out", () => zoomBy(1 / 1.5)),
    round("maximize", "The whole map", () => frame(camera.whole)),
  );
}

/** @param {NonNullable<typeof store.parts.map>} map @param {Link[]} links */
function layers(map, links) {
  const areas = map.areas.flatMap((key) => {
    const area = store.parts[`area:${key}`];
    return area ? [{ key, area }] : [];
  });
  const [ways, tokens] = [links.map((link) => way(link, links)), standing()];
  const spots = [...ways.flatMap(({ spot }) => spot ?? []), ...tokens.flatMap(tokenSpot)];
  const doors = ways.flatMap(({ door }) => (door ? [door] : []));
  return [
    tiles(areas),
    ways.map(({ line }) => line),
    areas.map(({ key, area }) => ground(key, area)),
    ways.map(({ mark }) => mark),
    tokens.map(({ card, at, cell }) => token(card, at, cell)),
    lettering(areas, spots, doors),
    [...spots].sort((a, b) => Number(a.rides ?? 0) - Number(b.rides ?? 0)).map((spot) => finger(spot, spots)),
    pingMark(pingedSpot()),
  ].map((layer) => h("g", null, layer));
}

/** @param {NonNullable<typeof store.parts.map>} map */
export function mapScreen(map) {
  const links = map.areas.flatMap((key) => store.parts[`links:${key}`] ?? []);
  const rim = map.cell * (links.some((link) => link.outward || link.elsewhere) ? 1.1 : 0.5);
  Object.assign(camera, { whole: map.box, cell: map.cell, rim });
  return [
    h(
      "svg",
      { class: "map", role: "group", "aria-label": `Map: ${map.name}`, ref: attach, ...gestures },
      h("clipPath", { id: "disc" }, h("circle", { r: 26 })),
      camera.zoom > 0 && layers(map, links),
    ),
    !store.parts.tapped && cameraButtons(),
  ];
}
