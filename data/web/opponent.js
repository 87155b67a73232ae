// The program's turns.
import { Answer } from "./answer.js";
import { warn, withdraw } from "./notices.js";
import { t } from "./text.js";
import { pause } from "./widgets.js";

// Long enough to see what one's own move did before the answer covers it.
const pauseAfter = { lifting: 1800, capture: 900, move: 300 };

export class Opponent {
  /** @type {Answer<GameChange>} */
  #reply = new Answer("reply", () => {});
  #turns = 0;

  stop() {
    this.#turns += 1;
    this.#reply.clear();
    withdraw("reply");
  }

  /** @param {import("./notebook.js").Notebook} notebook */
  async move(notebook) {
    const { record, program_to_move: level, history } = notebook.game;
    const turn = ++this.#turns;
    const last = history.at(-1);
    const seed = Math.floor(Math.random() * 2 ** 31);
    await this.#reply.find(async (ask) => {
      const [{ moves, choose }] = await Promise.all([
        ask("reply", { record, level, seed }),
        pause(pauseAfter[last?.lifts.length ? "lifting" : last?.takes.length ? "capture" : "move"]),
      ]);
      return { moves, choose };
    });
    if (turn !== this.#turns) return;
    const { value, error } = this.#reply;
    if (error) {
      warn(t("The program could not move: {cause}", { cause: error }), {
        key: "reply",
        action: { label: t("Try again"), run: () => this.move(notebook) },
        closes: false,
      });
    }
    if (value) await notebook.change(value);
  }
}
