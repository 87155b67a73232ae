// A repertoire to read and to drill. The routes play the other side, and judge each answer.
import { checkFields, go, oneOf, setAddress } from "./address.js";
import { Answer } from "./answer.js";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { byId, control, fill, html, offer } from "./dom.js";
import { Drill } from "./drill.js";
import { MovePicker } from "./picker.js";
import { rememberControl } from "./storage.js";
import { t } from "./text.js";
import { button, download } from "./widgets.js";

const menus = ["side", "turns", "rules"];
/** @param {string} name */
const menu = (name) => control(`repertoire-${name}`);
const chosen = () => Object.fromEntries(menus.map((name) => [name, menu(name).value]));

export class RepertoireView {
  #board;
  /** @type {Answer<Repertoire & {drill: Drill}>} */
  #repertoire = new Answer("repertoire", () => this.#listLines());
  /** What is on the board; in a drill, with the verdict. @type {Answer<Partial<DrillStep> & {state: GameState}>} */
  #step = new Answer("drill", () => this.draw());
  #picker = new MovePicker([]);
  /** The line that is being read. */
  #moves = "";
  #isDrilling = false;
  #slipped = false;
  #showsDue = false;

  /** @param {About} about */
  static async create(about) {
    return new RepertoireView(about);
  }

