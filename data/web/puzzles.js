// Puzzles, one at a time. The server sends each with its verdict on every move.
import { ask, Channel } from "./api.js";
import { Board } from "./board.js";
import { byId, control, offer } from "./dom.js";
import { showPages } from "./paper.js";
import { MovePicker } from "./picker.js";
import { chosenRules } from "./records.js";
import { t } from "./text.js";

const newSeed = () => Math.floor(Math.random() * 1e6);

export class PuzzleView {
  #board;
  #search = new Channel("puzzle");
  #printing = new Channel("sheet");
  #picker = new MovePicker([]);
  /** @type {Record<string, string>} */
  #rules = {};
  /** What was asked for; asking again gives the same puzzle. */
  #request = {};
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** @type {GameState | undefined} */
  #state;
  /** What the panel says, in words that follow the language. @type {(puzzle: Puzzle) => string} */
  #remark = () => "";
  /** Why there is no puzzle. */
  #absence = "";

  /** @param {About} about */
  static async create(about) {
    const view = new PuzzleView(about);
    await view.#offerChoices(about);
    view.#next();
    return view;
  }

  /** @param {About} about */
  constructor(about) {
    this.#board = new Board(byId("puzzle-board"), about, (point) => this.#pick(point));
    byId("puzzle-next").onclick = byId("puzzle-choices").onchange = () => this.#next();
    byId("puzzle-rules").onchange = () => (control("puzzle-house").value = "");
    byId("puzzle-hint").onclick = () => this.#say(({ hint }) => hint);
    byId("puzzle-answer").onclick = () =>
      this.#puzzle && this.#finish(this.#puzzle.best, ({ why }) => why);
    byId("sheet-puzzles").onclick = () =>
      this.#print("puzzles", { ...this.#wishes, seed: newSeed() });
    byId("sheet-rules").onclick = () => this.#print("rules", this.#rules);
    byId("sheet-board").onclick = () => this.#print("board", {});
  }

  /** @param {About} about */
  async translate(about) {
    await this.#offerChoices(about);
    await this.#load(this.#state?.history.map(({ move }) => move));
  }

  /** @param {About} about */
  async #offerChoices(about) {
    const { difficulties, themes } = await ask("puzzle/choices");
    /** @type {(choices: {name: string, title: string}[]) => string[][]} */
    const pairs = (choices) => choices.map(({ name, title }) => [name, title]);
    offer(control("puzzle-difficulty"), [["", t("Mixed")], ...pairs(difficulties)], "");
    offer(control("puzzle-theme"), [["", t("Any")], ...pairs(themes)], "");
    offer(control("puzzle-rules"), pairs(about.rules), about.rules[0].name);
  }

  get #wishes() {
    const phase = control("puzzle-phase").value;
    const theme = (phase === "place" && control("puzzle-theme").value) || null;
    return { ...this.#rules, phase, theme, difficulty: control("puzzle-difficulty").value || null };
  }

  async #next() {
    this.#rules = await chosenRules("puzzle");
    const wishes = this.#wishes;
    const seed = newSeed();
    // A set rises in difficulty, so a set of one would always be the easiest.
    const isPlentiful =
      wishes.phase === "slide" || (!wishes.theme && this.#rules.rules === "standard");
    const depth = isPlentiful && !wishes.difficulty ? 1 + (seed % 3) : null;
    this.#request = { ...wishes, depth, count: 1, seed };
    this.#remark = () => t("Just one move wins. Find it.");
    await this.#load();
  }

  /** @param {string[]} moves those that have been played in the puzzle */
  async #load(moves = []) {
    const request = this.#request;
    this.#puzzle = undefined;
    this.#absence = t("Looking for a puzzle…");
    this.draw();
    try {
      const set = await this.#search.search("puzzle", request);
      if (!set) return;
      const [puzzle] = set.puzzles;
      if (!puzzle) throw new Error(t("No such puzzle was found in time."));
      const state = await ask("game", { ...this.#rules, position: puzzle.position, moves });
      if (request !== this.#request) return;
      [this.#puzzle, this.#state] = [puzzle, state];
      this.#picker = new MovePicker(moves.length > 0 ? [] : state.legal);
    } catch (error) {
      this.#absence = /** @type {Error} */ (error).message;
    }
    this.draw();
  }

  /** @param {string} point */
  async #pick(point) {
    if (!this.#puzzle) return;
    const move = this.#picker.pick(point)?.move;
    const index = this.#puzzle.tries.findIndex((it) => it.move === move);
    if (!move) return this.draw();
    if (this.#puzzle.tries[index].proven !== "win")
      return this.#say(({ tries }) => tries[index].why);
    await this.#finish(move, ({ tries }) => `${t("Solved!")} ${tries[index].why}`);
  }

  /** @param {(puzzle: Puzzle) => string} remark */
  #say(remark) {
    this.#remark = remark;
    this.draw();
  }

  /** @param {string} move @param {(puzzle: Puzzle) => string} remark */
  async #finish(move, remark) {
    const puzzle = this.#puzzle;
    this.#picker = new MovePicker([]);
    const state = await ask("game", { ...this.#rules, position: puzzle?.position, moves: [move] });
    if (puzzle !== this.#puzzle) return;
    this.#state = state;
    this.#say(remark);
  }

  /** @param {string} sheet @param {object} request */
  async #print(sheet, request) {
    const sheets = await this.#printing.search(`sheet/${sheet}`, request);
    if (sheets) showPages([...sheets.pages, ...sheets.answer_pages]);
  }

  draw() {
    const puzzle = this.#puzzle;
    const state = puzzle && this.#state;
    const played = state?.history[0];
    const picker = this.#picker;
    this.#board.draw(
      state
        ? { stones: state.stones, last: played ?? picker.pending, picker }
        : { stones: { black: [], white: [], covered: [] } },
    );
    byId("puzzle-title").textContent = puzzle?.title ?? t("Puzzles");
    byId("puzzle-remark").className = played ? "task done" : "task";
    byId("puzzle-remark").textContent = !puzzle
      ? this.#absence
      : picker.pending
        ? t("Som! Choose a stone to take")
        : this.#remark(puzzle);
    control("puzzle-hint").disabled = control("puzzle-answer").disabled = !puzzle || !!played;
    control("puzzle-theme").disabled = control("puzzle-phase").value !== "place";
  }
}
