// Hints, the heat map and live analysis of the position that is shown.
import { Channel } from "./api.js";
import { byId, control, fill, html } from "./dom.js";
import { sideText, t } from "./text.js";

/** @param {Line} line */
const outrunsItsProof = ({ proven, proven_plies, pv }) => proven && proven_plies < pv.length;

/** @param {Line} line */
const lineText = (line) =>
  line.pv
    .map((move, ply) => (ply === line.proven_plies && outrunsItsProof(line) ? `| ${move}` : move))
    .join(" ");

export class Coach {
  #adviceChannel = new Channel("advice");
  #analysisChannel = new Channel("analysis");
  /** @type {GameState | null} */
  #state = null;
  /** @type {Advice | null} */
  #advice = null;
  /** @type {Analysis | null} */
  #analysis = null;
  #hinting = false;
  #maxSeconds;
  #redraw;

  /** @param {About} about @param {() => void} redraw */
  constructor(about, redraw) {
    this.#maxSeconds = about.max_seconds;
    this.#redraw = redraw;
    byId("show-heat").onchange = () => this.#advise();
    byId("show-analysis").onchange = () => this.#analyse();
    byId("hint").onclick = () => {
      this.#hinting = true;
      this.#advise();
    };
  }

  /** @param {GameState | null} state null when there is nothing to advise on */
  follow(state) {
    this.#state = state;
    this.#advice = null;
    this.#hinting = false;
    this.#advise();
    this.#analyse();
  }

  get heat() {
    return control("show-heat").checked ? this.#advice?.heat : undefined;
  }

  get hint() {
    const best = this.#hinting && this.#advice?.placements[0]?.move;
    return this.#state?.legal.find(({ move }) => move === best);
  }

  get #wantsAdvice() {
    return this.#hinting || control("show-heat").checked;
  }

  /** @param {GameState} state @param {number} seconds */
  #question({ record, at }, seconds) {
    return { record, at, time: Math.min(seconds, this.#maxSeconds) };
  }

  async #advise() {
    this.#adviceChannel.cancel();
    this.#redraw();
    if (!this.#state || !this.#wantsAdvice || this.#advice) return;
    const advice = await this.#adviceChannel.search("advise", this.#question(this.#state, 0.6));
    if (!advice) return;
    this.#advice = advice;
    this.#redraw();
  }

  // A quick answer first, then deeper ones for as long as the position stays.
  async #analyse() {
    this.#analysisChannel.cancel();
    this.#analysis = null;
    this.#redraw();
    const state = this.#state;
    if (!state || !control("show-analysis").checked) return;
    for (const seconds of [0.1, 1, 5]) {
      /** @type {Analysis | null} */
      const analysis = await this.#analysisChannel.search("analyse", {
        ...this.#question(state, seconds),
        lines: 3,
      });
      if (!analysis) return;
      this.#analysis = analysis;
      this.#redraw();
      if (analysis.lines.every(({ proven }) => proven)) return;
    }
  }

  draw() {
    control("hint").disabled = !this.#state;
    const key = t("For {side}. Numbers are estimates, in stones.", {
      side: sideText(this.#state?.side ?? "black"),
    });
    const placements = this.#advice?.placements.slice(0, control("show-heat").checked ? 3 : 1);
    fill(
      byId("advice"),
      ...(!this.#state || !this.#wantsAdvice
        ? []
        : [
            html(
              "div",
              { class: "lines" },
              ...(placements ?? []).flatMap((it) => [
                html("b", {}, it.move),
                html("span", {}, [it.standing, ...it.reasons.map(({ text }) => text)].join(" · ")),
              ]),
            ),
            html("p", { class: "small" }, placements ? key : t("Thinking…")),
            this.heat && html("p", { class: "small" }, this.#advice?.heat_legend),
            ...(this.#advice?.notes ?? []).map((note) => html("p", { class: "small" }, note)),
          ]),
    );
    const analysis = this.#analysis;
    fill(
      byId("analysis"),
      ...(!analysis
        ? []
        : [
            html(
              "div",
              { class: "lines" },
              ...analysis.lines.flatMap((line) => [
                html("b", {}, line.pv[0]),
                html("span", {}, line.standing),
                html("span"),
                html("span", {}, lineText(line)),
              ]),
            ),
            html(
              "p",
              { class: "small" },
              `${key} ${t("Depth {depth}.", { depth: analysis.depth })} `,
              analysis.lines.some(outrunsItsProof) &&
                t("The proof ends at |, and the moves after it are the search's guess."),
            ),
            ...analysis.notes.map((note) => html("p", { class: "small" }, note)),
          ]),
    );
  }
}
