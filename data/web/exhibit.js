// A view of race games: which game, with which options, and its pages to play, study and read.
import { checkFields, oneOf, setAddress } from "./address.js";
import { ask } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { insist } from "./notices.js";
import { describeWith, optionsCard } from "./race-options.js";
import { rulesPage } from "./race-rules.js";
import { isGameField } from "./race-table.js";
import { language, t, term } from "./text.js";
import { segments } from "./widgets.js";

const pageNames = /** @type {const} */ (["play", "odds", "rules"]);

/** @typedef {{id: string, title: string, summary: string}} Variant */

/** A name in Chinese alone tells a reader of English nothing. @param {Variant} variant */
const menuText = ({ title, summary }) =>
  language === "en" && !/[a-z]/i.test(title) ? `${title} · ${summary}` : title;

/** @template {RaceGame} G */
export class Exhibit {
  /** @type {RaceChoice} */
  choice = { variant: "", options: [] };
  game = /** @type {G} */ (/** @type {unknown} */ (undefined));
  /** @type {Variant[]} */
  #variants = [];
  /** @type {Fields} */
  #params = {};
  /** @type {(typeof pageNames)[number]} */
  #page = "play";
  /** A choice that is still being asked about. @type {RaceChoice | null} */
  #wanted = null;
  #parts;
  #pages;
  #menu = html("select", { name: "variant", class: "race-menu" });
  #tabs = html("div");
  #stage = html("div", { class: "stage" });
  #side = html("div", { class: "race-side" });
  #options = optionsCard((choice, ticked) => this.#choose(choice, ticked));

  /** @template {RaceGame} G @param {string} family @param {ExhibitParts<G>} parts */
  static async create(family, parts) {
    const exhibit = new Exhibit(family, parts);
    exhibit.#variants = (await ask(`${family}/list`)).variants;
    return exhibit;
  }

