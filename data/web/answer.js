// A result that belongs to what is shown: a new question takes the old answer away at once.
import { Channel } from "./api.js";
import { insist } from "./notices.js";

/** @typedef {(route: string, body?: object) => Promise<any>} Ask */

/** Ends a job that another has replaced. */
class Superseded extends Error {}

/** @template T */
export class Answer {
  /** @type {T | undefined} */
  value;
  /** Why there is no answer, if the question was refused. */
  error = "";
  #channel;
  #onChange;
  /** @type {object | null} */
  #running = null;

  /** @param {string} name @param {() => void} onChange */
  constructor(name, onChange) {
    this.#channel = new Channel(name);
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#running !== null;
  }

  clear() {
    this.#channel.cancel();
    this.#running = null;
    this.value = undefined;
    this.error = "";
  }

  /**
   * @param {(ask: Ask, show: (partial: T) => void) => Promise<T>} job asks one thing at a time
   * @param {{keep?: boolean}} options `keep` leaves the last value until there is another
   */
  async find(job, { keep = false } = {}) {
    const kept = keep ? this.value : undefined;
    this.clear();
    const mine = (this.#running = {});
    const isLatest = () => this.#running === mine;
    /** @param {T | undefined} value */
    const show = (value) => {
      if (!isLatest()) return;
      this.value = value;
      this.#onChange();
    };
    /** @type {Ask} */
    const ask = async (route, body = {}) => {
      const answer =
        isLatest() && (await insist(() => this.#channel.search(route, body), isLatest));
      if (!answer || !isLatest()) throw new Superseded();
      return answer;
    };
    show(kept);
    try {
      const value = await job(ask, show);
      if (isLatest()) this.value = value;
    } catch (error) {
      if (isLatest()) [this.value, this.error] = [undefined, /** @type {Error} */ (error).message];
    }
    if (!isLatest()) return;
    this.#running = null;
    this.#onChange();
  }
}
