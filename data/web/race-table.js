// A race game in play: its actions, hints and log, and where it is kept. A view draws the board.
import { linkTo } from "./address.js";
import { Answer } from "./answer.js";
import { ask, NoAnswer } from "./api.js";
import { fill, html } from "./dom.js";
import { inform, insist, warn } from "./notices.js";
import { fileButton } from "./race-options.js";
import { SavedGame } from "./saved-games.js";
import { closedUp, language, t } from "./text.js";
import { button, download, shareLink, showDialog } from "./widgets.js";

/** @template S @typedef {{state: S, saved: SavedGame, lang: string}} Loaded */

/** In the address, this begins the fields that give the game on another machine. */
const prefix = "game.";
/** @param {string} name */
export const isGameField = (name) => name === "saved" || name.startsWith(prefix);

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {string} title @param {RaceState} state @returns {GameLabel} */
const labelOf = (title, { over, status, log }) => ({
  title,
  detail: over ? status : t("Throws so far: {number}", { number: log.length }),
});

/** A saved game's label. @param {string} family @param {{record: string}} data */
export async function describeSaved(family, { record }) {
  const state = await ask(`${family}/play`, { record });
  return labelOf((await ask(`${family}/show`, state.choice)).title, state);
}

/** @template {RaceState} S */
export class Table {
  board = html("div", { class: "race-board" });
  prompt = html("div", { class: "race-prompt", tabindex: -1 });
  node = html("div", { class: "race-table" }, this.board);
  #status = html("p", { class: "race-status", role: "status" });
  #hintNode = html("div", { class: "race-hint", "aria-live": "polite" });
  #tools = html("div", { class: "race-side" });
  #log = html("ol", { class: "race-log", reversed: true });
  #turn = html("div", { class: "race-side race-turn" }, this.#status, this.prompt, this.#hintNode);
  side = html("div", { class: "race-side" }, this.#turn, this.#tools);
  #undoButton = button("", () => this.#undo(), { "data-act": "undo" });
  #hintButton = button("", () => this.#findHint(), { "data-act": "hint" });
  #exhibit;
  #parts;
  /** @type {Loaded<S> | undefined} */
  #game;
  /** @type {Answer<RaceChild[]>} */
  #hint;
  /** The run of requests and animations that is going on, if any. @type {{isAsking: boolean} | null} */
  #run = null;
  #isOpen = false;

  /** @param {import("./exhibit.js").Exhibit<any>} exhibit @param {TableParts<S>} parts */
  constructor(exhibit, parts) {
    this.#exhibit = exhibit;
    this.#parts = parts;
    this.#hint = new Answer(`${exhibit.family}/hint`, () => this.#drawHint());
  }

  get state() {
    return this.#game?.state;
  }

  get #linkFields() {
    const fields = this.state ? (this.state.link ?? { record: this.state.record }) : {};
    return Object.fromEntries(Object.entries(fields).map(([name, it]) => [prefix + name, it]));
  }

  get address() {
    return { saved: this.#game?.saved.data && this.#game.saved.id, ...this.#linkFields };
  }

  /** @param {object} fields @returns {Promise<Loaded<S>>} */
  async #ask(fields, saved = new SavedGame(this.#exhibit.family)) {
    const lang = language;
    const state = await ask(`${this.#exhibit.family}/play`, { seed: freshSeed(), ...fields });
    return { state, saved, lang };
  }

  /** @param {string} record */
  load(record) {
    return this.#ask({ record, ...this.#parts.loadFields?.() });
  }

