// A board of 三六九 on the ground, with its pieces. Its longer side is 1,000 units.
import { fill, html, svg } from "./dom.js";
import { scratchedLine } from "./scratch.js";
import { t } from "./text.js";
import { segments } from "./widgets.js";

const margin = 48;
/** These stay legible on a phone, however dense the board. */
const [leastPiece, leastLabel] = [34, 36];
const stepMs = 220;

/** @param {number} seat */
export const seatToken = (seat) =>
  html("span", { class: `slj-token slj-seat-${seat}` }, String(seat));

/** The totals that move a seat. @param {Race} game @param {number} seat */
export function totalsText({ seats, modulus }, seat) {
  const totals = seats[seat - 1].totals.join("-");
  return modulus ? t("rem. {totals}", { totals }) : totals;
}

/** Each zone has a shape as well as a colour. @param {number} zone @param {RaceSpot} at @param {number} radius */
function zoneMark(zone, [x, y], radius) {
  const corners = [4, 3, 6, 5][zone] ?? zone + 3;
  const points = Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });
  return svg("polygon", { class: `slj-zone slj-zone-${zone % 4}`, points: points.join(" ") });
}

/** @param {string} kind @param {RaceSpot} at @param {number} r */
const disc = (kind, [cx, cy], r) => svg("circle", { class: kind, cx, cy, r });

/** @param {string} text @param {RaceSpot} at @param {number} size */
const writing = (text, [x, y], size, kind = "slj-label") =>
  svg("text", { class: kind, x, y: y + 0.35 * size, "font-size": size }, text);

/** @param {SVGElement} node @param {RaceSpot[]} spots @param {KeyframeAnimationOptions} timing */
function travel(node, spots, timing) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const frames = spots.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  node.animate(frames, { fill: "backwards", ...timing });
}

export class RaceBoard {
  node;
  #shapes;
  #radius;
  #trails = svg("g");
  #pieces = svg("g");

  /** @param {Race} game */
  constructor({ board, title }) {
    this.#shapes = board;
    this.#radius = Math.min(56, Math.max(leastPiece, 0.42 * board.unit));
    const stroke = Math.min(8, Math.max(4, board.unit / 14));
    const head = Math.min(16, Math.max(9, board.unit / 6));
    this.node = svg(
      "svg",
      {
        class: "ground slj-board",
        viewBox: [-margin, -margin, board.width + 2 * margin, board.height + 2 * margin].join(" "),
        role: "img",
        "aria-label": t("The board of {game}", { game: title }),
      },
      ...board.lines.map((line) => {
        const [from, to] = line.map(([x, y]) => ({ x, y }));
        return line.length === 2
          ? scratchedLine(from, to, stroke)
          : svg("polyline", { class: "scratch", points: line.join(" "), "stroke-width": stroke });
      }),
      ...board.arrows.map(({ at, degrees }) =>
        svg("polygon", {
          class: "slj-arrow",
          points: `${head},0 ${-head},${0.8 * head} ${-head},${-0.8 * head}`,
          transform: `translate(${at}) rotate(${degrees})`,
        }),
      ),
      this.#trails,
      ...board.cells.flatMap(({ at, radius, zone, goal, text }) => {
        const size = Math.min(radius, this.#radius);
        // A mark must show from under the cell's name.
        const least = text ? leastLabel * Math.min(1.6, 0.9 + 0.4 * text.length) : 0;
        return [
          goal && disc("slj-goal", at, Math.max(size, 24, 0.85 * least)),
          zone === undefined
            ? disc("slj-cell", at, 0.5 * size)
            : zoneMark(zone, at, Math.max(size, least)),
        ];
      }),
      ...board.labels.map(({ at, size, text }) => writing(text, at, Math.max(size, leastLabel))),
      ...board.cells.map(({ at, text }) => text && writing(text, at, leastLabel)),
      this.#pieces,
    );
  }

  /** @param {number} cell */
  #at = (cell) => this.#shapes.cells[cell].at;

  /** @param {number} seat @param {number[]} cells */
  #trail(seat, cells) {
    const points = cells.map(this.#at).join(" ");
    return svg("polyline", { class: `slj-trail slj-seat-${seat}`, points });
  }

  /** @param {Pick<RacePiece, "seat"> & Partial<RacePiece>} piece @param {RaceSpot} at */
  #piece({ seat, owes, lifted }, at) {
    const r = this.#radius;
    /** @type {RaceSpot} */
    const corner = [-0.85 * r, 0.85 * r];
    const node = svg(
      "g",
      { class: `slj-piece slj-seat-${seat}${lifted ? " lifted" : ""}` },
      disc("slj-pebble", [0, 0], r),
      writing(String(seat), [0, 0], 1.2 * r, "slj-number"),
      ...(owes
        ? [disc("slj-debt", corner, 23), writing(String(owes), corner, leastLabel, "slj-owed")]
        : []),
    );
    node.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
    return node;
  }

