// What the pages of 三六九 and 雙陸 share: a list of games, a board, a description and a chart.
import { ask, Channel } from "./api.js";
import { byId, fill, html, offer } from "./dom.js";
import { t } from "./text.js";

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** By its ends, unless the chance is its middle. @param {Chance} chance */
function intervalText({ win, interval: [low, high] }) {
  return Math.abs((low + high) / 2 - win) < 0.0005
    ? ` ± ${(50 * (high - low)).toFixed(1)}`
    : ` [${(100 * low).toFixed(1)}, ${(100 * high).toFixed(1)}]`;
}

/** @param {string} label @param {HTMLElement} input */
export const field = (label, input) =>
  html("label", { class: "field" }, html("span", {}, label), input);

/** @param {string} kind @param {number} from @param {number} to shares of the track */
function mark(kind, from, to) {
  const node = html("div", { class: kind });
  Object.assign(node.style, { left: percent(from), width: percent(to - from) });
  return node;
}

/** @param {(Chance & {label: string})[]} rows @param {number} even an even share */
export function chart(rows, even) {
  const top = Math.min(1, Math.max(2 * even, ...rows.map(({ interval }) => interval[1] * 1.1)));
  return html(
    "div",
    { class: "chart" },
    ...rows.flatMap(({ label, win, interval: [low, high] }) => [
      html("span", {}, label),
      html(
        "div",
        { class: "track" },
        mark("bar", 0, win / top),
        mark("even", even / top, even / top),
        mark("interval", Math.max(0, low) / top, Math.min(1, high) / top),
      ),
      html(
        "span",
        {},
        html("b", {}, percent(win)),
        html("span", { class: "small" }, intervalText({ win, interval: [low, high] })),
      ),
    ]),
  );
}

/** @param {{games: number, mean_throws: number}} odds */
export const sampleNote = ({ games, mean_throws }) =>
  html(
    "p",
    { class: "small" },
    t(
      "{games} simulated games, of {throws} throws on average. Whiskers are 95% intervals; the dashed line is an even share.",
      { games: games.toLocaleString("en"), throws: mean_throws.toFixed(0) },
    ),
  );

export class Exhibit {
  #family;
  #channel;
  menu = html("select", { name: "variant" });
  #odds = html("section", { class: "card odds", "aria-live": "polite" });
  #drawOdds = () => {};

  /** @param {string} family */
  constructor(family) {
    this.#family = family;
    this.#channel = new Channel(family);
  }

  /** Fills the menu. @returns {Promise<Catalogue>} */
  async listGames() {
    /** @type {Catalogue} */
    const catalogue = await ask(`${this.#family}/list`);
    offer(
      this.menu,
      catalogue.variants.map(({ id, title }) => [id, title]),
      catalogue.variants[0].id,
    );
    return catalogue;
  }

  /**
   * @param {Variant & {svg: string, lead: string, rules?: string[]}} game
   * @param {HTMLElement | false} version a second menu, beside that of the games
   * @param {HTMLElement} controls
   */
  draw(game, version, controls) {
    /** @type {(title: string, items: string[]) => HTMLElement | false} */
    const list = (title, items) =>
      items.length > 0 &&
      html(
        "details",
        { class: "card", open: true },
        html("summary", {}, title),
        html("ul", {}, ...items.map((item) => html("li", {}, item))),
      );
    const focused = document.activeElement;
    const games = field(t("Game"), this.menu);
    fill(
      byId(this.#family),
      html(
        "div",
        { class: "stage" },
        html(
          "div",
          {},
          html("p", { class: "eyebrow" }, game.lead),
          html("h2", {}, game.title),
          html("p", { class: "small" }, game.region),
        ),
        version ? html("div", { class: "pair" }, games, version) : games,
        html("p", { class: "lead" }, game.summary),
        html("img", {
          class: "picture",
          alt: t("The board of {game}", { game: game.title }),
          src: `data:image/svg+xml,${encodeURIComponent(game.svg)}`,
        }),
      ),
      html(
        "div",
        { class: "panel" },
        this.#odds,
        controls,
        list(t("Rules"), game.rules ?? []),
        list(t("Assumptions ({number})", { number: game.assumptions.length }), game.assumptions),
      ),
    );
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    this.#drawOdds();
  }

  /** @param {object} question @param {(odds: any) => import("./dom.js").Child[]} tell */
  async findOdds(question, tell) {
    /** @param {() => import("./dom.js").Child[]} content */
    const show = (content) => {
      this.#drawOdds = () => fill(this.#odds, html("h3", {}, t("Chance of winning")), ...content());
      this.#drawOdds();
      this.#odds.ariaBusy = "false";
    };
    if (this.#odds.children.length === 0) show(() => [t("Thinking…")]);
    this.#odds.ariaBusy = "true";
    try {
      const odds = await this.#channel.search(`${this.#family}/odds`, question);
      if (odds) show(() => tell(odds));
    } catch (error) {
      show(() => [/** @type {Error} */ (error).message]);
    }
  }
}
