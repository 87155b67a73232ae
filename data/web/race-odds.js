// The odds of a race game, which grow more precise while they are watched.
import { Answer } from "./answer.js";
import { fill, html } from "./dom.js";
import { count, fixed, percent } from "./numbers.js";
import { t } from "./text.js";

/** By its ends, unless the chance is its middle. @param {Chance} chance */
function intervalText({ win, interval: [low, high] }) {
  if (high - low < 0.001) return ""; // it would read “± 0.0”
  return Math.abs((low + high) / 2 - win) < 0.0005
    ? ` ± ${fixed(50 * (high - low), 1)}`
    : ` [${fixed(100 * low, 1)}, ${fixed(100 * high, 1)}]`;
}

/** @param {string} kind @param {number} from @param {number} to shares of the track */
function mark(kind, from, to) {
  const node = html("div", { class: kind });
  Object.assign(node.style, { left: percent(from), width: percent(to - from) });
  return node;
}

/** @param {(Chance & {label: RaceChild})[]} rows @param {number} even an even share */
export function chart(rows, even) {
  const top = Math.min(1, Math.max(2 * even, ...rows.map(({ interval }) => interval[1] * 1.1)));
  return html(
    "div",
    { class: "chart" },
    ...rows.flatMap(({ label, win, interval: [low, high] }) => {
      const margin = intervalText({ win, interval: [low, high] });
      return [
        html("span", {}, label),
        html(
          "div",
          { class: "track" },
          mark("bar", 0, win / top),
          mark("even", even / top, even / top),
          margin && mark("interval", Math.max(0, low) / top, Math.min(1, high) / top),
        ),
        html("span", {}, html("b", {}, percent(win)), html("span", { class: "small" }, margin)),
      ];
    }),
  );
}

/** @param {Sampled} odds @param {number | undefined} asked the games that were asked for */
function methodNotes({ method, games = 0, interrupted, seed = 1, version }, asked) {
  const figures = { games: count(games), asked: count(asked ?? games), version, seed };
  const text =
    method === "exact"
      ? t("Solved exactly by Kiansom {version}. The dashed line is an even share.", figures)
      : t(
          "{games} games simulated by Kiansom {version} with seed {seed}. Whiskers are 95% intervals; the dashed line is an even share.",
          figures,
        );
  return [
    interrupted &&
      html(
        "p",
        { class: "task cut-off" },
        t("Time ran out after {games} of {asked} games.", figures),
      ),
    (games > 0 || method === "exact") && html("p", { class: "small" }, text),
  ];
}

export class OddsCard {
  node = html("section", { class: "card odds", "aria-live": "polite" });
  #route;
  /** @type {Answer<RaceChild[]>} */
  #answer;

  /** @param {string} route */
  constructor(route) {
    this.#route = route;
    this.#answer = new Answer(route, () => this.#draw());
  }

  /**
   * @param {Record<string, any>[]} rounds requests, the cheapest first
   * @param {(odds: any) => RaceChild[]} tell
   */
  find(rounds, tell) {
    return this.#answer.find(async (ask, show) => {
      /** @type {RaceChild[]} */
      let told = [];
      let mostGames = 0;
      for (const round of rounds) {
        /** @type {Sampled} */
        const odds = await ask(this.#route, round);
        const games = odds.method === "exact" ? Infinity : (odds.games ?? 0);
        // A round that was cut off may know less than the one before it.
        if (games <= mostGames && mostGames > 0) {
          return [
            ...told,
            html("p", { class: "task cut-off" }, t("Time ran out before more could be known.")),
          ];
        }
        told = [...(games > 0 ? tell(odds) : []), ...methodNotes(odds, round.games)];
        mostGames = games;
        if (games === Infinity || odds.interrupted) break;
        show(told);
      }
      return told;
    });
  }

  stop() {
    this.#answer.clear();
    fill(this.node);
  }

  #draw() {
    const { value, error, isBusy } = this.#answer;
    this.node.ariaBusy = String(isBusy);
    fill(
      this.node,
      html(
        "div",
        { class: "heading" },
        html("h3", {}, t("Chance of winning")),
        isBusy && html("span", { class: "chip refining" }, value ? t("Refining…") : t("Thinking…")),
      ),
      error && html("p", { class: "task wrong", role: "alert" }, error),
      ...(value ?? []),
    );
  }
}
