// 三六九: the odds of each seat, as the players' habits change.
import { ask } from "./api.js";
import { html, offer } from "./dom.js";
import { chart, Exhibit, field, sampleNote } from "./exhibit.js";
import { t } from "./text.js";

/** @param {Race["seats"][0]} seat */
const seatLabel = ({ seat, totals }) =>
  [t("Seat {seat}", { seat }), totals.join("-")].filter(Boolean).join(" · ");

export class SanliujiuView {
  #exhibit = new Exhibit("sanliujiu");
  #versions = html("select", { name: "version" });
  /** @type {Race | null} */
  #game = null;
  /** For each seat, its weights for hiding 0, 1, 2... stones. @type {number[][]} */
  #habits = [];

  static async create() {
    const view = new SanliujiuView();
    await view.translate();
    return view;
  }

  constructor() {
    this.#versions.onchange = () => this.#open();
    this.#exhibit.menu.onchange = () => {
      this.#versions.value = "";
      this.#open();
    };
  }

  async translate() {
    await this.#exhibit.listGames();
    await this.#open(this.#game ? this.#habits : undefined);
  }

  get #choice() {
    return {
      variant: this.#exhibit.menu.value,
      options: this.#versions.value ? [this.#versions.value] : [],
    };
  }

  /** @param {number[][]} [habits] */
  async #open(habits) {
    const choice = this.#choice;
    /** @type {Race} */
    const game = await ask("sanliujiu/show", choice);
    if (JSON.stringify(choice) !== JSON.stringify(this.#choice)) return;
    this.#game = game;
    this.#habits = habits ?? game.seats.map(() => Array(game.hand + 1).fill(5));
    this.draw();
    this.#findOdds(game);
  }

  /** @param {Race} game */
  #findOdds({ seats }) {
    const hold = this.#habits.map((weights, index) => `${index + 1}=${weights}`);
    this.#exhibit.findOdds(
      { ...this.#choice, hold, games: 100_000 },
      (/** @type {RaceOdds} */ odds) => [
        chart(
          odds.seats.map((seat, index) => ({ ...seat, label: seatLabel(seats[index]) })),
          1 / seats.length,
        ),
        odds.fairness && html("b", {}, odds.fairness.text),
        odds.fairness && html("p", {}, odds.fairness.summary),
        sampleNote(odds),
        html(
          "p",
          { class: "small" },
          t("Kiansom {version}, seed {seed}.", { version: odds.version, seed: odds.seed }),
        ),
      ],
    );
  }

  draw() {
    const game = this.#game;
    if (!game) return;
    offer(
      this.#versions,
      [
        ["", t("The usual way")],
        ...game.options.map(({ name, about }) => [name, `${name}: ${about}`]),
      ],
      "",
    );
    const habits = game.seats.map((seat, index) =>
      html(
        "fieldset",
        { class: "habit" },
        html("legend", {}, seatLabel(seat)),
        ...this.#habits[index].map((value, stones) => {
          const slider = html("input", {
            type: "range",
            min: 0,
            max: 10,
            value,
            "aria-label": t("Seat {seat} hides {stones}", { seat: seat.seat, stones }),
          });
          slider.onchange = () => {
            this.#habits[index][stones] = slider.valueAsNumber;
            this.#findOdds(game);
          };
          return html("label", {}, html("span", { class: "small" }, String(stones)), slider);
        }),
      ),
    );
    this.#exhibit.draw(
      {
        ...game,
        region: `${game.region} · ${game.source}`,
        lead: t("Race games of hidden stones"),
      },
      game.options.length > 0 && field(t("Way of playing"), this.#versions),
      html(
        "section",
        { class: "card" },
        html("h3", {}, t("Habits: how often each seat hides so many stones")),
        ...habits,
      ),
    );
  }
}
