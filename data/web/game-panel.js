// What stands around the board: the players, the status, the moves and the side lines.
import { callNames } from "./board.js";
import { byId, html } from "./dom.js";
import { patch } from "./patch.js";
import { moveLabel } from "./records.js";
import { differenceList } from "./rules-form.js";
import { t } from "./text.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

/** On a phone, the buttons that change the board may be far below it. */
export const revealBoard = () => byId("board").scrollIntoView({ block: "nearest" });

/** @param {GameState} state */
export const endingShown = (state) => (state.at === state.history.length ? state.ending : null);

/**
 * @param {Notebook} notebook
 * @param {string} prompt takes the place of the turn
 * @param {string} hint takes the place of the last move
 */
export function drawStatus(notebook, prompt, hint) {
  const { shown: state, line } = notebook;
  patch(
    byId("seats"),
    .../** @type {Side[]} */ (["black", "white"]).map((side) => {
      const { player, stones } = state.captions[side];
      return html(
        "div",
        { class: side === state.side && !endingShown(state) ? "seat to-move" : "seat" },
        html("span", { class: `stone ${side}` }),
        html("b", {}, player),
        html("span", { class: "small" }, stones),
      );
    }),
  );
  const { rules, status, last_move, lifting, swap } = state.captions;
  const phase = { place: t("Placing"), remove: t("Removing"), slide: t("Sliding") }[state.phase];
  const hasPlayers = notebook.tag("Black") ?? notebook.tag("White");
  const kind = line ? t("Side line") : hasPlayers ? phase : t("Analysis board");
  byId("rules-name").textContent = `${t("{rules} rules", { rules })} · ${kind}`;
  byId("status").textContent = prompt || status;
  const isUntouched = state.history.length + state.stones.black.length === 0 && !swap;
  patch(
    byId("caption"),
    hint || (isUntouched ? t("Choose a point to begin. New to the game? Open Learn.") : last_move),
    ...[lifting, !line && swap].map((news) => news && !hint && html("b", {}, news)),
  );
  byId("these-rules").hidden = state.differences.length === 0;
  patch(byId("differences"), ...differenceList(state));
}

/** @param {Notebook} notebook @param {ReviewedMove[]} reviewed */
export function drawHistory(notebook, reviewed) {
  const { shown, line } = notebook;
  const { history, at } = shown;
  const root = line ? notebook.rootOf(line) : Infinity;
  const list = byId("history");
  const before = list.querySelector("[aria-current]");
  const hadFocus = list.contains(document.activeElement);
  patch(
    list,
    ...history.flatMap(({ number, move, mark, side, calls }, index) => {
      const ply = index + 1;
      const isAside = ply > root;
      const verdict = isAside ? undefined : reviewed[index];
      const button = html(
        "button",
        {
          class: `by-${side} ${isAside ? "aside" : (verdict?.grade ?? "")}`,
          "data-step": ply,
          "aria-current": ply === at,
          tabindex: ply === Math.max(at, 1) ? 0 : -1,
        },
        move + (verdict?.mark || mark),
        html(
          "small",
          {},
          calls.map(({ call }) => callNames()[call][0]).join(""),
          notebook.commentOn(ply, isAside ? line : null) && " ¶",
        ),
      );
      const startsRow = index === 0 || parseInt(history[index - 1].number) !== parseInt(number);
      return [startsRow && html("span", {}, String(parseInt(number))), button];
    }),
  );
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  if (current === before) return;
  list.scrollTop = current ? current.offsetTop - 2 * current.offsetHeight : 0;
  if (hadFocus) current?.focus({ preventScroll: true });
}

/** @param {Notebook} notebook */
export function drawSideLines(notebook) {
  const rows = notebook.lines.map((line, index) => {
    const root = notebook.rootOf(line);
    const moves = line.moves.slice(root).join(" ");
    const title =
      root === 0
        ? t("From the start: {moves}", { moves })
        : t("After {move}: {moves}", { move: moveLabel(notebook.game, root), moves });
    return html(
      "li",
      {},
      html(
        "button",
        { "data-open": index, "aria-current": line === notebook.line },
        title,
        Object.values(line.comments).some(Boolean) && " ¶",
      ),
      html("button", { class: "quiet", "data-drop": index }, t("Delete")),
    );
  });
  patch(
    byId("side-lines"),
    rows.length > 0 && html("h4", {}, t("Side lines")),
    rows.length > 0 && html("ul", {}, ...rows),
  );
}
