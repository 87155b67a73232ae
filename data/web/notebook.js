// One game of 行參 with all that is done to it: its record, its side lines, and whatever the routes
// have not taken yet. Each wish is stored first and asked for afterwards, so none can be lost.
import { ask } from "./api.js";
import { insist } from "./notices.js";
import { gameLabel, movesOf, sharedLength } from "./records.js";
import { SavedGame } from "./saved-games.js";

/** @param {object} fields @returns {Promise<GameState>} */
const askGame = (fields) => insist(() => ask("game", fields));

/** @type {(moves: string[], start: string[]) => boolean} */
const beginsWith = (moves, start) => sharedLength(moves, start) === start.length;

export class Notebook {
  /** The game itself. @type {GameState} */
  game;
  /** The game, or a side line. @type {GameState} */
  shown;
  /** The side line that is shown. @type {SideLine | null} */
  line = null;
  /** Those that a person has played or commented on. @type {SideLine[]} */
  lines = [];
  /** Fields of the route `game` that are on their way, in order. @type {GameChange[]} */
  pending = [];
  isReviewed = false;
  onChange = () => {};
  /** @type {Drafts} */
  #drafts = { comments: {}, tags: {} };
  /** What is to be shown. @type {{line: SideLine | null, at: number}} */
  #place;
  #saved;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {GameState} game @param {SavedGame} saved */
  constructor(game, saved) {
    this.game = this.shown = game;
    this.#place = { line: null, at: game.at };
    this.#saved = saved;
  }

  /** @param {object} fields of the route `game` */
  static async begin(fields) {
    return new Notebook(await askGame(fields), new SavedGame("play"));
  }

  /** Unfinished wishes are taken up by the next `sync`. @param {SavedGame} saved */
  static async resume(saved) {
    /** @type {StoredGame} */
    const { record, lines, drafts, pending, isReviewed } = structuredClone(saved.data);
    const notebook = new Notebook(await askGame({ record }), saved);
    notebook.#drafts = drafts;
    return Object.assign(notebook, { lines, pending, isReviewed });
  }

  /** Its place in the list of games, once there is something to keep. */
  get id() {
    return this.#saved.data ? this.#saved.id : undefined;
  }

  /** How many moves of the game come before a side line. @param {SideLine} line */
  rootOf({ from, moves }) {
    return Math.min(from, sharedLength(moves, movesOf(this.game)));
  }

  /** The fields that make a game of a side line. @param {SideLine} line */
  fieldsOf(line) {
    const keep = this.rootOf(line);
    return { record: this.game.record, keep, moves: line.moves.slice(keep) };
  }

  /** @param {number} ply @param {SideLine | null} line */
  commentOn(ply, line) {
    if (line) return line.comments[ply] ?? "";
    const { history, preface } = this.game;
    return this.#drafts.comments[ply] ?? (ply > 0 ? history[ply - 1].comment : preface);
  }

