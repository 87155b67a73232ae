// The hint, the heat map and the best moves of the position that is shown. One search feeds all
// three, so they never give one move two values.
import { Answer } from "./answer.js";
import { byId, control, html } from "./dom.js";
import { lineButtons } from "./line-buttons.js";
import { patch } from "./patch.js";
import { rememberControl } from "./storage.js";
import { closedUp, sideText, t, term } from "./text.js";

const movesListed = 3;

/** @param {Placement} line */
const proofEnd = ({ proven, proven_plies, pv }) =>
  proven && proven_plies < pv.length ? proven_plies : undefined;

/** @param {Placement} placement */
const reasonsFor = ({ standing, reasons }) =>
  [...reasons.map(({ text }) => text), standing].join(" · ");

/** @param {string} text */
const note = (text) => html("p", { class: "small" }, closedUp(text));

/** @param {Advice} advice */
const heatKey = ({ heat_legend }) => [
  html(
    "div",
    { class: "row" },
    ...Object.entries({
      best: term("heat", "best"),
      good: term("heat", "good"),
      doubtful: term("heat", "doubtful"),
      bad: term("heat", "bad"),
    }).map(([grade, name]) => html("span", { class: `heat ${grade}` }, name)),
  ),
  note(
    `${t("A badge shows the best that you can get by choosing its point next.")} ${heat_legend}`,
  ),
];

export class Coach {
  /** @type {Answer<Advice>} */
  #advice;
  /** @type {GameState | null} */
  #state = null;
  #isHinting = false;
  #heatBox = control("show-heat");
  #analysisBox = control("show-analysis");
  #maxSeconds;
  #redraw;

  /** @param {About} about @param {() => void} redraw */
  constructor(about, redraw) {
    this.#maxSeconds = about.max_seconds;
    this.#redraw = redraw;
    this.#advice = new Answer("advice", redraw);
    rememberControl(this.#heatBox, "play.heat");
    rememberControl(this.#analysisBox, "play.analysis");
    this.#heatBox.onchange = this.#analysisBox.onchange = () => this.advise();
    byId("hint").onclick = () => {
      this.#isHinting = true;
      if (this.#advice.value || this.#advice.isBusy) redraw();
      else this.advise();
    };
  }

  /** Turns to another position. @param {GameState | null} state null when there is no move to advise on */
  follow(state) {
    this.#state = state;
    this.#isHinting = false;
    this.advise();
  }

  // Analysis gives a quick answer first, and then deeper ones for as long as the position stays.
  advise() {
    const [wantsHeat, wantsDepth] = [this.#heatBox.checked, this.#analysisBox.checked];
    if (!this.#state || !(this.#isHinting || wantsHeat || wantsDepth)) {
      this.#advice.clear();
      return this.#redraw();
    }
    const { record, at } = this.#state;
    const question = { record, at, lines: wantsHeat ? undefined : movesListed };
    this.#advice.find(async (ask, show) => {
      for (const seconds of wantsDepth ? [0.2, 1, 5] : [0.6]) {
        /** @type {Advice} */
        const advice = await ask("advise", {
          ...question,
          time: Math.min(seconds, this.#maxSeconds),
        });
        show(advice);
        if (advice.placements.every(({ proven }) => proven)) break;
      }
      return /** @type {Advice} */ (this.#advice.value);
    });
  }

  /** A badge for each point that may be picked next. @param {import("./picker.js").MovePicker} picker @returns {Heat} */
  heatFor(picker) {
    const advice = this.#advice.value;
    if (!advice || !this.#heatBox.checked) return {};
    const cells = [...new Set(picker.choices)].flatMap((point) => {
      const open = picker.movesThrough(point).map(({ move }) => move);
      const best = advice.placements.find(({ move }) => open.includes(move));
      return best ? { point, ...best, ...advice.heat_by_move[best.move] } : [];
    });
    return Object.fromEntries(
      cells.map(({ point, proven, grade, mark, rank, standing }) => {
        const ahead = cells.filter((it) => it.proven === proven && it.rank < rank);
        const place = proven ? 1 + new Set(ahead.map((it) => it.rank)).size : "";
        return [point, { grade, mark: mark + place, label: standing }];
      }),
    );
  }

  get #hinted() {
    return this.#isHinting ? this.#advice.value?.placements[0] : undefined;
  }

  get hint() {
    return this.#state?.legal.find(({ move }) => move === this.#hinted?.move);
  }

  /** For under the board, where a phone shows them too. */
  get hintWords() {
    if (!this.#isHinting) return "";
    const best = this.#hinted;
    if (!best) return this.#advice.error || t("Thinking…");
    return t("Hint: {move} · {reasons}", { move: best.move, reasons: reasonsFor(best) });
  }

  draw() {
    control("hint").disabled = !this.#state;
    const { value: advice, error, isBusy } = this.#advice;
    const state = this.#state;
    const isListed = this.#heatBox.checked || this.#analysisBox.checked;
    patch(byId("heat-key"), ...(advice && this.#heatBox.checked ? heatKey(advice) : []));
    if (!state || !isListed) return patch(byId("advice"));
    if (!advice) return patch(byId("advice"), note(error || t("Thinking…")));
    const best = advice.placements.slice(0, movesListed);
    patch(
      byId("advice"),
      html("h4", {}, t("The best moves for {side}", { side: sideText(state.side) })),
      html(
        "div",
        { class: "best-moves" },
        ...best.flatMap((it) => [
          html("b", {}, it.move),
          html(
            "div",
            {},
            html("p", {}, reasonsFor(it)),
            this.#analysisBox.checked && lineButtons(it.pv, state.at, proofEnd(it)),
          ),
        ]),
      ),
      note(
        [
          best.some((it) => !it.proven) &&
            t("Numbers are estimates in stones, for the side to move."),
          ...(this.#analysisBox.checked
            ? [
                t("Choose a move of a line to see it on the board."),
                best.some((it) => proofEnd(it) !== undefined) &&
                  t("The proof ends at |, and the moves after it are the search's guess."),
                t("Depth {depth}.", { depth: advice.depth }),
                isBusy && t("Thinking…"),
              ]
            : []),
        ]
          .filter(Boolean)
          .join(" "),
      ),
      ...advice.notes.map(note),
    );
  }
}
