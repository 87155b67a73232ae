// The board: lines in SVG, and over them a button for each point.
import { fill, html, svg } from "./dom.js";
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
 * @property {Move} [hint]
 * @property {Heat} [heat]
 * @property {import("./picker.js").MovePicker} [picker]
 */

export class Board {
  /** @type {Map<string, {x: number, y: number, button: HTMLElement}>} */
  #points;
  #lines;
  #marks = svg("g");
  #shout = html("div", { "aria-hidden": true });
  #container;
  #lastDrawn = "";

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
      ...about.lines.map((line) => this.#line(line)),
      ...points.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 0.75 })),
      ...coordinates,
      this.#marks,
    );
    container.setAttribute("role", "group");
    fill(container, lines, this.#shout, ...points.map(({ button }) => button));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { last, hint } = scene;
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
    fill(this.#marks, ...marks);

    const names = [...new Set(calls.map(({ call }) => call))].map((call) => callNames()[call]);
    this.#shout.hidden = names.length === 0;
    this.#shout.className = names.length > 1 ? "shout several" : "shout";
    fill(
      this.#shout,
      html("b", {}, names.map((it) => it[0]).join("")),
      names.map((it) => it[1]).join(" "),
    );

    const isNewMove = (last?.move ?? "") !== this.#lastDrawn;
    this.#lastDrawn = last?.move ?? "";
    for (const [name, { button }] of this.#points) drawPoint(button, name, scene, isNewMove);
  }

  /** @param {string[]} names points on one straight line @param {string} [kind] */
  #line(names, kind) {
    const ends = names
      .flatMap((name) => this.#points.get(name) ?? [])
      .sort((a, b) => a.x - b.x || a.y - b.y);
    const [from, to] = [ends[0], ends[ends.length - 1]];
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

/**
 * @param {HTMLElement} button
 * @param {string} name
 * @param {Scene} scene
 * @param {boolean} isNewMove
 */
function drawPoint(button, name, { stones, last, hint, heat, picker }, isNewMove) {
  const pending = picker?.pending;
  const stone =
    pending?.to === name
      ? pending.side
      : pending?.from === name
        ? undefined
        : stoneOn(stones, name);
  const states = {
    last: last?.to === name,
    selected:
      (pending ? pending.to : picker?.from) === name || Boolean(picker?.chosen.includes(name)),
    target: Boolean(picker?.from && !pending && picker.choices.includes(name)),
    victim: Boolean(picker?.isTaking && picker.choices.includes(name)),
    playable: Boolean(picker?.choices.includes(name)),
    hinted: Boolean(hint && (hint.to === name || hint.victims.includes(name))),
  };
  button.className = [
    "point",
    ...Object.entries(states).flatMap(([state, on]) => (on ? state : [])),
  ].join(" ");
  const look = stone ?? (last?.takes.includes(name) && !states.target ? "gone" : "");
  const cell = pending ? undefined : heat?.[name];
  /** @type {Record<string, string>} */
  const proven = {
    win: term("value", "win"),
    draw: term("value", "draw"),
    loss: term("value", "loss"),
  };
  const label = cell && (proven[cell.label] ?? cell.label);
  fill(
    button,
    html("span", { class: `stone ${look}${states.last && isNewMove ? " arriving" : ""}` }),
    cell && html("span", { class: `heat ${cell.grade}` }, cell.mark),
  );
  const told = [
    name,
    stone
      ? { black: t("black stone"), white: t("white stone"), covered: t("covered stone") }[stone]
      : term("point", "empty"),
    states.victim && t("may be taken"),
    states.target && t("free to move to"),
    label,
  ];
  button.setAttribute("aria-label", told.filter(Boolean).join(", "));
}
