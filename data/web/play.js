// A game of 行參. Its record is the whole state: each change sends it, and gets the next one back.
import { ask, Channel } from "./api.js";
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { byId, control, fill, notify, offer } from "./dom.js";
import { drawHistory, drawStatus, endingShown } from "./game-panel.js";
import { MovePicker } from "./picker.js";
import { chosenRules, rulesOf, saveRecord, share, takeLinkedGame } from "./records.js";
import { Reviewer } from "./review.js";
import { Setup } from "./setup.js";
import { sideText, t } from "./text.js";

// Long enough to see one's own capture before the answer covers it.
const pauseAfter = { capture: 900, move: 300 };

export class PlayView {
  #about;
  #board;
  #coach;
  #setup;
  #reviewer = new Reviewer((ply) => this.#goTo(() => ply));
  #replies = new Channel("reply");
  #openings = new Channel("openings");
  #picker = new MovePicker([]);
  /** @type {GameState} */
  #state;
  /** Changes wait for one another, so that each starts from the last. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {About} about */
  static async create(about) {
    const view = new PlayView(about, await ask("game"));
    const record = sessionStorage.getItem("record");
    const first = takeLinkedGame() ?? (record ? { record } : { tags: view.#playerTags() });
    await view
      .#change(() => first)
      .catch((error) => {
        notify(error.message);
        return view.#change(() =>
          record && !("record" in first) ? { record } : { tags: view.#playerTags() },
        );
      });
    return view;
  }

  /** @param {About} about @param {GameState} state */
  constructor(about, state) {
    this.#about = about;
    this.#state = state;
    const redraw = () => this.draw();
    this.#board = new Board(byId("board"), about, (point) => this.#pick(point));
    this.#coach = new Coach(about, redraw);
    this.#setup = new Setup(redraw, (start) =>
      this.#change((now) => ({ ...rulesOf(now), ...start, tags: withoutSwapRule(now.tags) })),
    );
    this.#offerChoices();
    this.#wireGame();
    this.#wireHistory();
    this.#wireRecords();
  }

  /** @param {About} about */
  async translate(about) {
    this.#about = about;
    await this.#change(({ record, at }) => ({ record, at }));
    await this.#reviewer.translate(this.#state);
    await this.#setup.translate();
    this.draw();
  }

  #wireGame() {
    byId("new-game").onclick = () => {
      this.#offerChoices();
      this.#offerOpenings();
      /** @type {HTMLDialogElement} */ (byId("new-dialog")).showModal();
    };
    byId("new-rules").onchange = byId("new-house").onchange = () => this.#offerOpenings();
    byId("new-start").onclick = async () => {
      const start = { moves: control("new-opening").value, swap: control("new-swap").checked };
      const rules = await chosenRules("new");
      control("new-house").value = "";
      await this.#change(() => ({ ...rules, ...start, tags: this.#playerTags() }));
    };
    for (const choose of ["keep", "swap"]) {
      byId(choose).onclick = () =>
        this.#change((now) => (personChooses(now) ? { record: now.record, choose } : null));
    }
    byId("undo").onclick = () =>
      this.#change(({ record, can_undo }) => (can_undo ? { record, undo: true } : null));
    byId("pass").onclick = () => this.#play("pass");
    byId("resign").onclick = () =>
      this.#change(({ record, ending }) => (ending ? null : { record, resign: "person" }));
    byId("review").onclick = () => this.#queue.then(() => this.#reviewer.start(this.#state));
    byId("set-up").onclick = () => this.#setup.open(this.#state);
  }

