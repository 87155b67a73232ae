// Where things stand on the board of 雙陸, and what they look like.
import { svg } from "./dom.js";
import { scratchedLine } from "./scratch.js";

/** @typedef {import("./scratch.js").Spot} Spot */

export const off = 0;
export const bar = 25;
export const size = { width: 368, height: 276 };
export const radius = 12.5;

const lane = 28;
const margin = 2;
const middle = size.width / 2;
const rim = 18; // which holds the points' numbers
const rise = 19.5; // from one horse of a stack to the next
const drawnHorses = 5; // a taller stack shows its count on the last

/** @param {number} place @param {Side} side whose bar or tray is meant */
const isFar = (place, side) => (place === off || place === bar ? side === "black" : place > 12);

/** @param {number} place */
function centre(place) {
  if (place === bar) return middle;
  if (place === off) return size.width - 50;
  const column = place > 12 ? place - 13 : 12 - place;
  return margin + (column + 0.5 + (column >= 6 ? 1 : 0)) * lane;
}

/** @param {number} place @param {Side} side @param {number} depth from the nearer edge */
const inwards = (place, side, depth) => ({
  x: centre(place),
  y: isFar(place, side) ? depth : size.height - depth,
});

/**
 * The slots of a side's stack, from `first` on. On a shared point the colours stand in one row.
 * @param {TablesHorses} horses @param {number} place @param {Side} side
 */
function slots(horses, place, side) {
  if (place === bar) return { first: 1, drawn: Math.min(horses[side][bar], 4) };
  const white = Math.min(horses.white[place], drawnHorses - Math.min(horses.black[place], 2));
  if (side === "white") return { first: 0, drawn: white };
  return { first: white, drawn: Math.min(horses.black[place], drawnHorses - white) };
}

/** @param {number} place @param {Side} side @param {number} slot */
const slotSpot = (place, side, slot) => inwards(place, side, rim + radius + 2 + slot * rise);

/** Of the last horse of a stack. @param {TablesHorses} horses @param {number} place @param {Side} side */
export function topSpot(horses, place, side) {
  if (place === off) return inwards(off, side, -8);
  const { first, drawn } = slots(horses, place, side);
  return slotSpot(place, side, first + Math.max(0, drawn - 1));
}

/** Seen from above, a horse is a turned foot with a knob. @param {Spot} at @param {Side} side */
export const horse = ({ x, y }, side, count = 0) =>
  svg(
    "g",
    { class: `horse ${side}`, transform: `translate(${x} ${y})` },
    svg("circle", { class: "shade", cx: 0.8, cy: 1.6, r: radius }),
    svg("circle", { class: "foot", r: radius - 0.5 }),
    count > 0
      ? svg("text", {}, String(count))
      : svg(
          "g",
          {},
          svg("circle", { class: "waist", r: 7.5 }),
          svg("circle", { class: "knob", r: 3.5 }),
        ),
  );

/** @param {TablesHorses} horses @param {number} place @param {Side} side */
export function stack(horses, place, side) {
  const { first, drawn } = slots(horses, place, side);
  const all = horses[side][place];
  return Array.from({ length: drawn }, (_, index) =>
    horse(slotSpot(place, side, first + index), side, index === drawn - 1 && all > drawn ? all : 0),
  );
}

/** All that answers a touch on a point or a bar. @param {number} place @param {Side} side */
export const touchArea = (place, side) =>
  svg("rect", {
    class: "lane",
    x: centre(place) - lane / 2,
    y: isFar(place, side) ? 0 : size.height / 2,
    width: lane,
    height: size.height / 2,
    rx: 6,
  });

/** @param {string} kind @param {Spot} at */
export const ring = (kind, { x, y }, r = radius) => svg("circle", { class: kind, cx: x, cy: y, r });

/** It starts clear of a stack's count. @param {Spot} from @param {Spot} to */
export function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "arrow",
    d: `M8 -2H${length - 11}v-5l11 7l-11 7v-5H8z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

const pips = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** In a box of 26 by 26 around the origin. The 1 and the 4 are red, as on Chinese dice. @param {number} number */
export const die = (number) =>
  svg(
    "g",
    { class: `die${number === 1 || number === 4 ? " red" : ""}` },
    svg("rect", { x: -12.5, y: -12.5, width: 25, height: 25, rx: 5 }),
    ...pips[number - 1].map((cell) =>
      svg("circle", {
        cx: 6.5 * ((cell % 3) - 1),
        cy: 6.5 * (Math.floor(cell / 3) - 1),
        r: number === 1 ? 4.5 : 2.5,
      }),
    ),
  );

/** White throws on the right, and Black on the left. @param {TablesState["numbers"]} numbers @param {Side} side */
export const thrownDice = (numbers, side) =>
  numbers.map(({ number, used }, index) => {
    const x =
      middle + (side === "white" ? 3.5 : -3.5) * lane + 30 * (index - (numbers.length - 1) / 2);
    return svg(
      "g",
      { class: used && "used", transform: `translate(${x} ${size.height / 2})` },
      die(number),
    );
  });

/** As on the old boards: a round inlay for each point, and a crescent between the sixes. @param {TablesLayout} layout */
export function field({ labels, goal, gate }) {
  const points = labels.map((label, index) => {
    const point = index + 1;
    const at = (/** @type {number} */ depth) => inwards(point, "white", depth);
    const [left, top] = [centre(point) - lane / 2, Math.min(at(rim).y, at(rim + 104).y)];
    return svg(
      "g",
      {},
      goal.includes(point) &&
        svg("rect", { class: "goal", x: left, y: top, width: lane, height: 104 }),
      scratchedLine(at(rim + 24), at(rim + 96), 1.3),
      ring("scratch", at(rim + radius + 2), 5),
      svg("text", { class: "label", ...at(rim / 2) }, String(label)),
    );
  });
  const [top, bottom] = [rim, size.height - rim];
  const crescents = `M${middle - 12} ${top}a12 17 0 0 0 24 0a12 9 0 0 1 -24 0
    M${middle - 12} ${bottom}a12 17 0 0 1 24 0a12 9 0 0 0 -24 0`;
  return [
    ...points,
    ...[top, bottom].map((y) => scratchedLine({ x: 8, y }, { x: size.width - 8, y }, 1.8)),
    svg("path", { class: "groove", d: crescents }),
    gate.length > 0 && gateMark(gate),
  ];
}

/** Across the way from one point to the next. @param {number[]} points */
function gateMark(points) {
  const [one, other] = points.map((point) => inwards(point, "white", size.height / 4 + 4));
  const [x, y] = [(one.x + other.x) / 2, (one.y + other.y) / 2];
  const d = one.y === other.y ? `M${x} ${y - 48}v96` : `M${x - 12} ${y}h24`;
  return svg("path", { class: "gate", d });
}
