// The Play tab: a notebook on the board, with its coach, its review and its opponent.
import { linkTo, setAddress } from "./address.js";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { byId, control } from "./dom.js";
import { linkFields, openLink } from "./game-link.js";
import { GameNotes } from "./game-notes.js";
import { drawHistory, drawSideLines, drawStatus, endingShown, revealBoard } from "./game-panel.js";
import { lineOfButton } from "./line-buttons.js";
import { NewGameDialog, usualGame } from "./new-game.js";
import { Notebook } from "./notebook.js";
import { inform, warn, withdraw } from "./notices.js";
import { Opponent } from "./opponent.js";
import { delegate } from "./patch.js";
import { MovePicker } from "./picker.js";
import { gameIn, gameLabel, movesOf } from "./records.js";
import { Reviewer } from "./review.js";
import { Setup } from "./setup.js";
import { language, sideText, t } from "./text.js";
import { download, shareLink } from "./widgets.js";

/** @param {Notebook} notebook */
const isAtEnd = ({ shown, line }) => !line && shown.at === shown.history.length;

/** Who is to act in the position that is shown. Away from the game's end, a person tries moves. @param {Notebook} notebook */
function turnIn(notebook) {
  const { shown, pending } = notebook;
  if (pending.length > 0 || endingShown(shown)) return "nobody";
  if (!isAtEnd(notebook)) return "person";
  return shown.program_to_move ? "program" : shown.stage === "choosing" ? "chooser" : "person";
}

const changes = { undo: { undo: true }, resign: { resign: "person" } };

