// 雙陸: the odds of one strategy against another.
import { ask } from "./api.js";
import { html, offer } from "./dom.js";
import { chart, Exhibit, field, sampleNote } from "./exhibit.js";
import { t } from "./text.js";

/** As many as take a second or two. @type {Record<string, number>} */
const gamesFor = { learned: 2000, expectimax: 100 };
const usualGames = 10_000;

const commonRules = () => [
  t("These are the rules of 平雙陸. The line above each board says how its game differs."),
  t(
    "Each side races fifteen horses home by two dice, using both whenever it can. A double earns another throw.",
  ),
  t(
    "Two horses on a point are a 梁, closed to the enemy. One alone may be hit, and must come back in before any other moves.",
  ),
  t("Once all are home, a horse leaves the board on its exact number."),
  t("Clearing the board first wins a stake, or two if the loser has cleared nothing."),
];

export class ShuangluView {
  #exhibit = new Exhibit("shuanglu");
  /** @type {Catalogue} */
  #catalogue = { variants: [] };
  #first = html("select", { name: "strategy" });
  #second = html("select", { name: "opponent" });
  #reading = html("select", { name: "option" });
  /** @type {Tables | null} */
  #game = null;

  static async create() {
    const view = new ShuangluView();
    await view.translate();
    return view;
  }

  constructor() {
    this.#reading.onchange = () => this.#open();
    this.#exhibit.menu.onchange = () => {
      this.#reading.value = "";
      this.#open();
    };
    this.#first.onchange = this.#second.onchange = () => this.#findOdds();
  }

  async translate() {
    this.#catalogue = await this.#exhibit.listGames();
    await this.#open();
  }

  get #choice() {
    return {
      variant: this.#exhibit.menu.value,
      options: this.#reading.value ? [this.#reading.value] : [],
    };
  }

  async #open() {
    const choice = this.#choice;
    const shown = await ask("shuanglu/show", choice);
    if (JSON.stringify(choice) !== JSON.stringify(this.#choice)) return;
    this.#game = { ...this.#catalogue.variants.find(({ id }) => id === choice.variant), ...shown };
    this.draw();
    this.#findOdds();
  }

  #findOdds() {
    const [strategy, opponent] = [this.#first.value, this.#second.value];
    const games = Math.min(...[strategy, opponent].map((name) => gamesFor[name] ?? usualGames));
    const question = { ...this.#choice, strategy, opponent, games, plain: true };
    this.#exhibit.findOdds(question, (/** @type {TablesOdds} */ odds) => {
      const [low, high] = odds.equity_interval.map((end) => end.toFixed(2));
      return [
        chart(
          [
            { ...odds, label: t("First side wins") },
            { win: odds.loss, interval: odds.loss_interval, label: t("Second side wins") },
            { win: odds.void_share, interval: odds.void_interval, label: t("Void") },
          ],
          0.5,
        ),
        html(
          "b",
          {},
          t("Stakes a game for the first side: {stakes} [{low}, {high}].", {
            stakes: odds.equity.toFixed(2),
            low,
            high,
          }),
        ),
        sampleNote(odds),
        html(
          "p",
          { class: "small" },
          t("Kiansom {version}; seed {seed}.", { version: odds.version, seed: odds.seed }),
        ),
      ];
    });
  }

  draw() {
    if (!this.#game) return;
    const { strategy_help: all = [], served_strategies: served = [] } = this.#catalogue;
    const strategies = all
      .filter(({ name }) => served.includes(name))
      .map(({ name, title }) => [name, title]);
    offer(this.#first, strategies, "builder");
    offer(this.#second, strategies, "hitter");
    const { options, from_book: book, from_digest: digest } = this.#game;
    offer(
      this.#reading,
      [["", t("The usual way")], ...options.map(({ name, about }) => [name, `${name}: ${about}`])],
      "",
    );
    const rules = [
      ...(this.#reading.value ? [] : commonRules()),
      ...book.map((rule) => t("From the book: {rule}", { rule })),
      ...digest.map((rule) => t("From the digest: {rule}", { rule })),
    ];
    const menus = html(
      "div",
      { class: "pair" },
      field(t("First side"), this.#first),
      field(t("Second side"), this.#second),
    );
    this.#exhibit.draw(
      { ...this.#game, lead: t("Tables, as the old manuals have it"), rules },
      options.length > 0 && field(t("Way of playing"), this.#reading),
      html("section", { class: "card" }, html("h3", {}, t("Strategies")), menus),
    );
  }
}