  /** @param {string} family @param {ExhibitParts<G>} parts */
  constructor(family, parts) {
    this.family = family;
    this.#parts = parts;
    this.#pages = { ...parts.pages(this), rules: rulesPage(this, parts) };
    this.#menu.onchange = () => this.#choose({ variant: this.#menu.value, options: [] });
    byId(family).classList.add("race-view");
    fill(
      byId(family),
      html("div", { class: "lede" }, this.#menu, this.#tabs),
      this.#stage,
      html("div", { class: "panel" }, this.#side, this.#options.node),
    );
  }

  /** @param {string} name */
  param(name) {
    return this.#params[name] ?? null;
  }

  /** Puts these into the address, with all else that is shown. @param {Record<string, string | null>} params */
  remember(params = {}, { push = false } = {}) {
    for (const [name, value] of Object.entries(params)) {
      if (value) this.#params[name] = value;
      else delete this.#params[name];
    }
    const page = this.#page !== "play" && this.#page;
    const fields = { ...this.choiceFields, page, ...this.#params, ...this.#pages.play.address };
    setAddress(this.family, fields, { push });
  }

  get choiceFields() {
    return { ...this.choice, options: this.choice.options.join(" ") };
  }

  /** @param {RaceChoice} choice @returns {Promise<G>} */
  #describe = async (choice) => {
    const askedIn = language;
    const game = await ask(this.#parts.route ?? `${this.family}/show`, choice);
    return language === askedIn ? game : this.#describe(choice);
  };

  /** @param {Fields} fields */
  async open(fields) {
    const { variant = this.#variants[0].id, options = "", rules_toml, ...others } = fields;
    const params = Object.fromEntries(
      Object.entries(others).filter(([name]) => name !== "page" && !isGameField(name)),
    );
    if (this.#parts.params) checkFields(params, this.#parts.params);
    const page = oneOf(fields, "page", [...pageNames]);
    const named = { variant, options: options.split(" ").filter(Boolean), rules_toml };
    await this.#show(named, this.#pages.play.find(fields, named), page, params, false);
  }

  /** Follows a saved game, whichever game it is of. @param {string} record */
  openRecord(record) {
    return insist(() => this.#show(this.choice, this.#pages.play.load(record), "play", {}, true));
  }

  /**
   * @param {RaceChoice} named
   * @param {Promise<import("./race-table.js").Loaded<RaceState> | undefined>} loading
   * @param {(typeof pageNames)[number]} page
   * @param {Fields} params
   * @param {boolean} push
   */
  async #show(named, loading, page, params, push) {
    const mine = (this.#wanted = { ...named });
    try {
      const loaded = await loading;
      const choice = loaded?.state.choice ?? named;
      const game = await this.#describe(choice);
      if (this.#wanted !== mine) return;
      this.leave();
      // A link may spell a game and its options in any of the ways that a command may.
      const variant = choice.rules_toml === undefined ? game.id : choice.variant;
      this.choice = { ...choice, variant, options: game.chosen_options ?? choice.options };
      [this.game, this.#page, this.#params] = [game, page, params];
      this.#pages.play.adopt(loaded);
      this.remember({}, { push });
    } finally {
      this.#settle(mine);
    }
  }

  /** @param {RaceChoice} wanted @param {string} [ticked] the option that matters most */
  async #choose(wanted, ticked) {
    this.#wanted = wanted;
    const isWanted = () => this.#wanted === wanted;
    this.draw();
    try {
      const found = await insist(() => describeWith(this.#describe, wanted, ticked), isWanted);
      if (!found || !isWanted()) return;
      if (wanted.variant !== this.choice.variant) this.#params = {};
      [this.choice, this.game] = [found.choice, found.game];
      this.#pages.play.putAway();
      this.remember({}, { push: true });
    } finally {
      this.#settle(wanted);
    }
  }

  /** @param {RaceChoice} wanted */
  #settle(wanted) {
    if (this.#wanted !== wanted) return;
    this.#wanted = null;
    this.draw();
  }

  async translate() {
    const choice = this.choice;
    const [list, game] = await Promise.all([ask(`${this.family}/list`), this.#describe(choice)]);
    this.#variants = list.variants;
    if (this.choice === choice) this.game = game;
    this.draw();
  }

  leave() {
    this.#pages[this.#page].close();
  }

  draw() {
    if (!this.game || byId(this.family).hidden) return;
    const choice = this.#wanted ?? this.choice;
    this.#drawMenus(choice);
    this.#options.draw(choice, choice.variant === this.choice.variant ? this.game : null);
    // Nothing of one game stands under the name of another.
    byId(this.family).classList.toggle("changing", this.#wanted !== null);
    this.leave();
    if (this.#wanted) return;
    /** @type {RacePage} */
    const page = this.#pages[this.#page];
    if (page.node.parentNode !== this.#stage) {
      fill(this.#stage, page.node);
      fill(this.#side, page.side);
    }
    page.open();
  }

  /** @param {RaceChoice} choice */
  #drawMenus({ variant, rules_toml }) {
    const isFile = rules_toml !== undefined;
    this.#menu.ariaLabel = t("Game");
    fill(
      this.#menu,
      isFile &&
        html("option", { value: "", disabled: true }, t("Your file: {name}", { name: variant })),
      ...this.#variants.map((it) => html("option", { value: it.id }, menuText(it))),
    );
    this.#menu.value = isFile ? "" : variant;

    const titles = { play: term("race", "Play"), odds: t("Odds"), rules: t("Rules") };
    const tabs = segments(this.#parts.lead(), Object.entries(titles), this.#page, (name) => {
      this.leave();
      this.#page = /** @type {(typeof pageNames)[number]} */ (name);
      this.remember({}, { push: true });
      this.draw();
      this.#tabs.querySelector(/** @type {"button"} */ (`[value=${name}]`))?.focus();
    });
    for (const tab of tabs.querySelectorAll("button")) tab.dataset.page = tab.value;
    fill(this.#tabs, tabs);
  }
}