export class PlayView {
  #about;
  #board;
  #coach;
  #setup = new Setup(
    () => this.#update(),
    (fields) => this.#begin(fields),
  );
  #reviewer = new Reviewer(
    () => this.#notebook,
    () => this.draw(),
  );
  #notes = new GameNotes(() => this.#notebook);
  #newGame = new NewGameDialog((fields) => this.#begin(fields));
  #opponent = new Opponent();
  #picker = new MovePicker([]);
  #notebook;
  /** Names the position and the turn that the picker, the coach and the opponent are working on. */
  #situation = "";
  /** Counts the games that were asked for, since only the latest may be shown. */
  #openings = 0;

  /** @param {About} about */
  static async create(about) {
    return new PlayView(about, await Notebook.begin({}));
  }

  /** @param {StoredGame} data */
  static async describe({ record }) {
    return gameLabel(await ask("game", { record }));
  }

  /** @param {About} about @param {Notebook} notebook */
  constructor(about, notebook) {
    this.#about = about;
    this.#notebook = notebook;
    this.#board = new Board(byId("board"), about, (point) => this.#pick(point));
    this.#coach = new Coach(about, () => this.draw());
    this.#wireGame();
    this.#wireSteps();
    this.#wireRecords();
  }

  /** @param {Fields} fields */
  async open(fields) {
    await this.#turnTo(openLink(fields, () => usualGame(this.#about)));
    if (fields.setup) this.#setup.open(this.#notebook.shown, fields.setup);
  }

  /** @param {About} about */
  async translate(about) {
    this.#about = about;
    await this.#notebook.sync({ anew: true });
    this.#coach.advise();
    await Promise.all([this.#setup.translate(), this.#reviewer.renew({ keep: true })]);
  }

  /**
   * The game that was open stays in the list.
   * @param {object | Promise<object | null>} wish fields of the route `game`, or null for no game
   */
  async #begin(wish) {
    const { id, game } = this.#notebook;
    try {
      const fields = await wish;
      if (!fields) return;
      await this.#turnTo(Notebook.begin(fields), true);
    } catch (error) {
      return warn(/** @type {Error} */ (error).message, { key: "begin" });
    }
    revealBoard();
    if (id && !game.ending) inform(t("The game before this one is kept under My games."));
  }

  /** @param {Promise<Notebook>} opening @param {boolean} isStep whether Back returns from it */
  async #turnTo(opening, isStep = false) {
    const mine = ++this.#openings;
    const askedIn = language;
    const notebook = await opening;
    if (language !== askedIn) await notebook.sync({ anew: true });
    if (mine !== this.#openings) return;
    withdraw("begin");
    this.#newGame.close();
    this.#notebook.onChange = () => {};
    this.#notebook = notebook;
    this.#situation = "";
    this.#setup.active = false;
    notebook.onChange = () => this.#update();
    notebook.store();
    this.#reviewer.renew();
    this.#update(isStep);
  }

  #wireGame() {
    byId("new-game").onclick = () => this.#newGame.open(this.#about, this.#notebook.shown);
    for (const choose of ["keep", "swap"]) {
      byId(choose).onclick = () => this.#notebook.change({ choose });
    }
    // Away from the end, Undo only steps back: it never deletes moves that are out of view.
    byId("undo").onclick = () =>
      isAtEnd(this.#notebook) ? this.#notebook.change(changes.undo) : this.#notebook.step(-1);
    byId("pass").onclick = () => this.#notebook.play("pass");
    byId("resign").onclick = () => this.#notebook.change(changes.resign);
    byId("set-up").onclick = () => (this.#setup.open(this.#notebook.shown), revealBoard());
    byId("leave-line").onclick = () => this.#notebook.show(this.#notebook.game.at);
    byId("adopt-line").onclick = async () => {
      const notebook = this.#notebook;
      const { line, shown } = notebook;
      if (!line) return;
      await notebook.sync();
      const played = { ...line, moves: line.moves.slice(0, shown.at) };
      const comments = Object.entries(line.comments).filter(([ply]) => Number(ply) <= shown.at);
      await this.#begin({ ...notebook.fieldsOf(played), comments: Object.fromEntries(comments) });
    };
  }

  #wireSteps() {
    const steps = { first: -Infinity, back: -1, forward: 1, last: Infinity };
    for (const [id, plies] of Object.entries(steps)) {
      byId(id).onclick = () => this.#notebook.step(plies);
    }
    const panel = byId("game-panel");
    /** @param {string} index */
    const kept = (index) => this.#notebook.lines[Number(index)];
    delegate(panel, "step", (ply) => this.#notebook.show(Number(ply), this.#notebook.line));
    delegate(panel, "ply", (ply) => this.#notebook.show(Number(ply)));
    delegate(panel, "open", (index) => this.#showLine(kept(index), Infinity));
    delegate(panel, "drop", (index) => this.#dropLine(kept(index)));
    delegate(panel, "line", (data) => {
      const { moves, at } = lineOfButton(data, movesOf(this.#notebook.shown));
      this.#showLine(this.#notebook.lineThrough(moves), at);
    });
    addEventListener("keydown", (event) => {
      const typing =
        event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      const isElsewhere = byId("play").hidden || this.#setup.active;
      if (isElsewhere || typing || event.defaultPrevented || event.altKey) return;
      if (event.key === "ArrowLeft") this.#notebook.step(-1);
      if (event.key === "ArrowRight") this.#notebook.step(1);
      if (event.key !== "Escape") return;
      this.#picker.reset();
      this.draw();
    });
  }

  #wireRecords() {
    const settled = async (notebook = this.#notebook) => (await notebook.sync(), notebook);
    byId("save").onclick = async () => download((await settled()).game.record, "game.som");
    byId("share").onclick = async () => shareLink(linkTo("play", linkFields(await settled())));
    const upload = control("record-file");
    byId("load").onclick = () => upload.click();
    upload.onchange = () => {
      const file = upload.files?.[0];
      if (file) this.#begin(gameIn(file).finally(() => (upload.value = "")));
    };
  }

  /** @param {SideLine | null} line @param {number} at */
  async #showLine(line, at) {
    await this.#notebook.show(at, line);
    revealBoard();
  }

  /** @param {SideLine} line */
  #dropLine(line) {
    const notebook = this.#notebook;
    const run = () => (notebook.lines.push(line), notebook.sync());
    warn(t("The side line is deleted."), { key: "line", action: { label: t("Bring back"), run } });
    return notebook.drop(line);
  }

  /** @param {string} point */
  async #pick(point) {
    if (this.#setup.active) return this.#setup.pick(point);
    const notebook = this.#notebook;
    const picker = this.#picker;
    if (this.#reviewer.rings(point) && !picker.from && !picker.pending) {
      const mayGoOn = isAtEnd(notebook) && picker.choices.includes(point);
      if ((await this.#reviewer.offerBetter(mayGoOn)) || picker !== this.#picker) return;
    }
    const move = picker.pick(point);
    return move ? notebook.play(move.move) : this.draw();
  }

  #update(isStep = false) {
    const notebook = this.#notebook;
    const { shown } = notebook;
    const turn = this.#setup.active ? "nobody" : turnIn(notebook);
    const situation = [turn, shown.stage, ...movesOf(shown).slice(0, shown.at)].join(" ");
    if (situation !== this.#situation) {
      this.#situation = situation;
      this.#picker = new MovePicker(turn === "person" ? shown.legal : []);
      this.#opponent.stop();
      if (turn === "program") this.#opponent.move(notebook);
      this.#coach.follow(turn === "person" ? shown : null);
    }
    const fields = { saved: notebook.id, setup: this.#setup.text, ...linkFields(notebook) };
    setAddress("play", fields, { push: isStep });
    this.draw();
  }

  get #prompt() {
    const { shown } = this.#notebook;
    const turn = turnIn(this.#notebook);
    if (turn === "chooser") return t("Choose your colour");
    if (turn !== "program") return this.#picker.pending ? t("Som! Choose a stone to take") : "";
    if (shown.stage !== "playing") return t("Thinking…");
    return t("{side} is thinking…", { side: sideText(shown.side) });
  }

  draw() {
    const notebook = this.#notebook;
    const { shown, line, pending } = notebook;
    const isSettingUp = this.#setup.active;
    for (const id of ["game-lede", "game-panel", "seats", "caption"]) byId(id).hidden = isSettingUp;
    byId("setup-panel").hidden = byId("setup-lede").hidden = !isSettingUp;
    byId("board").classList.toggle("side-line", line !== null && !isSettingUp);
    if (isSettingUp) return this.#board.draw({ stones: this.#setup.stones });

    const picker = this.#picker;
    const unsent = shown.legal.find(
      ({ move }) => isAtEnd(notebook) && move === pending[0]?.moves?.[0],
    );
    this.#board.draw({
      stones: shown.stones,
      last: unsent ?? picker.pending ?? shown.history[shown.at - 1],
      unsent,
      picker,
      heat: this.#coach.heatFor(picker),
      hint: this.#coach.hint,
      better: picker.from || picker.pending ? undefined : this.#reviewer.shown?.best_move,
    });
    drawStatus(notebook, this.#prompt, this.#coach.hintWords);
    drawHistory(notebook, this.#reviewer.moves);
    drawSideLines(notebook);
    this.#notes.draw(notebook);
    this.#coach.draw();
    this.#reviewer.draw();

    const turn = turnIn(notebook);
    byId("choice").hidden = turn !== "chooser";
    byId("line-bar").hidden = !line;
    byId("pass").hidden = turn !== "person" || shown.legal[0]?.move !== "pass";
    const canUndo = isAtEnd(notebook) ? shown.can_undo || pending.length > 0 : shown.at > 0;
    control("undo").disabled = !canUndo;
    control("resign").disabled = shown.ending !== null || !isAtEnd(notebook);
    // Not `disabled`, which would take the keyboard's focus away at each move.
    for (const [id, change] of Object.entries(changes)) {
      byId(id).ariaDisabled = String(notebook.awaits(change));
    }
  }
}
