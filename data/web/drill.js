// Which lines of a repertoire a drill has yet to ask. The browser keeps them from visit to visit.
import { prefer, preference } from "./storage.js";

// A missed line comes back after this many others.
const linesBetween = 2;

/** @typedef {{moves: string, isMissed: boolean}} Question */

export class Drill {
  #key;
  #lines;
  /** The first is in hand. @type {Question[]} */
  waiting;

  /** @param {string} name of the repertoire @param {RepertoireLine[]} lines */
  constructor(name, lines) {
    this.#key = `drill.${name}`;
    this.#lines = lines.map(({ moves }) => moves.join(" "));
    /** @type {Question[]} */
    const stored = preference(this.#key, []);
    this.waiting = [stored].flat().filter((it) => this.#lines.includes(it?.moves));
  }

  shuffle() {
    this.waiting = [];
    for (const moves of this.#lines) {
      const place = Math.floor(Math.random() * (this.waiting.length + 1));
      this.waiting.splice(place, 0, { moves, isMissed: false });
    }
    prefer(this.#key, this.waiting);
  }

  /** @param {boolean} slipped */
  finishLine(slipped) {
    const [line] = this.waiting.splice(0, 1);
    if (slipped) this.waiting.splice(linesBetween, 0, { ...line, isMissed: true });
    prefer(this.#key, this.waiting);
  }
}