  #wireHistory() {
    byId("first").onclick = () => this.#goTo(() => 0);
    byId("back").onclick = () => this.#goTo((at) => at - 1);
    byId("forward").onclick = () => this.#goTo((at) => at + 1);
    byId("last").onclick = () => this.#goTo(() => Infinity);
    addEventListener("keydown", (event) => {
      const typing =
        event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (byId("play").hidden || typing || event.defaultPrevented || event.altKey) return;
      if (event.key === "ArrowLeft") this.#goTo((at) => at - 1);
      if (event.key === "ArrowRight") this.#goTo((at) => at + 1);
      if (event.key !== "Escape") return;
      this.#picker.reset();
      this.draw();
    });
    const comment = control("comment");
    comment.onchange = () => {
      const comments = { [comment.dataset.ply ?? 0]: comment.value };
      this.#change(({ record, at }) => ({ record, at, comments }));
    };
  }

  #wireRecords() {
    byId("save").onclick = () => this.#queue.then(() => saveRecord(this.#state.record, "game"));
    byId("share").onclick = () => this.#queue.then(() => share(this.#state));
    byId("load").onclick = () => byId("record-file").click();
    byId("record-file").onchange = async () => {
      const file = control("record-file").files?.[0];
      if (!file) return;
      const { record } = await ask("record", file).finally(
        () => (control("record-file").value = ""),
      );
      await this.#change(() => ({ record }));
    };
    addEventListener("hashchange", () => {
      const linked = takeLinkedGame();
      if (linked) this.#change(() => linked);
    });
  }

  #offerChoices() {
    const { levels, rules } = this.#about;
    const programs = levels.map(({ title, player }, index) => [
      player,
      `${index + 1}. ${t("Kiansom ({level})", { level: title })}`,
    ]);
    offer(control("new-level"), [...programs, ["Player", t("Another person")]], levels[0].player);
    offer(
      control("new-rules"),
      rules.map(({ name, title }) => [name, title]),
      rules[0].name,
    );
  }

  async #offerOpenings() {
    const menu = control("new-opening");
    const chosen = menu.value;
    const empty = ["", t("The empty board")];
    offer(menu, [empty], "");
    /** @type {{openings: {moves: string[], summary: string}[]} | null} */
    const list = await this.#openings.search("openings", await chosenRules("new"));
    if (!list) return;
    const level = list.openings.map(({ moves, summary }) => [
      moves.join(" "),
      t("Level opening {moves} ({result})", { moves: moves.join(" "), result: summary }),
    ]);
    fill(menu);
    offer(menu, [empty, ...level], level.some(([moves]) => moves === chosen) ? chosen : "");
  }

  #playerTags() {
    const opponent = control("new-level").value;
    const [Black, White] =
      control("new-side").value === "black" ? ["Player", opponent] : [opponent, "Player"];
    return { Date: new Date().toLocaleDateString("sv"), Black, White }; // Sweden writes 2020-04-22
  }

  /** @param {(now: GameState) => object | null} request the next game's fields; null for no change */
  #change(request) {
    const changed = this.#queue.then(async () => {
      const fields = request(this.#state);
      if (fields) this.#show(await ask("game", fields));
    });
    this.#queue = changed.catch(() => {});
    return changed;
  }

  /** @param {(at: number) => number} where */
  #goTo(where) {
    this.#change(({ record, at, history }) => ({
      record,
      at: Math.max(0, Math.min(history.length, where(at))),
    }));
  }

  /** Plays in the position that is shown now, unless the game has moved on by its turn. @param {string} move */
  #play(move) {
    const seen = this.#state;
    if (
      seen.at < seen.history.length &&
      !confirm(t("Play on from here, and drop the later moves?"))
    )
      return;
    this.#change((now) =>
      now.at === seen.at && now.position === seen.position
        ? { record: now.record, keep: now.at, moves: [move] }
        : null,
    );
  }

  /** @param {string} point */
  #pick(point) {
    if (this.#setup.active) return this.#setup.pick(point);
    const move = this.#picker.pick(point);
    this.draw();
    if (move) this.#play(move.move);
  }

  /** @param {GameState} state */
  #show(state) {
    this.#state = state;
    sessionStorage.setItem("record", state.record);
    byId("link").hidden = true;
    this.#replies.cancel();
    const isOpen =
      state.legal.length > 0 &&
      !endingShown(state) &&
      !programMoves(state) &&
      !personChooses(state);
    this.#picker = new MovePicker(isOpen ? state.legal : []);
    this.#reviewer.follow(state);
    this.#coach.follow(isOpen ? state : null);
    if (programMoves(state)) this.#reply(state);
  }

  /** @param {GameState} state */
  async #reply(state) {
    const pause = pauseAfter[state.history.at(-1)?.takes.length ? "capture" : "move"];
    const [reply] = await Promise.all([
      this.#replies.search("reply", {
        record: state.record,
        level: state.program_to_move,
        seed: Math.floor(Math.random() * 2 ** 31),
      }),
      new Promise((resolve) => setTimeout(resolve, pause)),
    ]);
    if (!reply || state !== this.#state) return;
    const { moves, choose } = reply;
    this.#change((now) =>
      now.at === state.at && now.position === state.position && now.stage === state.stage
        ? { record: now.record, moves, choose }
        : null,
    );
  }

  draw() {
    const state = this.#state;
    const { at, history } = state;
    byId("game-panel").hidden = byId("seats").hidden = byId("caption").hidden = this.#setup.active;
    byId("setup-panel").hidden = !this.#setup.active;
    if (this.#setup.active) return this.#board.draw({ stones: this.#setup.stones });

    const picker = this.#picker;
    const { heat, hint } = this.#coach;
    this.#board.draw({
      stones: state.stones,
      last: picker.pending ?? history[at - 1],
      picker,
      heat,
      hint,
    });
    drawStatus(
      state,
      programMoves(state)
        ? state.stage === "playing"
          ? t("{side} is thinking…", { side: sideText(state.side) })
          : t("Thinking…")
        : personChooses(state)
          ? t("Choose your colour")
          : picker.pending && t("Som! Choose a stone to take"),
    );
    if (picker.pending) byId("caption").textContent = t("Som! Choose a stone to take");
    drawHistory(state, this.#reviewer, (ply) => this.#goTo(() => ply));
    this.#coach.draw();
    this.#reviewer.draw(state);

    byId("choice").hidden = !personChooses(state);
    control("undo").disabled = !state.can_undo;
    control("resign").disabled = state.ending !== null || at < history.length;
    byId("pass").hidden = programMoves(state) || state.legal[0]?.move !== "pass";
    const comment = control("comment");
    if (document.activeElement === comment) return;
    comment.value = at > 0 ? history[at - 1].comment : state.preface;
    comment.dataset.ply = String(at);
  }
}

/** @param {GameState} state */
const programMoves = ({ at, history, program_to_move }) =>
  at === history.length && program_to_move !== null;

/** @param {GameState} state */
const personChooses = ({ at, history, program_to_move, stage }) =>
  at === history.length && program_to_move === null && stage === "choosing";

/** @param {Record<string, string>} tags */
const withoutSwapRule = (tags) =>
  Object.fromEntries(Object.entries(tags).filter(([name]) => !/^swap(after|choice)$/i.test(name)));
