// A board of 雙陸 to touch: a horse, and then where it goes. It is told which paths are open.
import { fill, html, svg } from "./dom.js";
import { arrow, bar, field, horse, off, ring, size, stack } from "./shuanglu-drawing.js";
import { thrownDice, topSpot, touchArea } from "./shuanglu-drawing.js";
import { t, term } from "./text.js";

/**
 * @typedef {Pick<TablesState, "board"> &
 *   Partial<Pick<TablesState, "side" | "legends" | "numbers" | "paths" | "last_turn">>} Scene
 */

/** @type {Side[]} */
const sides = ["white", "black"];
/** @param {Side} side @returns {Side} */
const rival = (side) => (side === "white" ? "black" : "white");

/** @param {TablesHorses} horses @param {Side} side @param {number} place @param {number} more */
const adding = (horses, side, place, more) => ({
  ...horses,
  [side]: horses[side].map((count, index) => (index === place ? count + more : count)),
});

/** @param {TablesHorses} horses @param {Side} side @param {TablesStep} step */
const stepped = (horses, side, { from, to, hit }) =>
  adding(adding(hit ? adding(horses, rival(side), to, -1) : horses, side, from, -1), side, to, 1);

/** A path as if it were one step. @param {TablesStep[]} path */
const whole = (path) => ({ ...path[path.length - 1], from: path[0].from, path });

export class TablesBoard {
  node = html("div", { class: "ground tables" });
  /** The place of the horse that is chosen. @type {number | null} */
  chosen = null;
  #onMove;
  #onChoice;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {TablesStep[]} */
  #arrows = [];
  #field = svg("g", { "aria-hidden": "true" });
  #fieldKey = "";
  #marks = svg("g", { class: "marks", "aria-hidden": "true" });
  #legends = { white: html("p"), black: html("p") };
  /** @type {{place: number, owner: Side | null, node: SVGElement | HTMLElement}[]} */
  #places = [];

