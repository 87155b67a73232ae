// The four captures, one position each. The server says what a move takes.
import { ask } from "./api.js";
import { Board, callNames } from "./board.js";
import { byId, fill, html } from "./dom.js";
import { MovePicker } from "./picker.js";
import { t } from "./text.js";

const lessons = () => [
  {
    call: "som",
    moves: "b6 g4 d6 d2",
    title: t("Som: three in a row"),
    text: t(
      "Line up three of your stones on any line, and call out: som! You take one enemy stone, whichever you like.",
    ),
    task: t("You are Black. Complete the row, then choose a white stone."),
  },
  {
    call: "tan",
    moves: "d7 b2 e4 f2",
    title: t("Taⁿ: the carrying pole"),
    text: t(
      "Step between two enemy stones on the side of a square, as if to carry a load at each end of a pole. You take both.",
    ),
    task: t("Place a black stone between two white ones."),
  },
  {
    call: "thoa",
    moves: "a4 g7 d2 f6",
    title: t("Thoa: the drag"),
    text: t(
      "Where two enemy stones stand together on a diagonal, arrive at its free end and drag both away.",
    ),
    task: t("Find the diagonal that holds two white stones."),
  },
  {
    call: "kong",
    moves: "a7 a4 e3 d5",
    title: t("Kòng: the strike"),
    text: t(
      "On the side of a square, trap an enemy stone between one of yours and the stone that you play. You take the one in the middle.",
    ),
    task: t("Close the trap on the white stone."),
  },
];

export class LessonView {
  #board;
  #index = 0;
  /** @type {GameState | null} */
  #state = null;
  #picker = new MovePicker([]);
  #missed = false;

  /** @param {About} about */
  static async create(about) {
    return new this(about);
  }

  /** @param {About} about @param {() => void} onFinish */
  constructor(about, onFinish) {
    this.#board = new Board(byId("lesson-board"), about, (point) => this.#pick(point));
    byId("lesson-next").onclick = () =>
      this.#index + 1 < lessons().length ? this.#open(this.#index + 1) : onFinish();
    this.#offerSteps();
    this.#open(0);
  }

  async translate() {
    this.#offerSteps();
    if (this.#state) this.#state = await ask("game", { record: this.#state.record });
    this.draw();
  }

  #offerSteps() {
    fill(
      byId("lesson-steps"),
      ...lessons().map(({ call }, index) => {
        const button = html("button", {}, callNames()[call].join(" "));
        button.onclick = () => this.#open(index);
        return button;
      }),
    );
  }

  get #answers() {
    return (this.#state?.legal ?? []).filter(({ calls }) =>
      calls.some(({ call }) => call === lessons()[this.#index].call),
    );
  }

  get #solved() {
    return Boolean(this.#state?.history.at(-1)?.takes.length);
  }

  /** @param {number} index */
  async #open(index) {
    this.#state = await ask("game", { moves: lessons()[index].moves });
    this.#index = index;
    this.#missed = false;
    this.#picker = new MovePicker(this.#answers);
    this.draw();
  }

  /** @param {string} point */
  async #pick(point) {
    if (!this.#state || this.#solved) return;
    const move = this.#picker.pick(point);
    this.#missed = !move && !this.#picker.pending;
    if (move) {
      this.#state = await ask("game", { record: this.#state.record, moves: [move.move] });
      this.#picker = new MovePicker([]);
    }
    this.draw();
  }

  draw() {
    if (!this.#state) return;
    const { call, title, text, task } = lessons()[this.#index];
    const { pending } = this.#picker;
    const played = this.#solved ? this.#state.history.at(-1) : undefined;
    const hint = this.#missed ? { ...this.#answers[0], victims: [] } : undefined;
    this.#board.draw({
      stones: this.#state.stones,
      last: played ?? pending,
      hint,
      picker: pending && this.#picker,
    });
    [...byId("lesson-steps").children].forEach((button, index) =>
      button.setAttribute("aria-current", index === this.#index ? "step" : "false"),
    );
    byId("lesson-character").textContent = callNames()[call][0];
    byId("lesson-count").textContent = t("Capture {number} of {captures}", {
      number: this.#index + 1,
      captures: lessons().length,
    });
    byId("lesson-title").textContent = title;
    byId("lesson-text").textContent = text;
    byId("lesson-task").className = played ? "task done" : "task";
    byId("lesson-task").textContent = played
      ? t("Well done! {move}.", { move: this.#state.captions.last_move })
      : pending
        ? t("Som! Choose a stone to take")
        : this.#missed
          ? t("Not there. Look at the ringed point.")
          : task;
    byId("lesson-next").textContent =
      this.#index + 1 < lessons().length ? t("Next") : t("Play a game");
  }
}
