// A repertoire to read and to drill. The server plays the other side, and judges each answer.
import { ask, Channel } from "./api.js";
import { Board } from "./board.js";
import { byId, control, fill, html, offer } from "./dom.js";
import { MovePicker } from "./picker.js";
import { saveRecord } from "./records.js";
import { t } from "./text.js";

// A missed line comes back after this many others.
const linesBetween = 2;

export class RepertoireView {
  #about;
  #board;
  #builds = new Channel("repertoire");
  #steps = new Channel("drill");
  /** @type {Repertoire | null} */
  #repertoire = null;
  /** @type {GameState | null} */
  #state = null;
  #picker = new MovePicker([]);
  /** The lines that a drill has yet to ask; the first is in hand. @type {number[]} */
  #waiting = [];
  /** @type {Set<number>} */
  #missed = new Set();
  /** The last answer of the drill, or null outside one. @type {DrillStep | null} */
  #step = null;
  #slipped = false;
  #showsDue = false;

  /** @param {About} about */
  static async create(about) {
    return new this(about);
  }

  /** @param {About} about */
  constructor(about) {
    this.#about = about;
    this.#board = new Board(byId("repertoire-board"), about, (point) => this.#pick(point));
    for (const menu of ["side", "turns", "rules"]) {
      byId(`repertoire-${menu}`).onchange = () => this.#build();
    }
    byId("repertoire-save").onclick = () =>
      saveRecord(this.#repertoire?.record ?? "", "repertoire");
    byId("drill-start").onclick = () => this.#startDrill();
    byId("drill-next").onclick = () => this.#askLine();
    byId("drill-stop").onclick = () => this.#show([]);
    byId("drill-hint").onclick = () => {
      this.#slipped = this.#showsDue = true;
      this.draw();
    };
    this.#offerRules();
    this.#build();
  }

  /** @param {About} about */
  async translate(about) {
    this.#about = about;
    this.#offerRules();
    if (this.#step) this.#step.summary = "";
    if (this.#state) this.#state = await ask("game", { record: this.#state.record });
    if (this.#repertoire) await this.#fetch();
  }

  #offerRules() {
    const { rules } = this.#about;
    const choices = rules.map(({ name, title }) => [name, title]);
    offer(control("repertoire-rules"), choices, rules[0].name);
  }

  /** The fields that every request here has. */
  get #asked() {
    return { rules: control("repertoire-rules").value, as: control("repertoire-side").value };
  }

  async #build() {
    this.#repertoire = null;
    this.#listLines();
    await Promise.all([this.#show([]), this.#fetch()]);
  }

  async #fetch() {
    const turns = Number(control("repertoire-turns").value);
    const plies = 2 * turns - (this.#asked.as === "black" ? 1 : 0);
    const repertoire = await this.#builds.search("repertoire", { ...this.#asked, plies });
    if (!repertoire) return;
    this.#repertoire = repertoire;
    this.#listLines();
    this.draw();
  }

  /** Leaves the drill, and puts these moves on the board. @param {string[]} moves */
  async #show(moves) {
    this.#step = null;
    this.#picker = new MovePicker([]);
    const state = await this.#steps.search("game", { rules: this.#asked.rules, moves });
    this.#state = state ?? this.#state;
    this.draw();
  }

  #listLines() {
    const { lines = [], transpositions = [] } = this.#repertoire ?? {};
    /** @type {(line: RepertoireLine, label: string) => HTMLElement} */
    const row = ({ moves, summary }, label) =>
      html(
        "div",
        {},
        html("span", { class: "small" }, label),
        ...moves.map((move, index) => {
          const button = html("button", {}, move);
          button.onclick = () => this.#show(moves.slice(0, index + 1));
          return button;
        }),
        html("span", { class: "small" }, summary),
      );
    fill(
      byId("repertoire-lines"),
      ...lines.map((line, index) => row(line, String(index + 1))),
      ...transpositions.map((line) => row(line, "=")),
    );
  }

  #startDrill() {
    this.#waiting = [];
    this.#missed.clear();
    for (const line of this.#repertoire?.lines.keys() ?? []) {
      this.#waiting.splice(Math.floor(Math.random() * (this.#waiting.length + 1)), 0, line);
    }
    this.#askLine();
  }

  #askLine() {
    this.#slipped = false;
    this.#advance({});
  }

  /** @param {{moves?: string[], answer?: string}} played */
  async #advance(played) {
    const line = this.#waiting[0];
    this.#picker = new MovePicker([]);
    /** @type {DrillStep | null} */
    const step = await this.#steps.search("drill", {
      ...this.#asked,
      ...played,
      line: this.#repertoire?.lines[line].moves,
      seed: Math.floor(Math.random() * 2 ** 31),
    });
    if (!step) return;
    [this.#step, this.#state] = [step, step.state];
    this.#slipped ||= step.slip;
    this.#showsDue = step.summary !== "";
    if (step.due.length > 0) {
      this.#picker = new MovePicker(step.state.legal);
    } else {
      this.#waiting.shift();
      if (this.#slipped) {
        this.#missed.add(line);
        this.#waiting.splice(linesBetween, 0, line);
      }
    }
    this.draw();
  }

  /** @param {string} point */
  #pick(point) {
    const answer = this.#picker.pick(point)?.move;
    this.draw();
    if (answer) this.#advance({ moves: this.#state?.history.map(({ move }) => move), answer });
  }

  /** @param {DrillStep} step */
  #task({ due, summary }) {
    if (this.#picker.pending) return t("Som! Choose a stone to take");
    if (due.length === 0) {
      if (this.#waiting.length === 0) return t("You have played every line without a slip.");
      return this.#slipped ? t("This line will come back.") : t("Right!");
    }
    if (summary) return summary;
    const count = this.#waiting.length;
    return this.#missed.has(this.#waiting[0])
      ? t("A line that you missed ({count} to go)", { count })
      : t("A new line ({count} to go)", { count });
  }

  draw() {
    const [state, step, picker] = [this.#state, this.#step, this.#picker];
    const isAsking = step !== null && step.due.length > 0;
    byId("repertoire-summary").textContent = this.#repertoire?.summary ?? t("Thinking…");
    control("drill-start").disabled = control("repertoire-save").disabled = !this.#repertoire;
    byId("repertoire-reading").hidden = step !== null;
    byId("drill-panel").hidden = step === null;
    byId("drill-hint").hidden = !isAsking;
    byId("drill-next").hidden = isAsking || this.#waiting.length === 0;
    byId("drill-task").className = isAsking || this.#slipped ? "task" : "task done";
    byId("drill-task").textContent = step && this.#task(step);
    if (!state) return;
    byId("repertoire-caption").textContent = state.captions.last_move || state.captions.status;
    this.#board.draw({
      stones: state.stones,
      last: picker.pending ?? state.history.at(-1),
      hint: state.legal.find(({ move }) => this.#showsDue && move === step?.due[0]),
      picker,
    });
  }
}
