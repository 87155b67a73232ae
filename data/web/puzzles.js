// Puzzles, one at a time. Each comes with a verdict on every move, and its seed finds it again.
import { checkFields, go, linkTo, setAddress, wholeNumber } from "./address.js";
import { Answer } from "./answer.js";
import { Board } from "./board.js";
import { byId, control } from "./dom.js";
import { warn } from "./notices.js";
import { showPages } from "./paper.js";
import { MovePicker } from "./picker.js";
import { PuzzleChoices, rulesIn } from "./puzzle-choices.js";
import { t } from "./text.js";
import { shareLink } from "./widgets.js";

const seeds = 1e6;
const newSeed = () => Math.floor(Math.random() * seeds);
const noStones = { black: [], white: [], covered: [] };

/** A set rises in difficulty, so a set of one would always be the easiest. @param {Fields} kind @param {number} seed */
function mixedDepth({ phase, theme, rules, difficulty }, seed) {
  const isPlentiful = phase === "slide" || (!theme && rules === "standard");
  return isPlentiful && !difficulty ? 1 + (seed % 3) : null;
}

export class PuzzleView {
  #board;
  #choices;
  /** @type {Answer<Puzzle>} */
  #puzzle = new Answer("puzzle", () => this.draw());
  /** @type {Answer<GameState>} */
  #position = new Answer("puzzle-position", () => this.draw());
  /** @type {Answer<void>} */
  #sheets = new Answer("sheet", () => this.draw());
  #picker = new MovePicker([]);
  /** @type {Fields} */
  #kind = {};
  #seed = 0;
  /** The last move that was tried; the winning one ends the puzzle. */
  #move = "";
  /** @type {"" | "hint" | "answer"} */
  #help = "";