  /** The game that an address names; with no wish at all, the latest. @param {Fields} fields @param {RaceChoice} choice */
  async find(fields, choice) {
    const link = Object.entries(fields).flatMap(([name, value]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), value]] : [],
    );
    if (Object.keys(fields).length === 0) return this.#findLatest();
    if (fields.saved && (link.length === 0 || SavedGame.find(fields.saved))) {
      const saved = SavedGame.open(fields.saved);
      return this.#ask({ record: saved.data.record }, saved);
    }
    if (link.length === 0) return undefined;
    return this.#ask({
      ...(`${prefix}record` in fields ? {} : choice),
      ...Object.fromEntries(link),
    });
  }

  async #findLatest() {
    const saved = SavedGame.latest(this.#exhibit.family);
    try {
      return saved && (await this.#ask({ record: saved.data.record }, saved));
    } catch (error) {
      if (error instanceof NoAnswer) throw error;
      const cause = /** @type {Error} */ (error).message;
      warn(t("Your latest game cannot be opened: {cause}", { cause }));
      return undefined;
    }
  }

  /** Takes this game, or none, in place of the one on the table. @param {Loaded<S> | undefined} game */
  adopt(game) {
    this.#run = null;
    this.#keep(game);
    for (const node of [this.board, this.prompt, this.#status, this.#log]) fill(node);
  }

  /** Makes way for another game. */
  putAway() {
    if (this.state?.log.length && !this.state.over) inform(t("Your game is kept under My games."));
    this.adopt(undefined);
  }

  /** @param {Loaded<S> | undefined} game */
  #keep(game) {
    this.#game = game;
    this.#hint.clear();
    this.#drawHint();
    if (!game || (game.state.log.length === 0 && !game.saved.data)) return;
    game.saved.save(labelOf(this.#exhibit.game.title, game.state), { record: game.state.record });
  }

  open() {
    this.#isOpen = true;
    this.#drawTools();
    if (this.#run?.isAsking) return;
    void (this.#game ? this.#play(null) : this.#start(this.#parts.usual(), false));
  }

  close() {
    this.#isOpen = false;
    this.#hint.clear();
    this.#drawHint();
  }

  /** Ignored while another action or its animation is under way. @param {object} fields */
  async act(fields) {
    if (!this.#run) await this.#play(this.#step(fields));
  }

  #undo() {
    return this.#run?.isAsking || this.#play(this.#step({ undo: true }), { animates: false });
  }

  /** @param {object} fields @param {boolean} push */
  #start(fields, push) {
    const asking = () => this.#ask({ ...this.#exhibit.choice, ...fields });
    return this.#play(asking, { animates: false, push });
  }

  /** @param {object} fields */
  #step(fields) {
    const game = this.#game;
    if (!game) return null;
    return () =>
      this.#ask({ record: game.state.record, ...game.state.pending, ...fields }, game.saved);
  }

  /**
   * Asks, draws, and goes on for as long as no person is needed.
   * @param {(() => Promise<Loaded<S>>) | null} asking null to draw the game as it is
   */
  async #play(asking, { animates = true, push = false } = {}) {
    const run = (this.#run = { isAsking: asking !== null });
    const isCurrent = () => this.#run === run;
    this.#showBusy();
    try {
      do {
        const before = (asking && animates && this.state) || null;
        if (asking) {
          const game = await insist(asking, isCurrent);
          if (!game || !isCurrent()) return;
          this.#keep(game);
          this.#exhibit.remember({}, { push });
        }
        run.isAsking = push = false;
        if (!this.#game || !this.#isOpen) return;
        await this.#draw(this.#game.state, before);
        if (!isCurrent() || !this.#isOpen) return;
        animates = this.#game.lang === language;
        const fields = animates ? this.#parts.next?.(this.#game.state) : {};
        asking = fields ? this.#step(fields) : null;
      } while (asking);
    } finally {
      if (isCurrent()) this.#run = null;
      this.#showBusy();
    }
  }

  #showBusy() {
    this.node.ariaBusy = this.#turn.ariaBusy = String(this.#run !== null);
  }

  /** @param {S} state @param {S | null} before */
  #draw(state, before) {
    if (this.prompt.contains(document.activeElement)) this.prompt.focus({ preventScroll: true });
    this.#status.textContent = state.status;
    this.node.toggleAttribute("data-over", state.over);
    this.#status.classList.toggle("over", state.over);
    this.#undoButton.disabled = !state.can_undo;
    this.#hintButton.disabled = !state.can_hint;
    fill(this.#log, ...state.log.map((line) => html("li", {}, closedUp(line))).reverse());
    return this.#parts.draw(state, before);
  }

  #findHint() {
    const state = this.state;
    if (!state || this.#run) return;
    const { fields, show } = this.#parts.hint(state);
    const question = { record: state.record, ...state.pending, ...fields };
    return this.#hint.find(async (ask) =>
      show(await ask(`${this.#exhibit.family}/hint`, question)),
    );
  }

  #drawHint() {
    const { value = [], error, isBusy } = this.#hint;
    fill(this.#hintNode, isBusy && t("Thinking…"), error, ...value);
    if (value.length > 0) this.#hintNode.scrollIntoView({ block: "nearest" });
  }

  async #offerNewGame() {
    const { nodes, fields } = this.#parts.setup();
    const buttons = html(
      "div",
      { class: "row" },
      html("button", { class: "primary", value: "start", "data-act": "start" }, t("Start")),
      html("button", { value: "" }, t("Cancel")),
    );
    if (await showDialog("race-new", t("New game"), ...nodes, buttons).closed) {
      await this.#start(fields(), true);
    }
  }

  #save() {
    const name = this.#exhibit.choice.variant.replace(/\.toml$/, "");
    if (this.state) download(this.state.record, `${name}-game.${this.#parts.extension}`);
  }

  #drawTools() {
    const exhibit = this.#exhibit;
    this.#undoButton.textContent = t("Undo");
    this.#hintButton.textContent = t("Hint");
    const link = () => linkTo(exhibit.family, { ...exhibit.choiceFields, ...this.#linkFields });
    fill(
      this.#tools,
      html(
        "div",
        { class: "race-tools" },
        this.#undoButton,
        this.#hintButton,
        button(t("New game"), () => this.#offerNewGame(), { "data-act": "new" }),
      ),
      html(
        "section",
        { class: "card" },
        this.#log,
        html(
          "div",
          { class: "race-tools" },
          button(t("Save"), () => this.#save(), { "data-act": "save" }),
          fileButton(t("Load"), "record-file", (record) => exhibit.openRecord(record)),
          button(t("Share a link"), () => shareLink(link()), { "data-act": "link" }),
        ),
      ),
    );
  }
}