  /** @param {number} ply @param {SideLine | null} line @param {string} text */
  comment(ply, line, text) {
    if (line && !this.lines.includes(line)) this.lines.push(line);
    (line ?? this.#drafts).comments[ply] = text;
    this.store();
  }

  /** @param {string} name */
  tag(name) {
    const written = Object.entries(this.game.tags).find(
      ([key]) => key.toLowerCase() === name.toLowerCase(),
    );
    return this.#drafts.tags[name] ?? written?.[1];
  }

  /** @param {string} name @param {string} value */
  setTag(name, value) {
    this.#drafts.tags[name] = value;
    this.store();
  }

  /** Whether this is the latest change, and still on its way. @param {GameChange} fields */
  awaits(fields) {
    return JSON.stringify(this.pending.at(-1)) === JSON.stringify(fields);
  }

  /** Changes the game at its end. An impatient second press counts for nothing. @param {GameChange} fields */
  async change(fields) {
    if (this.awaits(fields)) return;
    this.pending.push(fields);
    this.#place = { line: null, at: Infinity };
    this.store();
    this.onChange();
    await this.sync();
  }

  /** Plays in the position that is shown. Only at the game's end does that change the game. @param {string} move */
  play(move) {
    const { line, shown } = this;
    if (!line && shown.at === shown.history.length) return this.change({ moves: [move] });
    const moves = [...movesOf(shown).slice(0, shown.at), move];
    if (beginsWith(movesOf(shown), moves)) return this.show(moves.length, line);
    if (line && shown.at === line.moves.length) line.moves = moves;
    const next = line?.moves === moves ? line : this.lineThrough(moves);
    if (next && !this.lines.includes(next)) this.lines.push(next);
    this.store();
    return this.show(moves.length, next);
  }

  /** The side line that begins so, or null if the game does. @param {string[]} moves from the start */
  lineThrough(moves) {
    const from = sharedLength(moves, movesOf(this.game));
    if (from === moves.length) return null;
    return this.lines.find((it) => beginsWith(it.moves, moves)) ?? { from, moves, comments: {} };
  }

  /** @param {SideLine} line */
  drop(line) {
    this.lines = this.lines.filter((it) => it !== line);
    return line === this.#place.line ? this.show(this.rootOf(line)) : this.sync();
  }

  /** A ply before a side line's first move is in the game. @param {number} at @param {SideLine | null} line */
  show(at, line = null) {
    this.#place = { line: line && at > this.rootOf(line) ? line : null, at: Math.max(at, 0) };
    return this.sync();
  }

  /** @param {number} plies */
  step(plies) {
    const { line, at } = this.#clampedPlace;
    return this.show(at + plies, line);
  }

  get #clampedPlace() {
    const { line, at } = this.#place;
    return { line, at: Math.min(at, (line?.moves ?? this.game.history).length) };
  }

  /** Carries out every wish so far, once the routes answer. */
  async sync({ anew = false } = {}) {
    const turn = this.#queue.then(() => this.#catchUp(anew));
    this.#queue = Promise.allSettled([turn]);
    try {
      await turn;
    } catch (error) {
      this.#place = { line: this.line, at: this.shown.at };
      throw error;
    } finally {
      this.store();
      this.onChange();
    }
  }

  /** @param {boolean} anew whether its words are out of date */
  async #catchUp(anew) {
    try {
      await this.#writeDrafts(anew);
      for (; this.pending.length > 0; this.pending.shift()) {
        this.#adopt(await askGame({ record: this.game.record, ...this.pending[0] }));
      }
    } finally {
      this.pending = []; // what follows a refused change was meant for another position
    }
    const { line, at } = this.#clampedPlace;
    if (!line && this.game.at !== at) this.game = await askGame({ record: this.game.record, at });
    this.shown = line ? await askGame({ ...this.fieldsOf(line), at }) : this.game;
    this.line = line;
  }

  /** @param {boolean} evenIfNone */
  async #writeDrafts(evenIfNone) {
    const sent = structuredClone(this.#drafts);
    if (!evenIfNone && Object.keys({ ...sent.comments, ...sent.tags }).length === 0) return;
    this.game = await askGame({ record: this.game.record, at: this.game.at, ...sent });
    for (const kind of /** @type {const} */ (["comments", "tags"])) {
      for (const [key, text] of Object.entries(sent[kind])) {
        if (this.#drafts[kind][key] === text) delete this.#drafts[kind][key];
      }
    }
  }

  /** Moves that are taken back stay as a side line, if they have comments. @param {GameState} next */
  #adopt(next) {
    const moves = movesOf(this.game);
    /** @type {SideLine} */
    const undone = { from: next.history.length, moves, comments: {} };
    for (let ply = undone.from + 1; ply <= moves.length; ++ply) {
      if (this.commentOn(ply, null)) undone.comments[ply] = this.commentOn(ply, null);
      delete this.#drafts.comments[ply];
    }
    if (Object.keys(undone.comments).length > 0) this.lines.push(undone);
    [this.game, this.shown, this.line] = [next, next, null];
  }

  store() {
    const { game, lines, pending, isReviewed } = this;
    const parts = [game.history, game.stones.black, lines, pending, Object.keys(this.#drafts.tags)];
    const isBlank = parts.every((it) => it.length === 0) && !this.commentOn(0, null);
    if (isBlank && !this.id) return;
    /** @type {StoredGame} */
    const data = { record: game.record, lines, drafts: this.#drafts, pending, isReviewed };
    this.#saved.save(gameLabel(game), data);
  }
}