  /**
   * @param {Sitting} state
   * @param {boolean} isNew whether its last throw has only now been made
   * @param {(number: number) => unknown} choose
   */
  show({ pieces, asked }, isNew, choose) {
    const upward = [...pieces].sort((a, b) => a.layer - b.layer);
    const drawn = upward.map((piece) => {
      const pile = upward.filter(({ cell }) => cell === piece.cell);
      const spread = Math.min(1.1, 2.4 / pile.length) * this.#radius;
      const shift = spread * (pile.indexOf(piece) - (pile.length - 1) / 2);
      const [x, y] = this.#at(piece.cell);
      /** @type {RaceSpot} */
      const at = [x + shift, y - shift / 2];
      const node = this.#piece(piece, at);
      if (isNew && piece.walked) {
        const spots = [...piece.walked.slice(0, -1).map(this.#at), at];
        // A piece that is caught waits for the one that catches it.
        const timing = piece.set_back
          ? { delay: 2 * stepMs, duration: 2 * stepMs }
          : { delay: stepMs, duration: stepMs * Math.sqrt(spots.length - 1) };
        travel(node, spots, { easing: "ease-in-out", ...timing });
      }
      return node;
    });
    const marks = (asked?.answers ?? []).map(({ number, text, cell }) => {
      if (cell === undefined) return null;
      const at = this.#at(cell);
      const mark = svg(
        "g",
        { class: "slj-choice", "data-choice": number },
        disc("slj-reach", at, 66),
        disc("slj-pebble", at, this.#radius),
        writing(text, at, 1.2 * this.#radius, "slj-number"),
      );
      mark.onclick = () => choose(number);
      return mark;
    });
    fill(this.#pieces, ...drawn, ...marks);
    const onward = pieces.filter(({ seat }) => seat === asked?.seat);
    fill(
      this.#trails,
      ...onward.map(({ seat, cell, ahead }) => this.#trail(seat, [cell, ...ahead])),
    );
  }

  /** Marks every way of a seat's route, and perhaps walks the first. @param {RaceSeat} seat */
  trace({ seat, route, start }, walks = false) {
    const steps = route
      .slice(start)
      .flatMap(({ cell, next }) => next.map((to) => [cell, route[to].cell]));
    fill(this.#trails, ...steps.map((cells) => this.#trail(seat, cells)));
    const spots = [];
    for (let step = route[start]; step; step = route[step.next[0]]) spots.push(this.#at(step.cell));
    const walker = this.#piece({ seat }, spots[0]);
    fill(this.#pieces, walker);
    if (walks) travel(walker, spots, { duration: stepMs * spots.length });
  }
}

/** What the marks on the cells mean. @param {Race} game */
export function boardKey({ zones }) {
  /** @param {SVGElement} mark @param {string} text */
  const entry = (mark, text) =>
    html(
      "li",
      {},
      svg("svg", { class: "ground", viewBox: "-40 -40 80 80", "aria-hidden": true }, mark),
      text,
    );
  return html(
    "ul",
    { class: "slj-key" },
    entry(disc("slj-goal", [0, 0], 26), t("A route ends on a ringed cell.")),
    ...zones.map((text, zone) => entry(zoneMark(zone, [0, 0], 30), text)),
  );
}

/** The board with one seat's route at a time. @param {Race} game */
export function routesPicture(game) {
  const board = new RaceBoard(game);
  board.trace(game.seats[0]);
  const label = t("Walk the route of a seat");
  const seats = game.seats.map(({ seat }) => [String(seat), String(seat)]);
  return html(
    "div",
    { class: "race-side slj-routes" },
    board.node,
    html("p", { class: "small" }, label),
    segments(label, seats, "1", (seat) => board.trace(game.seats[Number(seat) - 1], true)),
    boardKey(game),
  );
}
