// Choosing a rule set, and changing it. The route `rules` lists the choices and what differs.
import { ask } from "./api.js";
import { byId, control, fill, html, offer } from "./dom.js";
import { insist } from "./notices.js";
import { patch } from "./patch.js";
import { rulesOf } from "./records.js";
import { prefer, preference } from "./storage.js";
import { download, field } from "./widgets.js";

const houseRulesKept = 8;

/** @param {Fields} fields @returns {Promise<RuleForm>} */
const askRules = (fields) => insist(() => ask("rules", fields));

/** @returns {string[]} the rule files that games have begun with, the latest first */
const keptFiles = () => [preference("play.house-rules", [])].flat();

/** Those of the last game that was begun. @returns {Fields} */
export const usualRules = () => preference("play.rules", {});

/** @param {NamedRules} rules */
export const differenceList = ({ differences }) =>
  differences.flatMap(({ title, text }) => [html("dt", {}, title), html("dd", {}, text)]);

export class RulesForm {
  /** @type {RuleForm | undefined} */
  #chosen;
  /** The menu's house rules. @type {RuleForm[]} */
  #house = [];
  /** @type {{name: string, title: string, description?: string}[]} */
  #builtIn = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #onChange;

  /** @param {(rules: Fields) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const menu = control("new-rules");
    menu.onchange = () => {
      const rules_toml = this.#house[Number(menu.value)]?.rules_toml;
      this.#choose(rules_toml ? { rules_toml } : { rules: menu.value });
    };
    byId("rule-choices").onchange = byId("rule-name").onchange = ({ target }) => {
      const { name, value } = /** @type {HTMLSelectElement} */ (target);
      const title = control("rule-name").value;
      // The form may still show the set that was chosen before the last.
      this.#choose(() => {
        const choices = this.#chosen?.choices ?? [];
        const lines = choices.map((it) => (it.name === name ? value : it.line));
        return { rules_toml: lines.join("\n"), name: title };
      });
    };
    const upload = control("new-house");
    byId("rule-load").onclick = () => upload.click();
    upload.onchange = async () => {
      const text = await upload.files?.[0]?.text();
      upload.value = "";
      if (text !== undefined) this.#choose({ rules_toml: text });
    };
    byId("rule-save").onclick = async () => {
      await this.#queue;
      if (this.#chosen?.rules_toml) download(this.#chosen.rules_toml, `${this.#chosen.rules}.toml`);
    };
  }

  /** Starts from the last game that was begun, whatever was cancelled since. @param {About} about @param {NamedRules} playing */
  async reset(about, playing) {
    const files = new Set([...keptFiles(), playing.rules_toml ?? []].flat());
    // A file that this release cannot read is left out of the menu.
    const read = await Promise.allSettled([...files].map((it) => askRules({ rules_toml: it })));
    this.#house = read.flatMap((it) => (it.status === "fulfilled" ? it.value : []));
    this.#builtIn = about.rules;
    this.#chosen = undefined;
    await this.#choose(usualRules());
    if (!this.#chosen) await this.#choose({});
  }

  /** The fields for a new game, which are kept for the next. */
  async confirm() {
    await this.#queue;
    const rules = this.#chosen ? rulesOf(this.#chosen) : {};
    prefer("play.rules", rules);
    const files = new Set([rules.rules_toml ?? [], keptFiles()].flat());
    prefer("play.house-rules", [...files].slice(0, houseRulesKept));
    return rules;
  }

  /** Bad rules leave the last good ones chosen. @param {Fields | (() => Fields)} fields */
  #choose(fields) {
    const turn = (this.#queue = this.#queue.then(async () => {
      let problem = "";
      try {
        this.#chosen = await askRules(typeof fields === "function" ? fields() : fields);
      } catch (error) {
        problem = /** @type {Error} */ (error).message;
      }
      byId("rule-problem").textContent = problem;
      if (this.#chosen && turn === this.#queue) this.#draw(this.#chosen);
    }));
    return turn;
  }

  /** @param {RuleForm} chosen */
  #draw(chosen) {
    const known = this.#house.findIndex((it) => it.rules_toml === chosen.rules_toml);
    const house = chosen.rules_toml && known < 0 ? [...this.#house, chosen] : this.#house;
    /** Several sets may have one name. @param {RuleForm} rules */
    const title = ({ title, differences }) =>
      [title, ...differences.map((it) => `${it.title} ${it.text}`)].join(" · ");
    const menu = control("new-rules");
    fill(menu);
    offer(
      menu,
      [
        ...this.#builtIn.map((it) => [it.name, `${it.title} · ${it.description}`]),
        ...house.map((it, index) => [String(index), title(it)]),
      ],
      chosen.rules_toml ? String(known < 0 ? house.length - 1 : known) : chosen.rules,
    );
    patch(byId("new-differences"), ...differenceList(chosen));
    patch(
      byId("rule-choices"),
      ...chosen.choices.map(({ name, title, options }) =>
        field(
          title,
          html(
            "select",
            { name },
            ...options.map((it) => html("option", { value: it.line }, it.title)),
          ),
        ),
      ),
    );
    byId("rule-choices")
      .querySelectorAll("select")
      .forEach((select, index) => (select.value = chosen.choices[index].line));
    const name = control("rule-name");
    if (name !== document.activeElement)
      name.value = chosen.rules_toml && chosen.rules !== "house" ? chosen.rules : "";
    control("rule-save").disabled = !chosen.rules_toml;
    this.#onChange(rulesOf(chosen));
  }
}
