// Playing 雙陸: what a person is asked at each moment, real dice and hints.
import { fill, html, offer, svg } from "./dom.js";
import { percent, signed } from "./numbers.js";
import { listCard } from "./race-rules.js";
import { Table } from "./race-table.js";
import { TablesBoard } from "./shuanglu-board.js";
import { die } from "./shuanglu-drawing.js";
import { prefer, preference } from "./storage.js";
import { t, term } from "./text.js";
import { button, checkbox, field, pause } from "./widgets.js";

const hintRows = 3;

/** The rest of a play after some steps, or none if they depart from it. @param {TablesStep[]} play @param {TablesStep[]} made */
const leftOf = (play, made) =>
  made.reduce((left, { step }) => {
    const index = left.findIndex((it) => it.step === step);
    return index < 0 ? [] : left.filter((_, other) => other !== index);
  }, play);

/** @param {TablesLayout} board */
const keyOf = ({ gate }) => [
  t(
    "You go from 24 towards 1, and the pale points are your goal. Horses that wait to enter stand in the middle, on the bar.",
  ),
  t("Pips are the points that a side's horses have still to go."),
  t(
    "A green ring is on a horse that can move, a blue one on a horse that has just moved, and a red one on a horse that would be hit.",
  ),
  t("A faint mark takes several dice at once. To hit on the way, move one die at a time."),
  ...(gate.length > 0 ? [t("The red dashes are the gate.")] : []),
];

