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
  /** @type {(Variant & {svg: string}) | null} */
  #game = null;

  static async create() {
    const view = new ShuangluView();
    await view.translate();
    return view;
  }

  constructor() {
    this.#exhibit.menu.onchange = () => this.#open();
    this.#first.onchange = this.#second.onchange = () => this.#findOdds();
  }

  async translate() {
    this.#catalogue = await this.#exhibit.listGames();
    await this.#open();
  }

  async #open() {
    const variant = this.#exhibit.menu.value;
    const shown = await ask("shuanglu/show", { variant });
    if (variant !== this.#exhibit.menu.value) return;
    this.#game = { ...this.#catalogue.variants.find(({ id }) => id === variant), ...shown };
    this.draw();
    this.#findOdds();
  }

  #findOdds() {
    const [strategy, opponent] = [this.#first.value, this.#second.value];
    const games = Math.min(...[strategy, opponent].map((name) => gamesFor[name] ?? usualGames));
    const question = { variant: this.#exhibit.menu.value, strategy, opponent, games, plain: true };
    this.#exhibit.findOdds(question, (/** @type {TablesOdds} */ odds) => {
      const [low, high] = odds.interval;
      return [
        chart(
          [
            { ...odds, label: t("First side wins") },
            { win: 1 - odds.win, interval: [1 - high, 1 - low], label: t("Does not win") },
          ],
          0.5,
        ),
        html(
          "b",
          {},
          t("Stakes a game for the first side: {stakes} ± {margin}.", {
            stakes: odds.equity.toFixed(2),
            margin: (1.96 * odds.equity_stderr).toFixed(2),
          }),
        ),
        sampleNote(odds),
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
    const menus = html(
      "div",
      { class: "pair" },
      field(t("First side"), this.#first),
      field(t("Second side"), this.#second),
    );
    this.#exhibit.draw(
      { ...this.#game, lead: t("Tables, as the old manuals have it"), rules: commonRules() },
      false,
      html("section", { class: "card" }, html("h3", {}, t("Strategies")), menus),
    );
  }
}
