// The review of a whole game: its graph, and the verdict on the move that is shown.
import { Channel } from "./api.js";
import { byId, control, fill, html, svg } from "./dom.js";
import { saveRecord } from "./records.js";
import { t } from "./text.js";

/** @param {GameState} state */
const gameKey = ({ rules, rules_toml, start, history }) =>
  JSON.stringify([rules, rules_toml, start, history.map(({ move }) => move)]);

/** @param {Review} review @param {number} at @param {(ply: number) => void} goTo */
function graph({ for_black: standings, moves, deciding_ply }, at, goTo) {
  const [width, height, margin] = [440, 96, 8];
  const step = (width - 2 * margin) / moves.length;
  /** @type {(ply: number, advantage: number) => number[]} */
  const place = (ply, advantage) => [
    margin + ply * step,
    height / 2 - advantage * (height / 2 - margin),
  ];
  const points = standings.map((it, ply) => place(ply, it.practical_advantage));
  /** @type {(from: number[], to: number[], kind: string) => SVGElement} */
  const line = ([x1, y1], [x2, y2], kind) => svg("line", { x1, y1, x2, y2, class: kind });
  const [left, right] = [
    [margin, height / 2],
    [width - margin, height / 2],
  ];
  const picture = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg(
      "title",
      {},
      t("The evaluation through the game. The thin line is the estimate, and the bars are proofs."),
    ),
    svg("polygon", { points: [left, ...points, right].join(" ") }),
    line(left, right, "axis"),
    svg("text", { x: margin, y: 24 }, t("Black")),
    svg("text", { x: margin, y: height - 16 }, t("White")),
    line([points[at][0], 0], [points[at][0], height], "cursor"),
    ...moves.map((_, ply) => line(points[ply], points[ply + 1], "")),
    ...standings.map(
      ({ proven, advantage }, ply) =>
        proven &&
        line(
          place(Math.max(ply - 0.5, 0), advantage),
          place(Math.min(ply + 0.5, moves.length), advantage),
          "proven",
        ),
    ),
    ...moves
      .filter(({ mark }) => mark)
      .map(({ ply, mark }) =>
        svg("circle", {
          cx: points[ply][0],
          cy: points[ply][1],
          r: ply === deciding_ply ? 5.5 : mark === "?!" ? 1.8 : 3,
        }),
      ),
  );
  picture.onclick = (event) => {
    const box = picture.getBoundingClientRect();
    const ply = Math.round((((event.clientX - box.left) / box.width) * width - margin) / step);
    goTo(Math.max(0, Math.min(moves.length, ply)));
  };
  return picture;
}

/** @type {(move: ReviewedMove, label: string) => HTMLElement} */
const verdictOn = ({ grade, verdict }, label) =>
  html("p", { id: "verdict" }, html("b", { class: grade }, label), ` ${verdict}`);

export class Reviewer {
  #channel = new Channel("review");
  /** @type {Review | null} */
  #review = null;
  #key = "";
  #working = false;
  #goTo;

  /** @param {(ply: number) => void} goTo */
  constructor(goTo) {
    this.#goTo = goTo;
  }

  /** A review is kept for as long as the moves stay the same. @param {GameState} state */
  follow(state) {
    if (gameKey(state) === this.#key) return;
    this.#key = gameKey(state);
    this.#channel.cancel();
    this.#review = null;
    this.#working = false;
  }

  /** @param {GameState} state */
  async start(state) {
    await this.#ask(state);
    if (this.#review) this.#goTo(this.#review.deciding_ply ?? state.at);
  }

  /** @param {GameState} state */
  async translate(state) {
    if (this.#review) await this.#ask(state);
  }

  /** @param {GameState} state */
  async #ask(state) {
    this.#working = true;
    this.#review = null;
    this.draw(state);
    try {
      this.#review = await this.#channel.search("review", { record: state.record, nodes: 200_000 });
    } finally {
      this.#working = false;
    }
  }

  /** @param {number} ply from 1 */
  of(ply) {
    return this.#review?.moves[ply - 1];
  }

  /** @param {GameState} state */
  draw({ at, history }) {
    control("review").disabled = history.length === 0 || this.#working;
    const review = this.#review;
    if (!review) return fill(byId("report"), this.#working && t("Thinking…"));
    /** @param {number} ply */
    const label = (ply) => `${history[ply - 1].number} ${history[ply - 1].move}`;
    const deciding = review.deciding_ply;
    const jump = html(
      "button",
      { id: "deciding", class: "quiet", disabled: !deciding },
      deciding
        ? t("The deciding move: {move}", { move: label(deciding) })
        : t("No single move decided the game."),
    );
    jump.onclick = () => this.#goTo(deciding ?? at);
    const save = html("button", { id: "save-review", class: "quiet" }, t("Save with comments"));
    save.onclick = () => saveRecord(review.record, "review");
    fill(
      byId("report"),
      graph(review, at, this.#goTo),
      at > 0 && verdictOn(review.moves[at - 1], label(at)),
      ...review.notes.map((note) => html("p", { class: "small" }, note)),
      html("div", { class: "row" }, jump, save),
    );
  }
}