  /** @param {About} about */
  constructor(about) {
    this.#board = new Board(byId("repertoire-board"), about, (point) => this.#pick(point));
    offerRules(about);
    for (const name of menus) rememberControl(menu(name), `repertoire.${name}`);
    byId("repertoire-choices").onchange = () => this.#build("", false, { push: true });
    byId("repertoire-save").onclick = () =>
      download(this.#repertoire.value?.record ?? "", "repertoire.som");
    byId("repertoire-play").onclick = () =>
      go("play", { rules: chosen().rules, moves: this.#moves });
    byId("drill-start").onclick = () => this.#askLine({ push: true });
    byId("drill-next").onclick = () => this.#askLine();
    byId("drill-restart").onclick = () => (this.#drill?.shuffle(), this.#askLine());
    byId("drill-stop").onclick = () => this.#read("", { push: true });
    byId("drill-hint").onclick = () => {
      this.#slipped = this.#showsDue = true;
      this.draw();
    };
  }

  /** @param {Fields} fields */
  async open(fields) {
    checkFields(fields, [...menus, "moves", "drill"]);
    const isDrill = oneOf(fields, "drill", ["", "1"]) !== "";
    /** @type {Fields} */
    const wanted = { ...chosen(), moves: "", ...fields };
    for (const name of menus) {
      oneOf(
        wanted,
        name,
        [...menu(name).querySelectorAll("option")].map(({ value }) => value),
      );
    }
    await ask("game", { rules: wanted.rules, moves: wanted.moves });
    for (const name of menus) menu(name).value = wanted[name];
    this.#build(wanted.moves, isDrill);
  }

  /** @param {About} about */
  async translate(about) {
    offerRules(about);
    const step = this.#step.value;
    if (!step || !this.#repertoire.value) return void this.#build(this.#moves, this.#isDrilling);
    this.#fetch(true);
    if (this.#step.isBusy) return;
    await this.#step.find(
      async (ask) => ({
        ...step,
        summary: "",
        state: await ask("game", { record: step.state.record }),
      }),
      { keep: true },
    );
  }

  get #drill() {
    return this.#repertoire.value?.drill;
  }

  /** @param {{push?: boolean}} [options] */
  #record(options) {
    setAddress(
      "repertoire",
      { ...chosen(), moves: this.#moves, drill: this.#isDrilling && 1 },
      options,
    );
  }

  /** @param {string} moves @param {boolean} isDrill @param {{push?: boolean}} [options] */
  async #build(moves, isDrill, options) {
    this.#step.clear();
    const found = this.#fetch(false);
    this.#read(moves, options, isDrill);
    await found;
    if (this.#isDrilling && this.#drill) this.#askLine();
  }

  /** @param {boolean} keep */
  #fetch(keep) {
    const { side, turns, rules } = chosen();
    const plies = 2 * Number(turns) - (side === "black" ? 1 : 0);
    return this.#repertoire.find(
      async (ask) => {
        const found = await ask("repertoire", { rules, as: side, plies });
        return { ...found, drill: new Drill(`${rules}.${side}.${turns}`, found.lines) };
      },
      { keep },
    );
  }

  /** @param {string} moves @param {{push?: boolean}} [options] */
  #read(moves, options, awaitsDrill = false) {
    [this.#moves, this.#isDrilling, this.#showsDue] = [moves, awaitsDrill, false];
    this.#picker = new MovePicker([]);
    this.#record(options);
    const game = { rules: chosen().rules, moves };
    this.#step.find(async (ask) => ({ state: await ask("game", game) }), { keep: true });
  }

  #listLines() {
    const { lines = [], transpositions = [] } = this.#repertoire.value ?? {};
    /** @type {(line: RepertoireLine, label: string) => HTMLElement} */
    const row = ({ moves, summary }, label) =>
      html(
        "div",
        {},
        html("span", { class: "small" }, label),
        ...moves.map((move, index) => {
          const value = moves.slice(0, index + 1).join(" ");
          const node = button(move, () => this.#read(value), { value });
          node.prepend(html("i", { class: `stone ${index % 2 ? "white" : "black"}` }));
          return node;
        }),
        html("p", { class: "small" }, summary),
      );
    fill(
      byId("repertoire-lines"),
      !this.#repertoire.value && (this.#repertoire.error || t("Thinking…")),
      ...lines.map((line, index) => row(line, String(index + 1))),
      ...transpositions.map((line) => row(line, "")),
    );
    this.draw();
  }

  /** @param {{push?: boolean}} [options] */
  #askLine(options) {
    if (this.#drill?.waiting.length === 0) this.#drill.shuffle();
    [this.#moves, this.#isDrilling, this.#slipped] = ["", true, false];
    this.#record(options);
    this.#step.clear();
    this.#advance({});
    scrollTo({ top: 0 });
  }

  /** @param {{moves?: string[], answer?: string}} played */
  #advance(played) {
    const { rules, side } = chosen();
    const line = this.#drill?.waiting[0].moves.split(" ");
    const request = { rules, as: side, ...played, line, seed: Math.floor(Math.random() * 2 ** 31) };
    [this.#picker, this.#showsDue] = [new MovePicker([]), false];
    this.#step.find(
      async (ask) => {
        /** @type {DrillStep} */
        const step = await ask("drill", request);
        this.#slipped ||= step.slip;
        this.#showsDue = step.summary !== "";
        if (step.due.length > 0) this.#picker = new MovePicker(step.state.legal);
        else this.#drill?.finishLine(this.#slipped);
        return step;
      },
      { keep: true },
    );
  }

  /** @param {string} point */
  #pick(point) {
    const answer = this.#picker.pick(point)?.move;
    const moves = this.#step.value?.state.history.map(({ move }) => move);
    if (answer) this.#advance({ moves, answer });
    else this.draw();
  }

  #task() {
    const { due, summary } = this.#step.value ?? {};
    const waiting = this.#drill?.waiting ?? [];
    if (!due) return this.#repertoire.error || t("Thinking…");
    if (this.#picker.pending) return t("Som! Choose a stone to take");
    if (due.length === 0) {
      if (waiting.length === 0) return t("You have played every line without a slip.");
      return this.#slipped ? t("This line will come back.") : t("Right!");
    }
    const count = waiting.length;
    const kind = waiting[0]?.isMissed
      ? t("A line that you missed ({count} to go)", { count })
      : t("A new line ({count} to go)", { count });
    return summary || t("{line}: play your move.", { line: kind });
  }

  draw() {
    const { state, due } = this.#step.value ?? {};
    const [picker, isDrilling] = [this.#picker, this.#isDrilling];
    const isLineOver = due?.length === 0;
    const count = this.#drill?.waiting.length ?? 0;
    byId("repertoire-summary").textContent = this.#repertoire.value?.summary ?? "";
    control("drill-start").disabled = control("repertoire-save").disabled = !this.#drill;
    control("drill-restart").disabled = !this.#drill;
    byId("drill-start").textContent = count
      ? t("Go on drilling ({count} to go)", { count })
      : t("Drill");
    byId("repertoire-reading").hidden = isDrilling;
    byId("drill-panel").hidden = !isDrilling;
    byId("drill-hint").hidden = !due?.length;
    byId("drill-next").hidden = !isLineOver || count === 0;
    byId("drill-task").className = isLineOver && !this.#slipped ? "task done" : "task";
    byId("drill-task").textContent = isDrilling ? this.#task() : "";
    for (const move of byId("repertoire-lines").querySelectorAll("button")) {
      move.ariaCurrent = move.value === this.#moves ? "true" : null;
    }
    byId("repertoire-caption").textContent =
      this.#step.error ||
      state?.captions.last_move ||
      (isDrilling
        ? (state?.captions.status ?? "")
        : t("Choose a move in a line to see it on the board."));
    this.#board.draw({
      stones: state?.stones ?? { black: [], white: [], covered: [] },
      last: picker.pending ?? state?.history.at(-1),
      hint: state?.legal.find(({ move }) => this.#showsDue && move === due?.[0]),
      picker,
    });
  }
}

/** @param {About} about */
function offerRules({ rules }) {
  offer(
    menu("rules"),
    rules.map(({ name, title }) => [name, title]),
    rules[0].name,
  );
}
