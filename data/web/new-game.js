// The dialog that begins a game. It remembers the last game that was begun, and nothing cancelled.
import { Answer } from "./answer.js";
import { byId, control, fill, offer } from "./dom.js";
import { unnamed } from "./game-notes.js";
import { RulesForm, usualRules } from "./rules-form.js";
import { prefer, preference } from "./storage.js";
import { t } from "./text.js";

/** @typedef {{level: string, side: string, name: string, rival: string}} Seating */

const seatingFields = /** @type {const} */ (["level", "side", "name", "rival"]);

/** @param {About} about @returns {Seating} */
const usualSeating = ({ levels }) => ({
  level: levels[0].player,
  side: "black",
  name: "",
  rival: "",
  ...preference("play.seating", {}),
});

/** @param {Seating} seating */
function tagsOf({ level, side, name, rival }) {
  const players = [name.trim() || unnamed, level === unnamed ? rival.trim() || unnamed : level];
  const [Black, White] = side === "black" ? players : players.reverse();
  return { Date: new Date().toLocaleDateString("sv"), Black, White }; // Sweden writes 2020-04-22
}

/** A game like the last that was begun, as fields of the route `game`. @param {About} about */
export const usualGame = (about) => ({ ...usualRules(), tags: tagsOf(usualSeating(about)) });

export class NewGameDialog {
  #dialog = /** @type {HTMLDialogElement} */ (byId("new-dialog"));
  #rules = new RulesForm((rules) => this.#openings.find((ask) => ask("openings", rules)));
  /** @type {Answer<{openings: {moves: string[], summary: string}[]}>} */
  #openings = new Answer("openings", () => this.#offerStarts());
  /** The position on the board, if a game can begin from it. */
  #position = "";

  /** @param {(fields: object) => Promise<unknown>} begin */
  constructor(begin) {
    this.#dialog.onclose = () => this.#openings.clear();
    byId("new-cancel").onclick = () => this.close();
    byId("new-level").onchange = () => this.#showRival();
    byId("new-form").onsubmit = async (event) => {
      event.preventDefault();
      const seating = /** @type {Seating} */ (
        Object.fromEntries(seatingFields.map((it) => [it, control(`new-${it}`).value]))
      );
      const [start, swap] = [control("new-opening").value, control("new-swap").checked];
      prefer("play.seating", seating);
      prefer("play.swap", swap);
      await begin({
        ...(await this.#rules.confirm()),
        ...(start === "here" ? { position: this.#position } : { moves: start }),
        swap,
        tags: tagsOf(seating),
      });
    };
  }

  /** @param {About} about @param {GameState} shown */
  async open(about, shown) {
    const seating = usualSeating(about);
    const programs = about.levels.map(({ title, player }, index) => [
      player,
      `${index + 1}. ${t("Kiansom ({level})", { level: title })}`,
    ]);
    offer(control("new-level"), [...programs, [unnamed, t("Another person")]], "");
    for (const name of seatingFields) control(`new-${name}`).value = seating[name];
    control("new-swap").checked = preference("play.swap", false);
    this.#showRival();
    this.#position = shown.stones.black.length > 0 && shown.legal.length > 0 ? shown.position : "";
    fill(control("new-opening"));
    await this.#rules.reset(about, shown);
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  #showRival() {
    byId("new-rival-field").hidden = control("new-level").value !== unnamed;
  }

  #offerStarts() {
    const level = (this.#openings.value?.openings ?? []).map(({ moves, summary }) => [
      moves.join(" "),
      t("Level opening {moves} ({result})", { moves: moves.join(" "), result: summary }),
    ]);
    const here = this.#position ? [["here", t("The position on the board")]] : [];
    offer(control("new-opening"), [["", t("The empty board")], ...here, ...level], "");
    byId("new-opening-problem").textContent = this.#openings.error;
  }
}