  /**
   * @param {(path: TablesStep[]) => void} [onMove]
   * @param {(wasRefused: boolean) => void} [onChoice] after any other touch
   */
  constructor(onMove = () => {}, onChoice = () => {}) {
    this.#onMove = onMove;
    this.#onChoice = onChoice;
    const trays = Object.fromEntries(
      sides.map((side) => [side, this.#addPlace(off, side, html("div", { class: "tray" }))]),
    );
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${size.width} ${size.height}` },
      this.#field,
      ...sides.map((side) => this.#addPlace(bar, side, svg("g"))),
      ...Array.from({ length: 24 }, (_, index) => this.#addPlace(24 - index, null, svg("g"))),
      this.#marks,
    );
    /** @param {Side} side */
    const seat = (side) => html("div", { class: "edge" }, this.#legends[side], trays[side]);
    fill(this.node, seat("black"), picture, seat("white"));
    this.node.onkeydown = (event) => {
      if (event.key === "Escape") this.#choose(null, false);
    };
  }

  /** @param {number} place @param {Side | null} owner @param {SVGElement | HTMLElement} node */
  #addPlace(place, owner, node) {
    Object.assign(node.dataset, { place }, owner && { owner });
    node.role = "button";
    node.onclick = () => this.#touch(place, owner);
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#touch(place, owner);
    };
    this.#places.push({ place, owner, node });
    return node;
  }

  get #legal() {
    return (this.#scene?.paths ?? []).map(whole);
  }

  /** @param {number} place @param {Side | null} owner */
  #touch(place, owner) {
    const legal = this.#legal;
    if (legal.length === 0 || (owner && owner !== this.#scene?.side)) return;
    const move = legal.find(({ from, to }) => from === this.chosen && to === place);
    if (move) return this.#onMove(move.path);
    // A finger that misses a narrow point does not drop the horse.
    if (!legal.some(({ from }) => from === place)) return this.#choose(this.chosen, true);
    this.#choose(place === this.chosen ? null : place, false);
  }

  /** @param {number | null} place @param {boolean} wasRefused */
  #choose(place, wasRefused) {
    const legal = this.#legal;
    const mustEnter = legal.length > 0 && legal.every(({ from }) => from === bar);
    this.chosen = mustEnter ? bar : place;
    this.#draw();
    this.#onChoice(wasRefused);
  }

  /** @param {Scene} scene @param {TablesStep[]} arrows */
  show(scene, arrows = []) {
    [this.#scene, this.#arrows] = [scene, arrows];
    this.#choose(null, false);
    // The keyboard goes on from the first horse that can move.
    if (!this.node.querySelector(":focus-visible")) return;
    this.#places.find(({ node }) => node.tabIndex === 0)?.node.focus();
  }

  /** @param {TablesStep[]} arrows */
  point(arrows) {
    this.#arrows = arrows;
    this.#draw();
  }

  /** Moves the horses of what is shown, and sends each that is hit to its bar. @param {TablesStep[]} steps @param {number} ms for each */
  async animate(steps, ms) {
    const scene = this.#scene;
    if (!scene?.side || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    /** @type {TablesHorses} */
    let horses = scene.board;
    let shown = scene;
    /** @param {Side} side @param {number} from @param {number} to @param {boolean} isHit */
    const carry = async (side, from, to, isHit) => {
      const start = topSpot(horses, from, side);
      const lifted = adding(horses, side, from, -1);
      horses = adding(lifted, side, to, 1);
      const landed = { ...horses, [rival(side)]: horses[rival(side)].with(to, 0) };
      const end = topSpot(
        steps.some((step) => step.hit && step.to === to) ? landed : horses,
        to,
        side,
      );
      if (this.#scene !== shown) return; // something else has been shown meanwhile
      shown = { ...scene, board: { ...scene.board, ...lifted }, paths: [], last_turn: [] };
      this.show(shown);
      const flying = horse({ x: 0, y: 0 }, side);
      this.#marks.append(...(isHit ? [ring("blow", start)] : []), flying);
      const frames = [start, end].map(({ x, y }) => ({ translate: `${x}px ${y}px` }));
      const duration = isHit ? 450 : ms;
      flying.animate(frames, { duration, easing: "ease-in-out", fill: "forwards" });
      // Not the animation's own end, which never comes in a hidden tab.
      await new Promise((resolve) => setTimeout(resolve, duration));
    };
    for (const { from, to, hit } of steps) {
      await carry(scene.side, from, to, false);
      if (hit) await carry(rival(scene.side), to, bar, true);
    }
  }

  #draw() {
    if (!this.#scene) return;
    const { board, legends, side: mover = "white", numbers = [] } = this.#scene;
    const legal = this.#legal;
    const fieldKey = JSON.stringify([board.labels, board.goal, board.gate]);
    if (fieldKey !== this.#fieldKey) fill(this.#field, ...field(board));
    this.#fieldKey = fieldKey;
    for (const side of sides) {
      const stone = html("span", { class: `stone ${side}` });
      fill(this.#legends[side], ...(legends ? [stone, legends[side]] : []));
    }
    for (const { place, owner, node } of this.#places) {
      const steps = owner && owner !== mover ? [] : legal;
      const arrival = steps.find(({ from, to }) => from === this.chosen && to === place);
      const canMove = steps.some(({ from }) => from === place);
      node.classList.toggle("target", Boolean(arrival));
      node.classList.toggle("far", Boolean(arrival?.path[1]));
      node.classList.toggle("movable", canMove);
      node.ariaPressed = String(canMove && place === this.chosen);
      node.ariaDisabled = String(!arrival && !canMove);
      node.tabIndex = arrival || canMove ? 0 : -1;
      node.ariaLabel = placeName(board, place, owner);
      if (place === off && owner) {
        node.style.display = board.bears_off && legends ? "" : "none";
        fill(node, term("shuanglu", "off"), html("b", {}, String(board[owner][off])));
        continue;
      }
      const landing = arrival && topSpot(stepped(board, mover, arrival), place, mover);
      fill(
        node,
        touchArea(place, owner ?? mover),
        ...(owner ? [owner] : sides).flatMap((side) => stack(board, place, side)),
        canMove && !arrival && ring("lift", topSpot(board, place, mover)),
        landing && ring(arrival.hit ? "landing hit" : "landing", landing),
      );
    }
    // The marks of the last turn would cover those of a horse that is about to be hit.
    const isChoosing = legal.some(({ from, hit }) => hit && from === this.chosen);
    fill(
      this.#marks,
      ...(isChoosing ? [] : this.#lastTurnMarks()),
      ...this.#arrowMarks(),
      ...thrownDice(numbers, mover),
    );
  }

  // A ring on each stack that the other side has just added to.
  #lastTurnMarks() {
    const { board, side, last_turn: throws = [] } = /** @type {Scene} */ (this.#scene);
    return throws.flatMap(({ colour, steps }) =>
      steps
        .filter(({ to }) => colour !== side && to !== off && board[colour][to] > 0)
        .map(({ to }) => ring("arrived", topSpot(board, to, colour))),
    );
  }

  #arrowMarks() {
    const { board, side = "white" } = /** @type {Scene} */ (this.#scene);
    /** @type {TablesHorses} */
    let horses = board;
    return this.#arrows.flatMap((step) => {
      const from = topSpot(horses, step.from, side);
      horses = stepped(horses, side, step);
      const to = topSpot(horses, step.to, side);
      return [step.hit && ring("victim", to), arrow(from, to)];
    });
  }
}

/** @param {TablesLayout} board @param {number} place @param {Side | null} owner */
function placeName(board, place, owner) {
  const [white, black] = sides.map((side) => (owner === rival(side) ? 0 : board[side][place]));
  if (place === off) return t("Off the board: {white} white, {black} black", { white, black });
  if (place === bar) return t("Waiting to enter: {white} white, {black} black", { white, black });
  return t("Point {point}: {white} white, {black} black", {
    point: board.labels[place - 1],
    white,
    black,
  });
}
