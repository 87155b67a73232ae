// What kind of puzzle is wanted, in the menus and in an address.
import { oneOf } from "./address.js";
import { ask } from "./api.js";
import { byId, control, offer } from "./dom.js";
import { insist } from "./notices.js";
import { rememberControl } from "./storage.js";
import { t } from "./text.js";

/** @typedef {{name: string, title: string}[]} Named */

const menus = ["phase", "difficulty", "theme", "rules"];
const ownRules = "own";

/** @param {string} name */
const menu = (name) => control(`puzzle-${name}`);
/** @param {Named} choices */
const pairs = (choices) => choices.map(({ name, title }) => [name, title]);

/** The fields that give a puzzle its rules. @param {Fields} kind @returns {Fields} */
export const rulesIn = ({ rules, rules_toml }) => (rules_toml ? { rules_toml } : { rules });

export class PuzzleChoices {
  static fields = [...menus, "rules_toml"];
  /** @type {Named} */
  #builtIn = [];
  #ruleFile = "";

  /** @param {About} about @param {() => unknown} onChange */
  static async create(about, onChange) {
    const choices = new PuzzleChoices();
    await choices.translate(about);
    for (const name of menus) rememberControl(menu(name), `puzzles.${name}`);
    byId("puzzle-choices").onchange = onChange;
    byId("puzzle-open-rules").onclick = () => byId("puzzle-house").click();
    byId("puzzle-house").onchange = async () => {
      const rules_toml = await control("puzzle-house").files?.[0]?.text();
      control("puzzle-house").value = "";
      if (rules_toml === undefined) return;
      await insist(() => ask("game", { rules_toml }));
      choices.show({ ...choices.kind, rules_toml });
      onChange();
    };
    return choices;
  }

  /** @param {About} about */
  async translate(about) {
    const { difficulties, themes } = await ask("puzzle/choices");
    offer(menu("difficulty"), [["", t("Mixed")], ...pairs(difficulties)], "");
    offer(menu("theme"), [["", t("Any")], ...pairs(themes)], "");
    this.#builtIn = about.rules;
    this.#offerRules();
  }

  #offerRules() {
    const own = this.#ruleFile ? [[ownRules, t("Your rule file")]] : [];
    offer(menu("rules"), [...pairs(this.#builtIn), ...own], this.#builtIn[0].name);
  }

  /** @returns {Fields} */
  get kind() {
    const [phase, difficulty, theme, rules] = menus.map((name) => menu(name).value);
    return {
      phase,
      ...(difficulty && { difficulty }),
      ...(theme && phase === "place" && { theme }),
      ...(rules === ownRules ? { rules_toml: this.#ruleFile } : { rules }),
    };
  }

  /** Throws unless the menus can show these fields. @param {Fields} fields */
  async check(fields) {
    for (const name of menus) {
      const values = [...menu(name).querySelectorAll("option")].map(({ value }) => value);
      oneOf(fields, name, values);
    }
    await ask("game", rulesIn(fields));
  }

  /** @param {Fields} kind */
  show(kind) {
    this.#ruleFile = kind.rules_toml || this.#ruleFile;
    this.#offerRules();
    for (const name of menus)
      menu(name).value = kind[name] ?? menu(name).querySelector("option")?.value;
    if (kind.rules_toml) menu("rules").value = ownRules;
  }
}
