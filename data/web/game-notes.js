// The fields that a person types into: the comment on a move, and the players' names.
import { byId, control } from "./dom.js";
import { moveLabel } from "./records.js";
import { t } from "./text.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

/** What a record calls a person who gave no name. */
export const unnamed = "Player";

const nameTags = /** @type {const} */ ([
  ["black", "Black"],
  ["white", "White"],
]);

/**
 * A person's words, and what a saved review added. The next review replaces all that follows its
 * mark, so nothing is typed there.
 * @param {string} comment
 */
function partsOf(comment) {
  const start = comment.indexOf("[review]");
  return start < 0 ? [comment, ""] : [comment.slice(0, start).trimEnd(), comment.slice(start)];
}

export class GameNotes {
  #box = control("comment");
  #remark = byId("comment-remark");
  /** The move that the box is about. @type {{notebook: Notebook, ply: number, line: SideLine | null} | undefined} */
  #subject;
  /** A reply that arrives meanwhile must not turn the box to another move. */
  #isTyping = false;

  /** @param {() => Notebook} notebook the one that is open */
  constructor(notebook) {
    this.#box.oninput = () => {
      if (!this.#subject) return;
      const { notebook: owner, ply, line } = this.#subject;
      this.#isTyping = true;
      const parts = [this.#box.value, this.#remark.textContent];
      owner.comment(ply, line, parts.filter(Boolean).join(" "));
      owner.onChange();
    };
    this.#box.onblur = () => {
      if (!this.#isTyping) return;
      this.#isTyping = false;
      this.#subject?.notebook.sync();
    };
    // Safari leaves the focus in the box when a button is pressed.
    addEventListener("click", ({ target }) => target === this.#box || this.#box.blur(), true);
    for (const [side, tag] of nameTags) {
      const input = control(`name-${side}`);
      input.oninput = () => {
        notebook().setTag(tag, input.value.trim() || unnamed);
        notebook().onChange();
      };
      input.onchange = () => notebook().sync();
    }
  }

  /** @param {Notebook} notebook */
  draw(notebook) {
    const { game, shown, line } = notebook;
    for (const [side, tag] of nameTags) {
      const input = control(`name-${side}`);
      const name = game.levels[side] ? game.captions[side].player : (notebook.tag(tag) ?? "");
      const text = name === unnamed ? "" : name;
      input.disabled = game.levels[side] !== null;
      if (input.value.trim() !== text && input.value.trim() !== name) input.value = text;
    }
    const subject = this.#subject;
    const isStillThere = subject?.notebook === notebook && subject.ply <= shown.history.length;
    if (this.#isTyping && isStillThere) return;
    const ply = shown.at;
    this.#subject = { notebook, ply, line };
    const [comment, remark] = partsOf(notebook.commentOn(ply, line));
    this.#remark.textContent = remark;
    if (this.#box.value !== comment) this.#box.value = comment;
    byId("comment-title").textContent =
      ply > 0
        ? t("A comment on {move}", { move: moveLabel(shown, ply) })
        : t("A comment on the game");
  }
}
