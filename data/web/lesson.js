// The lesson, one position a step. The routes say what a move takes.
import { addressOf, checkFields, oneOf, setAddress } from "./address.js";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { byId, fill } from "./dom.js";
import { lessonSteps } from "./lesson-steps.js";
import { insist } from "./notices.js";
import { MovePicker } from "./picker.js";
import { prefer, preference } from "./storage.js";
import { t } from "./text.js";
import { button } from "./widgets.js";

const names = Object.keys(lessonSteps());

/** The position of a step, after the answer if one is given. @param {Fields} fields */
async function positionOf(fields) {
  checkFields(fields, ["step", "move"]);
  const name = oneOf(fields, "step", names);
  const { start, isAnswer } = lessonSteps()[name];
  /** @type {GameState} */
  let state = await ask("game", start);
  const answers = state.legal.filter(isAnswer);
  const move = oneOf(fields, "move", ["", ...answers.map((it) => it.move)]);
  if (move) state = await ask("game", { record: state.record, moves: [move] });
  return { name, move, state, answers: move ? [] : answers };
}

export class LessonView {
  #board;
  /** @type {Awaited<ReturnType<typeof positionOf>> | undefined} */
  #shown;
  /** @type {Fields} */
  #wanted = {};
  #picker = new MovePicker([]);
  #missed = false;

  /** @param {About} about */
  static async create(about) {
    return new LessonView(about);
  }

  /** @param {About} about */
  constructor(about) {
    this.#board = new Board(byId("lesson-board"), about, (point) => this.#pick(point));
    byId("lesson-next").onclick = () => {
      const step = this.#nextStep;
      return step ? this.#show({ step }, { push: true }) : location.assign(addressOf("play"));
    };
    byId("lesson-again").onclick = () => this.#shown && this.#show({ step: this.#shown.name });
    this.#offerSteps();
  }

  /** @param {Fields} fields */
  open(fields) {
    const step = names.find((it) => it === preference("lesson.step", "")) ?? names[0];
    return this.#show({ step, ...fields });
  }

  async translate() {
    this.#offerSteps();
    const { name = "", move } = this.#shown ?? {};
    if (move) await this.#show({ step: name, move });
    this.draw();
  }

  get #nextStep() {
    return names.at(names.indexOf(this.#shown?.name ?? "") + 1);
  }

  #offerSteps() {
    const buttons = Object.entries(lessonSteps()).map(([step, { character, title }]) =>
      button(character, () => this.#show({ step }, { push: true }), { "aria-label": title, title }),
    );
    fill(byId("lesson-steps"), ...buttons);
  }

  /** @param {Fields} fields @param {{push?: boolean}} [options] */
  async #show(fields, options) {
    this.#wanted = fields;
    const isWanted = () => this.#wanted === fields;
    const shown = await insist(() => positionOf(fields), isWanted);
    if (!shown || !isWanted()) return;
    [this.#shown, this.#picker, this.#missed] = [shown, new MovePicker(shown.answers), false];
    prefer("lesson.step", shown.name);
    setAddress("lesson", { step: shown.name, move: shown.move }, options);
    this.draw();
  }

  /** @param {string} point */
  async #pick(point) {
    if (!this.#shown || this.#shown.move) return;
    const picker = this.#picker;
    const move = picker.pick(point)?.move;
    if (move) return this.#show({ step: this.#shown.name, move });
    this.#missed = !picker.pending && !picker.from;
    this.draw();
  }

  draw() {
    if (!this.#shown) return;
    const { name, move, state, answers } = this.#shown;
    const { character, title, text, task } = lessonSteps()[name];
    const picker = this.#picker;
    const index = names.indexOf(name);
    this.#board.draw({
      stones: state.stones,
      last: move ? state.history.at(-1) : picker.pending,
      hint: this.#missed ? { ...answers[0], victims: [] } : undefined,
      // Until a move is begun, the picker's choices would give the answer away.
      picker: picker.pending || picker.from ? picker : undefined,
    });
    [...byId("lesson-steps").children].forEach(
      (it, place) => (it.ariaCurrent = place === index ? "step" : null),
    );
    byId("lesson-character").textContent = character;
    byId("lesson-count").textContent = t("Step {number} of {steps}", {
      number: index + 1,
      steps: names.length,
    });
    byId("lesson-title").textContent = title;
    byId("lesson-text").textContent = text;
    byId("lesson-task").className = move ? "task done" : this.#missed ? "task wrong" : "task";
    byId("lesson-task").textContent = move
      ? state.captions.lifting || t("Well done! {move}.", { move: state.captions.last_move })
      : picker.pending
        ? t("Som! Choose a stone to take")
        : this.#missed
          ? t("Not there. Look at the ringed point.")
          : task;
    byId("lesson-again").hidden = !move;
    byId("lesson-next").className = move ? "primary" : "";
    byId("lesson-next").textContent = this.#nextStep ? t("Next") : t("Play a game");
  }
}
