// The odds of each seat in a game of 三六九, as the players' habits change.
import { fill, html, offer } from "./dom.js";
import { fixed, percent } from "./numbers.js";
import { chart, OddsCard } from "./race-odds.js";
import { assumptionsCard, changesOf, listCard } from "./race-rules.js";
import { seatToken, totalsText } from "./sanliujiu-board.js";
import { t } from "./text.js";
import { button, field, slider } from "./widgets.js";

const [usualWeight, mostWeight] = [5, 10];
/** Most games are solved in the first. The second stands if a slow phone cannot end the third. */
const rounds = [
  { solve: 150_000, games: 10_000 },
  { games: 100_000 },
  { solve: 1_500_000, games: 1_000_000 },
];

/** @param {Race} game @param {NonNullable<RaceOdds["fairness"]>} fairness */
function readingNote({ readings = [] }, { survives, overturned_by: [name] }) {
  const about = readings.find((it) => it.name === name)?.about;
  if (about) return t("Another reading of the record changes this verdict: {about}", { about });
  return (
    survives && readings.length > 0 && t("No other reading of the record changes this verdict.")
  );
}

/** @param {Race} game @param {RaceOdds} odds */
function tell(game, { seats, fairness, mean_throws }) {
  const rows = game.seats.map(({ seat }, index) => ({
    ...seats[index],
    label: html(
      "span",
      { class: "slj-who" },
      seatToken(seat),
      totalsText(game, seat) || t("Seat {seat}", { seat }),
    ),
  }));
  const isJudged = fairness !== undefined && fairness.verdict !== "unclear";
  const notes = [
    isJudged &&
      fairness.by_symmetry &&
      t(
        "It is fair by symmetry alone: no player's lot differs from another's, so this is no finding about the board.",
      ),
    isJudged && readingNote(game, fairness),
    t("A game lasts {mean} throws on average.", { mean: fixed(mean_throws, 0) }),
  ];
  return [
    chart(rows, 1 / rows.length),
    html(
      "b",
      { class: "verdict" },
      isJudged ? fairness.text : t("These games are too few for a verdict."),
    ),
    ...notes.map((note) => note && html("p", {}, note)),
  ];
}

export class HabitStudy {
  node = html("div", { class: "race-side" });
  side = html("div", { class: "race-side" });
  #odds = new OddsCard("sanliujiu/odds");
  #changed = html("div", { class: "race-side" });
  #exhibit;
  /** The seat whose sliders are shown, or "all" for those without a habit of their own. */
  #seat = "1";

  /** @param {import("./exhibit.js").Exhibit<Race>} exhibit */
  constructor(exhibit) {
    this.#exhibit = exhibit;
  }

  /**
   * As the address has them: "1-0.5.5.5 all-1.1". They stay whole while an option takes away seats
   * or stones, and so are there again when it is unticked.
   * @returns {Map<string, string[]>}
   */
  get #habits() {
    const words = (this.#exhibit.param("hold") ?? "").split(" ").filter(Boolean);
    return new Map(
      words
        .map((word) => word.split("-"))
        .map(([seat, weights = ""]) => [seat, weights.split(".")]),
    );
  }

  /** Those of this game's seats, cut to its hand. */
  get #habitsHere() {
    const { seats, hand } = this.#exhibit.game;
    return [...this.#habits]
      .filter(([seat]) => !(Number(seat) > seats.length))
      .map(([seat, weights]) => ({ seat, weights: weights.slice(0, hand + 1) }));
  }

  /** @param {string} seat @param {number[] | null} weights */
  #setHabit(seat, weights) {
    const habits = this.#habits;
    if (weights) habits.set(seat, weights.map(String));
    else habits.delete(seat);
    const words = [...habits].map(([who, own]) => `${who}-${own.join(".")}`);
    this.#exhibit.remember({ hold: words.join(" ") });
    this.#findOdds();
  }

  #findOdds() {
    const { game, choice } = this.#exhibit;
    const habits = this.#habitsHere;
    const hold = habits.map(({ seat, weights }) => `${seat}=${weights}`);
    void this.#odds.find(
      rounds.map((round) => ({ ...choice, hold, ...round })),
      (odds) => tell(game, odds),
    );
    const reset = () => {
      this.#exhibit.remember({ hold: null });
      this.open();
    };
    fill(
      this.#changed,
      ...habits.map(({ seat, weights }) => {
        const sum = weights.reduce((total, weight) => total + (Number(weight) || 0), 0);
        const shares = weights.flatMap((weight, stones) =>
          Number(weight) > 0 ? [`${stones} (${percent(Number(weight) / sum, 0)})`] : [],
        );
        const who = this.#seatTitle(seat);
        return html(
          "p",
          { class: "small slj-habit" },
          t("{who}: {shares}", { who, shares: shares.join(" · ") || "–" }),
        );
      }),
      habits.length > 0
        ? button(t("Let everybody hide at random"), reset, { "data-act": "reset" })
        : html(
            "p",
            { class: "small" },
            t("Everybody hides 0 to {hand} at random.", { hand: game.hand }),
          ),
    );
  }

  /** @param {string} seat */
  #seatTitle = (seat) => (seat === "all" ? t("Every other seat") : t("Seat {seat}", { seat }));

  #sliders() {
    const habits = this.#habits;
    const inherited = this.#seat === "all" ? undefined : habits.get("all");
    const own = habits.get(this.#seat) ?? inherited;
    const weights = Array.from({ length: this.#exhibit.game.hand + 1 }, (_, stones) =>
      own ? Number(own[stones]) || 0 : usualWeight,
    );
    return weights.map((value, stones) =>
      slider({
        label: t("Hides {stones}", { stones }),
        min: 0,
        max: mostWeight,
        value,
        usual: usualWeight,
        onChange: (weight) => {
          weights[stones] = weight;
          const isUsual = !inherited && weights.every((it) => it === usualWeight);
          this.#setHabit(this.#seat, isUsual ? null : weights);
        },
      }),
    );
  }

  open() {
    const { game } = this.#exhibit;
    const seats = [...game.seats.map(({ seat }) => String(seat)), "all"];
    if (!seats.includes(this.#seat)) this.#seat = "1";
    const menu = html("select", { name: "seat" });
    const choices = seats.map((seat) => [seat, this.#seatTitle(seat)]);
    offer(menu, choices, this.#seat);
    const sliders = html("div", {}, ...this.#sliders());
    menu.onchange = () => {
      this.#seat = menu.value;
      fill(sliders, ...this.#sliders());
    };
    fill(
      this.node,
      html("h2", {}, game.title),
      listCard(t("Changed here"), changesOf(this.#exhibit)),
      this.#odds.node,
    );
    fill(
      this.side,
      html(
        "section",
        { class: "card slj-habits" },
        field(t("Habits: how often each seat hides so many stones"), menu),
        sliders,
        this.#changed,
      ),
      assumptionsCard(game, false),
    );
    this.#findOdds();
  }

  close() {
    this.#odds.stop();
  }
}
