// The review of a whole game: its graph, and the verdict on the move that is shown. It stands for
// the moves that it shares with the game, however that goes on.
import { Answer } from "./answer.js";
import { ask } from "./api.js";
import { isPointOf } from "./board.js";
import { byId, control, html } from "./dom.js";
import { revealBoard } from "./game-panel.js";
import { lineButtons } from "./line-buttons.js";
import { insist } from "./notices.js";
import { delegate, patch } from "./patch.js";
import { moveLabel, movesOf, sharedLength } from "./records.js";
import { graph } from "./review-graph.js";
import { t } from "./text.js";
import { choose, download } from "./widgets.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

export class Reviewer {
  /** @type {Answer<Review>} */
  #review;
  #notebook;

  /** @param {() => Notebook} notebook the one that is open @param {() => void} redraw */
  constructor(notebook, redraw) {
    this.#notebook = notebook;
    this.#review = new Answer("review", redraw);
    byId("review").onclick = () => this.#start();
    delegate(byId("report"), "save", () => this.#save());
    delegate(byId("report"), "close", () => {
      notebook().isReviewed = false;
      this.#review.clear();
      return notebook().sync();
    });
  }

  /** Reviews the open game again if it has had a review, as after a reload or in another language. */
  async renew({ keep = false } = {}) {
    const { game, isReviewed } = this.#notebook();
    if (!isReviewed || game.history.length === 0) return this.#review.clear();
    await this.#review.find((search) => search("review", { record: game.record, nodes: 200_000 }), {
      keep,
    });
  }

  async #start() {
    const notebook = this.#notebook();
    const { position } = notebook.shown;
    notebook.isReviewed = true;
    await Promise.all([this.renew(), notebook.sync()]);
    const deciding = this.#review.value?.deciding_ply;
    const hasStayed = notebook === this.#notebook() && notebook.shown.position === position;
    if (!deciding || !hasStayed) return;
    await notebook.show(deciding);
    revealBoard();
  }

  async #save() {
    const [notebook, review] = [this.#notebook(), this.#review.value?.record];
    await notebook.sync();
    const { record } = await insist(() => ask("game", { record: notebook.game.record, review }));
    download(record, "review.som");
  }

  /** The verdicts that still belong to the game. */
  get moves() {
    const moves = this.#review.value?.moves ?? [];
    const reviewed = moves.map(({ move }) => move);
    return moves.slice(0, sharedLength(reviewed, movesOf(this.#notebook().game)));
  }

  /** The verdict on the move that is shown. @returns {ReviewedMove | undefined} */
  get shown() {
    const { line, shown } = this.#notebook();
    return line ? undefined : this.moves[shown.at - 1];
  }

  /** Whether the better move is marked there. @param {string} point */
  rings(point) {
    return isPointOf(this.shown?.best_move, point);
  }

  /**
   * Shows the better move as a side line, from the position before this one.
   * @param {boolean} mayGoOn whether choosing its point could also be the game's next move
   * @returns {Promise<boolean>} false if it was meant as that
   */
  async offerBetter(mayGoOn) {
    const notebook = this.#notebook();
    const { ply = 0, best_line = [] } = this.shown ?? {};
    const moves = [...movesOf(notebook.game).slice(0, ply - 1), ...best_line];
    const instead = { better: best_line[0], move: moveLabel(notebook.game, ply) };
    const wish = mayGoOn
      ? await choose(t("Try the better move, or play on?"), [
          ["try", t("Try {better} instead of {move}", instead)],
          ["play", t("Play on in the game")],
        ])
      : "try";
    if (wish === "try") await notebook.show(ply, notebook.lineThrough(moves));
    return wish !== "play";
  }

  draw() {
    const { game, line, shown } = this.#notebook();
    const { value: review, error, isBusy } = this.#review;
    control("review").disabled = game.history.length === 0 || isBusy;
    const verdict = this.shown;
    patch(byId("verdict"), ...(verdict ? verdictOn(verdict, game) : []));
    if (!review) return patch(byId("report"), isBusy ? t("Reviewing the game…") : error);
    const judged = this.moves.length;
    const deciding = review.deciding_ply ?? Infinity;
    const isWhole = judged === review.moves.length && judged === game.history.length;
    patch(
      byId("report"),
      graph(review, Math.min(judged, line ? this.#notebook().rootOf(line) : shown.at)),
      html(
        "p",
        { class: "small" },
        t("Above the middle Black is ahead. Dots are errors, and thick bars are proofs."),
      ),
      !isWhole && html("p", { class: "small" }, t("The game has changed since this review.")),
      ...review.notes.map((note) => html("p", { class: "small" }, note)),
      deciding <= judged
        ? html(
            "p",
            {},
            html(
              "button",
              { id: "deciding", class: "quiet", "data-ply": deciding },
              t("The deciding move: {move}", { move: moveLabel(game, deciding) }),
            ),
          )
        : isWhole && html("p", {}, t("No single move decided the game.")),
      html(
        "div",
        { class: "row" },
        html(
          "button",
          { id: "save-review", class: "quiet", "data-save": true },
          t("Save with comments"),
        ),
        html("button", { class: "quiet", "data-close": true }, t("Close the review")),
      ),
    );
  }
}

/** @param {ReviewedMove} move @param {GameState} game */
function verdictOn({ ply, grade, verdict, best_line, refutation }, game) {
  /** @type {(id: string, title: string, line: string[] | undefined, from: number) => Node | null} */
  const row = (id, title, line, from) =>
    line?.length ? html("p", { id }, html("b", {}, title), lineButtons(line, from)) : null;
  return [
    html("p", {}, html("b", { class: grade }, moveLabel(game, ply)), ` ${verdict}`),
    best_line &&
      html("p", { class: "small" }, t("The better move is ringed in blue. Choose it to try it.")),
    row("better-line", t("Better:"), best_line, ply - 1),
    row("refutation", t("What it allows:"), refutation, ply),
  ];
}