  /** @param {About} about */
  static async create(about) {
    const choices = await PuzzleChoices.create(about, () => view.#next());
    /** @type {PuzzleView} */
    const view = new PuzzleView(about, choices);
    return view;
  }

  /** @param {About} about @param {PuzzleChoices} choices */
  constructor(about, choices) {
    this.#choices = choices;
    this.#board = new Board(byId("puzzle-board"), about, (point) => this.#pick(point));
    byId("puzzle-next").onclick = () => this.#next();
    byId("puzzle-hint").onclick = () => this.#try("", "hint");
    byId("puzzle-answer").onclick = () => this.#try(this.#puzzle.value?.best ?? "", "answer");
    byId("puzzle-back").onclick = () => this.#showPly((this.#position.value?.at ?? 1) - 1);
    byId("puzzle-forward").onclick = () => this.#showPly((this.#position.value?.at ?? 0) + 1);
    byId("puzzle-share").onclick = () =>
      shareLink(linkTo("puzzles", { ...this.#kind, seed: this.#seed }));
    byId("puzzle-play").onclick = () =>
      go("play", { ...rulesIn(this.#kind), position: this.#position.value?.position });
    byId("sheet-puzzles").onclick = () =>
      this.#print("puzzles", { ...this.#kind, seed: newSeed() });
    byId("sheet-rules").onclick = () => this.#print("rules", rulesIn(this.#kind));
    byId("sheet-board").onclick = () => this.#print("board", {});
  }

  /** @param {Fields} fields */
  async open(fields) {
    checkFields(fields, [...PuzzleChoices.fields, "seed", "move"]);
    const seed = wholeNumber(fields, "seed", 0, seeds) ?? newSeed();
    if (Object.keys(fields).length > 0) {
      await this.#choices.check(fields);
      this.#choices.show(fields);
    }
    this.#set(seed, fields.move ?? "");
  }

  /** @param {About} about */
  async translate(about) {
    await this.#choices.translate(about);
    this.#find(true);
  }

  leave() {
    this.#sheets.clear();
  }

  #next() {
    this.#set(newSeed(), "", { push: true });
    scrollTo({ top: 0 });
  }

  /** @param {number} seed @param {string} move @param {{push?: boolean}} [options] */
  #set(seed, move, options) {
    [this.#kind, this.#seed, this.#move, this.#help] = [this.#choices.kind, seed, move, ""];
    this.#record(options);
    this.#picker = new MovePicker([]);
    this.#position.clear();
    this.#find(false);
  }

  /** @param {{push?: boolean}} [options] */
  #record(options) {
    setAddress("puzzles", { ...this.#kind, seed: this.#seed, move: this.#move }, options);
  }

  /** @param {boolean} keep */
  async #find(keep) {
    const [kind, seed] = [this.#kind, this.#seed];
    await this.#puzzle.find(
      async (ask) => {
        const request = { ...kind, seed, count: 1, depth: mixedDepth(kind, seed) };
        const [puzzle] = (await ask("puzzle", request)).puzzles;
        if (!puzzle) throw new Error(t("No such puzzle was found in time."));
        return puzzle;
      },
      { keep },
    );
    if (!this.#puzzle.value || this.#puzzle.isBusy) return;
    if (this.#move && !this.#tried) {
      warn(t("{move} is not a move in this puzzle.", { move: this.#move }), { key: "link" });
      this.#try("", "");
    }
    await this.#showPly(this.#position.value?.at ?? (this.#isOver ? 1 : 0));
  }

  get #tried() {
    return this.#puzzle.value?.tries.find(({ move }) => move === this.#move);
  }

  get #isOver() {
    return this.#tried?.proven === "win";
  }

  /** Shows the start, or once the puzzle is over a position of its solution. @param {number} at */
  #showPly(at) {
    const puzzle = this.#puzzle.value;
    if (!puzzle) return;
    const line = this.#move === puzzle.best ? puzzle.solution : [this.#move];
    const moves = this.#isOver ? line : [];
    const game = { ...rulesIn(this.#kind), position: puzzle.position, moves, at };
    this.#picker = new MovePicker([]);
    return this.#position.find(
      async (ask) => {
        const state = await ask("game", game);
        if (moves.length === 0) this.#picker = new MovePicker(state.legal);
        return state;
      },
      { keep: true },
    );
  }

  /** @param {string} point */
  #pick(point) {
    const move = this.#picker.pick(point)?.move;
    if (move) this.#try(move, "");
    else this.draw();
  }

  /** @param {string} move @param {"" | "hint" | "answer"} help */
  #try(move, help) {
    [this.#move, this.#help] = [move, help];
    this.#record();
    if (this.#isOver) this.#showPly(1);
    else this.draw();
  }

  /** @param {string} sheet @param {object} request */
  #print(sheet, request) {
    this.#sheets.find(async (ask) => {
      const { pages, answer_pages } = await ask(`sheet/${sheet}`, request);
      showPages([...pages, ...answer_pages]);
    });
  }

  /** @param {Puzzle} puzzle */
  #remark({ hint, why }) {
    if (this.#help) return this.#help === "hint" ? hint : why;
    return this.#isOver ? `${t("Solved!")} ${this.#tried?.why}` : (this.#tried?.why ?? "");
  }

  /** @param {GameState} state */
  #task({ at, captions }) {
    if (this.#picker.pending) return t("Som! Choose a stone to take");
    return at > 0 ? captions.last_move : t("Just one move wins. Find it.");
  }

  draw() {
    const state = this.#position.value;
    const puzzle = state && this.#puzzle.value;
    const error = this.#puzzle.error || this.#position.error;
    const [picker, isOver] = [this.#picker, this.#isOver];
    this.#board.draw(
      state
        ? { stones: state.stones, last: state.history[state.at - 1] ?? picker.pending, picker }
        : { stones: noStones },
    );
    byId("puzzle-board").ariaBusy = String(!state);
    byId("puzzle-title").textContent = puzzle?.title ?? t("Puzzles");
    byId("puzzle-task").textContent =
      error || (state ? this.#task(state) : t("Looking for a puzzle…"));
    byId("puzzle-remark").className = isOver ? "task done" : this.#move ? "task wrong" : "task";
    byId("puzzle-remark").textContent = puzzle ? this.#remark(puzzle) : "";
    byId("puzzle-next").className = isOver ? "primary" : "";
    for (const name of ["hint", "answer", "share", "play"]) {
      control(`puzzle-${name}`).disabled = !puzzle;
    }
    byId("puzzle-hint").hidden = byId("puzzle-answer").hidden = isOver;
    byId("puzzle-steps").hidden = !isOver;
    control("puzzle-back").disabled = !state?.at;
    control("puzzle-forward").disabled = state?.at === state?.history.length;
    control("puzzle-theme").disabled = this.#kind.phase !== "place";
    byId("sheet-status").textContent = this.#sheets.isBusy ? t("Thinking…") : this.#sheets.error;
  }
}
