// The games that this browser keeps. Each has a key of its own, so two tabs never write one list.
import { warn, withdraw } from "./notices.js";
import { erase, keysUnder, read, writeText } from "./storage.js";
import { language, t } from "./text.js";

const prefix = "kiansom/game/";
const newId = () => Math.random().toString(36).slice(2, 10);

/**
 * `stamp` is new at each change, so that a tab can tell whether another has written.
 * @typedef {GameLabel & {id: string, view: string, lang: string, changed: number, stamp: string, data: any}} Entry
 */

/** @param {string} id @returns {Entry | undefined} */
function entryOf(id) {
  const entry = read(prefix + id);
  const isWhole = entry && entry.id === id && typeof entry.view === "string" && entry.changed > 0;
  return isWhole ? entry : undefined;
}

/** The latest first. */
export const listGames = () =>
  keysUnder(prefix)
    .flatMap((key) => entryOf(key.slice(prefix.length)) ?? [])
    .sort((a, b) => b.changed - a.changed);

/** @param {Entry} entry */
export function storeGame(entry) {
  if (writeText(prefix + entry.id, JSON.stringify(entry))) return withdraw("storage");
  warn(
    t(
      "This browser's storage is full or blocked, so this game will be lost when the tab closes. Save it as a file or a link, or delete old games.",
    ),
    { key: "storage" },
  );
}

/** @param {string} id */
export const deleteGame = (id) => erase(prefix + id);

export class SavedGame {
  id = newId();
  /** @type {any} */
  data;
  #view;
  #stamp = "";

  /** A game that is not stored until it is saved. @param {string} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {string} id */
  static find(id) {
    const entry = entryOf(id);
    if (!entry) return undefined;
    const game = new SavedGame(entry.view);
    [game.id, game.data, game.#stamp] = [id, entry.data, entry.stamp];
    return game;
  }

  /** @param {string} id */
  static open(id) {
    const game = SavedGame.find(id);
    if (!game) throw new Error(t("that game is not saved in this browser"));
    return game;
  }

  /** @param {string} view */
  static latest(view) {
    const entry = listGames().find((it) => it.view === view);
    return entry && SavedGame.find(entry.id);
  }

  /**
   * If another tab has changed this game meanwhile, both are kept, and this one gets a new id.
   * @param {GameLabel} label
   * @param {unknown} data
   */
  save({ title, detail }, data) {
    const stored = entryOf(this.id);
    const isOurs = !stored || stored.stamp === this.#stamp;
    const text = JSON.stringify(data);
    const isChanged = text !== JSON.stringify((isOurs ? stored : this)?.data);
    if (!isOurs && !isChanged) return;
    if (!isOurs) this.id = newId();
    if (isChanged) this.#stamp = newId();
    this.data = JSON.parse(text);
    const changed = stored && !isChanged ? stored.changed : Date.now();
    const [id, view, stamp] = [this.id, this.#view, this.#stamp];
    storeGame({ id, view, title, detail, lang: language, changed, stamp, data });
  }
}
