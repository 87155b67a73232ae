/** Narrows the server's list of legal moves to one, a point at a time: from, to, then victims. */
export class MovePicker {
  #legal;
  /** @type {string | null} */
  from = null;
  /** @type {string | null} */
  #to = null;
  /** The victims so far. @type {string[]} */
  chosen = [];

  /** @param {Move[]} legal */
  constructor(legal) {
    this.#legal = legal;
  }

  get #candidates() {
    return this.#legal.filter(
      ({ from, to, victims }) =>
        (!this.from || from === this.from) &&
        (!this.#to || to === this.#to) &&
        this.chosen.every((point) => victims.includes(point)),
    );
  }

  /** The step that has been made and awaits its victim. */
  get pending() {
    return this.#to ? this.#candidates[0] : undefined;
  }

  get isTaking() {
    return this.#to !== null || this.#legal.some(({ to, victims }) => !to && victims.length > 0);
  }

  /** The points that may be picked next. */
  get choices() {
    return this.#candidates.flatMap((move) => this.#nextPoints(move));
  }

  /** The moves that are still open once a point is picked. @param {string} point */
  movesThrough(point) {
    return this.#candidates.filter((move) => this.#nextPoints(move).includes(point));
  }

  /** @param {Move} move */
  #nextPoints({ from, to, victims }) {
    if (this.isTaking) return victims.filter((point) => !this.chosen.includes(point));
    const point = this.from ? to : (from ?? to);
    return point ? [point] : [];
  }

  reset() {
    this.from = this.#to = null;
    this.chosen = [];
  }

  /**
   * Any point that is not a choice starts again.
   * @param {string} point
   * @returns {Move | undefined} the move, once it is whole
   */
  pick(point) {
    if (!this.choices.includes(point)) {
      const another = point !== this.from && this.#legal.some(({ from }) => from === point);
      this.reset();
      if (another) this.from = point;
      return undefined;
    }
    if (this.isTaking) {
      this.chosen.push(point);
    } else if (!this.from && this.#legal[0].from) {
      this.from = point;
      return undefined;
    } else {
      this.#to = point;
    }
    const whole = this.#candidates.find(({ victims }) => victims.length === this.chosen.length);
    if (whole) this.reset();
    return whole;
  }
}
