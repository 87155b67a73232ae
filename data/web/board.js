// The board: lines in SVG, and over them a button for each point.
import { fill, html, svg } from "./dom.js";
import { patch } from "./patch.js";
import { scratchedLine } from "./scratch.js";
import { t, term } from "./text.js";

/** The character and the sound of each call. @type {() => Record<string, string[]>} */
export const callNames = () => ({
  som: [t("參"), "som"],
  tan: [t("擔"), "taⁿ"],
  thoa: [t("拖"), "thoa"],
  kong: [t("摃"), "kòng"],
});

/** @type {Record<string, number[]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** From a column or row to a share of the board's width, in per cent. @param {number} index */
const offset = (index) => 10.4 + 13.2 * index;

/**
 * @typedef {object} Scene
 * @property {Stones} stones
 * @property {Move} [last]
 * @property {Move} [unsent] a move that the routes have not taken yet
 * @property {Move} [hint]
 * @property {Move} [better] than the last
 * @property {Heat} [heat]
 * @property {import("./picker.js").MovePicker} [picker]
 */

/**
 * What has just happened at a point. `arrival` is where its stone came from, in per cent.
 * @typedef {{look?: string, arrival?: number[], taken?: string, isLifted?: boolean}} Motion
 */

export class Board {
  /** @type {Map<string, {x: number, y: number, button: HTMLElement}>} */
  #points;
  #lines;
  #marks = svg("g");
  #shout = html("div", { "aria-hidden": true });
  #container;
  /** @type {Map<string, Motion>} */
  #motions = new Map();