export class TablesPlay {
  #exhibit;
  #board = new TablesBoard(
    (path) => this.table.act({ steps: path.map(({ step }) => step) }),
    (wasRefused) => this.#instruct(wasRefused),
  );
  #instruction = html("p", { class: "tables-instruction", "aria-live": "polite" });
  #settings = html("div", { class: "race-side" });
  #key = html("div");
  /** What is left of the hinted play. @type {TablesStep[]} */
  #hinted = [];

  /** @param {import("./exhibit.js").Exhibit<TablesGame>} exhibit */
  constructor(exhibit) {
    this.#exhibit = exhibit;
    /** @type {Table<TablesState>} */
    this.table = new Table(exhibit, {
      extension: "toml",
      setup: () => this.#setup(),
      usual: () => this.#usual(),
      draw: (state, before) => this.#draw(state, before),
      next: ({ due }) => (due === "reply" ? { reply: true } : null),
      hint: () => ({ show: (hint) => this.#showHint(hint) }),
      loadFields: () => (exhibit.choice.rules_toml ? { ...exhibit.choice, options: [] } : {}),
    });
    this.table.side.append(this.#settings, this.#key);
  }

  get #opponentChoices() {
    const programs = this.#exhibit.game.strategies.map(({ name, title }) => [
      name,
      t("The program: {strategy}", { strategy: title }),
    ]);
    return [...programs, ["human", t("A second person")]];
  }

  #usual() {
    const opponent = preference("shuanglu.opponent", "builder");
    return {
      opponent: this.#opponentChoices.some(([name]) => name === opponent) ? opponent : "builder",
      first: ["white", "black"].find((side) => side === preference("shuanglu.first", "")),
      real_dice: preference("shuanglu.real-dice", false),
      match: preference("shuanglu.match", false),
    };
  }

  #setup() {
    const chosen = this.#usual();
    const [opponent, first] = ["opponent", "first"].map((name) => html("select", { name }));
    offer(opponent, this.#opponentChoices, chosen.opponent);
    const starters = [
      ["", t("By lot")],
      ["white", term("shuanglu", "White")],
      ["black", term("shuanglu", "Black")],
    ];
    offer(first, starters, chosen.first ?? "");
    /** @param {"real_dice" | "match"} name @param {string} label */
    const box = (name, label) => {
      const node = checkbox(label, chosen[name], (isTicked) => (chosen[name] = isTicked));
      node.children[0].setAttribute("name", name);
      return node;
    };
    return {
      nodes: [
        field(t("You have white. Black is played by"), opponent),
        field(t("Who starts"), first),
        box("real_dice", t("Use real dice, and type in each throw")),
        box("match", t("Play a match of several games")),
      ],
      fields() {
        prefer("shuanglu.opponent", opponent.value);
        prefer("shuanglu.first", first.value);
        prefer("shuanglu.real-dice", chosen.real_dice);
        prefer("shuanglu.match", chosen.match);
        return { ...chosen, opponent: opponent.value, first: first.value || undefined };
      },
    };
  }

  /** @param {TablesState} state @param {TablesState | null} before */
  async #draw(state, before) {
    const { table } = this;
    if (this.#board.node.parentNode !== table.board) fill(table.board, this.#board.node);
    const isProgram = before?.due === "reply";
    if (before) await this.#board.animate(state.moved, isProgram ? 320 : 160);
    if (table.state !== state) return;
    this.#hinted = before && state.moved.length > 0 ? leftOf(this.#hinted, state.moved) : [];
    this.#board.show(state, this.#hinted);
    fill(
      table.prompt,
      state.due === "step" && this.#instruction,
      state.due === "dice" && this.#dicePad(state),
      state.due === "next_game" &&
        button(t("Next game"), () => table.act({ next_game: true }), {
          class: "primary",
          "data-act": "next",
        }),
      ...state.last_turn.slice(-3).map(({ text }) => html("p", { class: "small" }, text)),
      state.score && html("p", { class: "small" }, state.score),
      state.changed_rule && html("p", { class: "small" }, state.changed_rule),
    );
    this.#drawSettings(state);
    if (!before) fill(this.#key, listCard(t("Reading the board"), keyOf(state.board), false));
    // Time to read the dice, and longer to see that they cannot be played.
    if (state.due === "reply") await pause(state.is_blocked ? 1400 : 500);
  }

  /** A record from the terminal has neither, so they can be changed in a game. @param {TablesState} state */
  #drawSettings(state) {
    const focused = this.#settings.querySelector(":focus")?.tagName;
    /** They show the game's own values again until it has changed. @param {object} fields */
    const change = (fields) => (this.#drawSettings(state), this.table.act(fields));
    const opponents = html("select", { name: "plays-black" });
    offer(opponents, this.#opponentChoices, state.opponent);
    opponents.onchange = () => change({ opponent: opponents.value });
    fill(
      this.#settings,
      field(t("Black is played by"), opponents),
      checkbox(t("Use real dice, and type in each throw"), state.real_dice, (real_dice) =>
        change({ real_dice }),
      ),
    );
    this.#settings.inert = state.due === "reply";
    for (const node of this.#settings.querySelectorAll("*")) {
      if (node instanceof HTMLElement && node.tagName === focused) node.focus();
    }
  }

  /** @param {boolean} wasRefused */
  #instruct(wasRefused) {
    const [task, refusal] =
      this.#board.chosen === null
        ? [t("Touch a horse that has a ring."), t("Only a horse with a ring can move now.")]
        : [
            t("Touch a marked place to move the horse there."),
            t("Not there: the horse can go to a marked place."),
          ];
    fill(this.#instruction, wasRefused ? refusal : task);
    this.#instruction.classList.toggle("refused", wasRefused);
  }

  /** @param {TablesState} state */
  #dicePad({ faces, dice_count: count }) {
    const label = t("Touch the {count} numbers thrown, or type them", { count });
    const input = html("input", {
      name: "dice",
      inputmode: "numeric",
      autocomplete: "off",
      required: true,
      "aria-label": label,
    });
    const keys = faces.map((face) =>
      button(
        svg("svg", { viewBox: "-14 -14 28 28" }, die(face)),
        () => {
          const earlier = input.value.match(/\d/g) ?? [];
          const numbers = [...(earlier.length < count ? earlier : []), face];
          input.value = numbers.join(" ");
          if (numbers.length === count) form.requestSubmit();
        },
        { value: face, "aria-label": face },
      ),
    );
    const refusal = html("p", { class: "task wrong", role: "alert" });
    const form = html(
      "form",
      { class: "tables-dice" },
      html("p", { class: "small" }, label),
      html("div", { class: "faces" }, ...keys),
      html("div", { class: "row" }, input, html("button", {}, t("Use these dice"))),
      refusal,
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.table.act({ dice: input.value }).catch((error) => {
        fill(refusal, error.message);
        refusal.scrollIntoView({ block: "nearest" });
      });
    };
    return form;
  }

  /** @param {TablesHint} hint */
  #showHint({ plays, match_to }) {
    const offered = plays.filter(({ steps }) => steps).slice(0, hintRows);
    /** @param {number} chosen */
    const point = (chosen) => {
      this.#hinted = offered[chosen].steps ?? [];
      this.#board.point(this.#hinted);
      rows.forEach((row, index) => (row.children[0].ariaPressed = String(index === chosen)));
    };
    const rows = offered.map(({ play, text, equity, win }, index) => {
      const worth = t("wins {share}, worth {equity}", {
        share: percent(win),
        equity: signed(equity),
      });
      const show = button(html("b", {}, text), () => point(index));
      show.append(html("span", { class: "small" }, worth));
      const make = button(term("shuanglu", "Play it"), () => this.table.act({ play }));
      return html("div", { class: "tables-hint" }, show, make);
    });
    point(0);
    const notes = [
      !plays[0].steps && t("Undo your step for a better play: {play}.", { play: plays[0].text }),
      match_to
        ? t(
            "Best first, by the program's estimate. Worth is your chance of the match, on the scale of stakes.",
          )
        : t("Best first, by the program's estimate. Worth is the stakes that you win on average."),
    ];
    return [...rows, ...notes.map((note) => note && html("p", { class: "small" }, note))];
  }
}
