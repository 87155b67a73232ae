// Setting up a position, on the board or by typing. The server reads it, and says what it can mean.
import { ask } from "./api.js";
import { stoneOn } from "./board.js";
import { byId, control, fill, html } from "./dom.js";
import { insist } from "./notices.js";
import { rulesOf } from "./records.js";
import { t } from "./text.js";

const kinds = /** @type {const} */ (["black", "white", "covered"]);
/** @type {Fields} */
const blank = { black: "", white: "", covered: "", side: "", phase: "" };

/** @type {(stones: Stones) => Fields} */
const listsOf = (stones) => Object.fromEntries(kinds.map((it) => [it, stones[it].join(" ")]));

export class Setup {
  #redraw;
  /** @type {Fields} */
  #rules = {};
  /** What the lists and the menus hold. */
  #lists = blank;
  /** Those, or the position's text if that was changed last. @type {Fields} */
  #start = {};
  /** Changes wait for one another, so that each starts from the last. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Stones} */
  stones = { black: [], white: [], covered: [] };
  active = false;

  /** @param {() => void} redraw @param {(fields: Fields) => Promise<void>} begin */
  constructor(redraw, begin) {
    this.#redraw = redraw;
    for (const name of [...Object.keys(blank), "position"]) {
      const field = control(name === "position" ? "setup-text" : `setup-${name}`);
      field.oninput = () => {
        const change = { [name]: field.value };
        this.#change(() => change);
      };
    }
    byId("setup-cancel").onclick = () => this.close();
    byId("setup-clear").onclick = () => this.#change(() => blank);
    byId("setup-panel").onsubmit = async (event) => {
      event.preventDefault();
      await this.#queue;
      await begin({ ...this.#rules, ...this.#start });
    };
  }

  /** What has been set up so far, for the address. */
  get text() {
    return this.active && `?${new URLSearchParams(this.#start)}`;
  }

  /** @param {GameState} state @param {string} [text] to go on from, in place of the state's stones */
  open(state, text) {
    const { stones, side, phase } = state;
    this.active = true;
    this.#rules = rulesOf(state);
    this.stones = stones;
    // Whatever is stated here has to be kept true while the stones are changed.
    const shown = {
      ...listsOf(stones),
      side: phase === "slide" ? side[0] : "",
      phase: stones.black.length > 0 && stones.covered.length === 0 ? phase : "",
    };
    /** @type {Fields} */
    const start = text ? Object.fromEntries(new URLSearchParams(text)) : shown;
    this.#change(() => (start.position ? start : { ...blank, ...start }));
    this.#redraw();
  }

  close() {
    this.active = false;
    this.#redraw();
  }

  async translate() {
    if (this.active) await this.#change(() => this.#start);
  }

  /** @param {string} point */
  pick(point) {
    this.#change(() => {
      const now = stoneOn(this.stones, point);
      const next = kinds[now ? kinds.indexOf(now) + 1 : 0];
      const stones = { ...this.stones };
      for (const kind of kinds) stones[kind] = stones[kind].filter((it) => it !== point);
      if (next) stones[next].push(point);
      return listsOf(stones);
    });
  }

  /** @param {() => Fields} change */
  #change(change) {
    return (this.#queue = this.#queue.then(async () => {
      const changed = change();
      const isText = "position" in changed;
      if (!isText) this.#lists = { ...this.#lists, ...changed };
      this.#start = isText
        ? changed
        : Object.fromEntries(Object.entries(this.#lists).filter(([, value]) => value));
      try {
        /** @type {TypedBoard} */
        const board = await insist(() => ask("setup", { ...this.#rules, ...this.#start }));
        const { stones, side, phase } = board;
        this.stones = stones;
        if (isText) this.#lists = { ...listsOf(stones), side: side?.[0] ?? "", phase: phase ?? "" };
        this.#show(board.readings, board.problem);
      } catch (error) {
        this.#show([], /** @type {Error} */ (error).message);
      }
    }));
  }

  /** @param {Reading[]} readings @param {string | null} problem */
  #show(readings, problem) {
    const only = readings.length === 1 ? readings[0] : undefined;
    const text = this.#start.position ?? only?.position ?? "";
    for (const [name, value] of Object.entries({ ...this.#lists, text })) {
      const field = control(`setup-${name}`);
      if (field !== document.activeElement) field.value = value;
    }
    byId("setup-status").className = only ? "task done" : "task";
    byId("setup-status").textContent =
      problem ?? only?.title ?? t("The stones do not tell whose move it is. Choose:");
    control("setup-start").disabled = readings.length > 1;
    byId("setup-readings").hidden = readings.length < 2;
    fill(
      byId("setup-readings"),
      ...readings.map(({ title, side, phase }) => {
        const button = html("button", { type: "button" }, title);
        button.onclick = () => this.#change(() => ({ side: side[0], phase }));
        return button;
      }),
    );
    this.#redraw();
  }
}