  /**
   * @param {HTMLElement} container
   * @param {About} about
   * @param {(point: string) => void} onPick
   */
  constructor(container, about, onPick) {
    this.#container = container;
    this.#lines = about.lines;
    this.#points = new Map(
      about.points.map(({ name, column, row }, index) => {
        const button = html("button", {
          type: "button",
          "data-point": name,
          tabindex: index === 0 ? 0 : -1,
        });
        const [x, y] = [offset(column), offset(row)];
        Object.assign(button.style, { left: `${x}%`, top: `${y}%` });
        button.onclick = () => onPick(name);
        button.onkeydown = (event) => this.#step(event, x, y);
        button.onfocus = () =>
          this.#points.forEach((it) => (it.button.tabIndex = it.button === button ? 0 : -1));
        return [name, { x, y, button }];
      }),
    );
    const points = [...this.#points.values()];
    const coordinates = [..."abcdefg"].flatMap((letter, index) => [
      svg("text", { x: offset(index), y: 97.2 }, letter),
      svg("text", { x: 2.8, y: offset(index) }, String(7 - index)),
    ]);
    const lines = svg(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": true },
      ...about.lines.map((line) => scratchedLine(...this.#ends(line), 0.6)),
      ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 0.75 })),
      ...coordinates,
      this.#marks,
    );
    container.setAttribute("role", "group");
    fill(container, lines, this.#shout, ...points.map(({ button }) => button));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { last, hint, better } = scene;
    this.#container.setAttribute(
      "aria-label",
      t("The board. Arrow keys move between points; Enter plays."),
    );
    const calls = last?.calls ?? [];
    const marks = calls.flatMap(({ line }) =>
      // Two soms made at once come as one set of points.
      this.#lines
        .filter((it) => it.every((name) => line.includes(name)))
        .map((it) => this.#line(it, "fired")),
    );
    if (last?.from && last.to) marks.unshift(this.#line([last.from, last.to], "trail"));
    if (hint?.from && hint.to) marks.push(this.#line([hint.from, hint.to], "suggested"));
    if (better?.from && better.to) marks.push(this.#line([better.from, better.to], "better"));
    patch(this.#marks, ...marks);

    const names = [...new Set(calls.map(({ call }) => call))].map((call) => callNames()[call]);
    this.#shout.hidden = names.length === 0;
    this.#shout.className = names.length > 1 ? "shout several" : "shout";
    patch(
      this.#shout,
      html("b", {}, names.map((it) => it[0]).join("")),
      names.map((it) => it[1]).join(" "),
    );

    for (const [name, { button }] of this.#points) {
      const motion = this.#motionAt(name, scene);
      this.#motions.set(name, motion);
      drawPoint(button, name, scene, motion);
    }
  }

  /** Only a change that the last move made is animated, so stepping back is still. @param {string} name @param {Scene} scene @returns {Motion} */
  #motionAt(name, scene) {
    const { last } = scene;
    const look = lookOf(scene, name);
    const before = this.#motions.get(name);
    if (!before || !last) return { look };
    const isTaken = last.takes.includes(name);
    const isLifted = last.lifts.includes(name);
    if (before.look === look) return isTaken || isLifted || last.to === name ? before : { look };
    const [from, to] = [last.from ?? name, name].map((it) => this.#points.get(it));
    const hasArrived = last.to === name && before.look !== "covered";
    const wasEnemy = before.look !== last.side && before.look !== "covered";
    const taken = isTaken && wasEnemy ? before.look : undefined;
    return {
      look,
      arrival: hasArrived && from && to ? [from.x - to.x, from.y - to.y] : undefined,
      taken,
      isLifted: isLifted && before.look === "covered",
    };
  }

  /** @param {string[]} names points on one straight line */
  #ends(names) {
    const ends = names
      .flatMap((name) => this.#points.get(name) ?? [])
      .sort((a, b) => a.x - b.x || a.y - b.y);
    return /** @type {const} */ ([ends[0], ends[ends.length - 1]]);
  }

  /** @param {string[]} names @param {string} kind */
  #line(names, kind) {
    const [from, to] = this.#ends(names);
    return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: kind });
  }

  /** Moves the focus to the next point of the row or column. @param {KeyboardEvent} event @param {number} x @param {number} y */
  #step(event, x, y) {
    if (!(event.key in arrows)) return;
    event.preventDefault();
    const [dx, dy] = arrows[event.key];
    /** @param {{x: number, y: number}} point */
    const ahead = (point) => (point.x - x) * dx + (point.y - y) * dy;
    const [next] = [...this.#points.values()]
      .filter((point) => ahead(point) > 0 && (dx === 0 ? point.x === x : point.y === y))
      .sort((a, b) => ahead(a) - ahead(b));
    next?.button.focus();
  }
}

/** @param {Stones} stones @param {string} point */
export const stoneOn = (stones, point) =>
  /** @type {const} */ (["black", "white", "covered"]).find((kind) => stones[kind].includes(point));

/** @param {Move | undefined} move @param {string} name */
export const isPointOf = (move, name) =>
  Boolean(move && (move.from === name || move.to === name || move.victims.includes(name)));

/** The stone that a point shows: a move that is under way has already stepped. @param {Scene} scene @param {string} name */
function lookOf({ stones, picker, unsent }, name) {
  const step = unsent ?? picker?.pending;
  if (step?.to === name) return step.side;
  return step?.from === name ? undefined : stoneOn(stones, name);
}

/**
 * @param {HTMLElement} button
 * @param {string} name
 * @param {Scene} scene
 * @param {Motion} motion
 */
function drawPoint(button, name, scene, { arrival, taken, isLifted }) {
  const { last, hint, better, heat, picker, unsent } = scene;
  const pending = picker?.pending;
  const stone = lookOf(scene, name);
  const isChoice = Boolean(picker?.choices.includes(name));
  const states = {
    last: last?.to === name,
    selected: (pending ? pending.to : picker?.from) === name || picker?.chosen.includes(name),
    target: picker?.from && !pending && isChoice,
    victim: picker?.isTaking && isChoice,
    playable: isChoice,
    hinted: isPointOf(hint, name),
    better: isPointOf(better, name),
    unsent: unsent?.to === name,
  };
  button.className = [
    "point",
    ...Object.entries(states).flatMap(([state, on]) => (on ? state : [])),
  ].join(" ");
  const look = stone ?? (last?.takes.includes(name) && !states.target ? "gone" : "");
  const piece = html("span", { class: `stone ${look}` });
  if (arrival || (taken && stone === "covered")) piece.classList.add("arriving");
  if (arrival?.some(Boolean)) {
    piece.classList.add("sliding");
    piece.style.setProperty("--dx", arrival[0].toFixed(1));
    piece.style.setProperty("--dy", arrival[1].toFixed(1));
  }
  const cell = heat?.[name];
  patch(
    button,
    piece,
    taken && html("span", { class: `stone taken ${taken}` }),
    isLifted && html("span", { class: "stone covered lifted" }),
    cell && html("span", { class: `heat ${cell.grade}` }, cell.mark),
  );
  const told = [
    name,
    stone
      ? { black: t("black stone"), white: t("white stone"), covered: t("covered stone") }[stone]
      : term("point", "empty"),
    states.victim && t("may be taken"),
    states.target && t("free to move to"),
    states.hinted && t("part of the hint"),
    states.better && t("part of the better move"),
    cell?.label,
  ];
  button.setAttribute("aria-label", told.filter(Boolean).join(", "));
}
