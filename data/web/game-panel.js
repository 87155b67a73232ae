// What stands around the board: the players, the status and the list of moves.
import { callNames } from "./board.js";
import { byId, fill, html } from "./dom.js";
import { t } from "./text.js";

/** @param {GameState} state */
export const endingShown = (state) => (state.at === state.history.length ? state.ending : null);

/** @param {GameState} state @param {string} [instead] a prompt that takes the place of the turn */
export function drawStatus(state, instead) {
  const ending = endingShown(state);
  fill(
    byId("seats"),
    .../** @type {Side[]} */ (["black", "white"]).map((side) => {
      const { player, stones } = state.captions[side];
      return html(
        "div",
        { class: side === state.side && !ending ? "seat to-move" : "seat" },
        html("span", { class: `stone ${side}` }),
        html("div", {}, html("b", {}, player), html("span", { class: "small" }, stones)),
      );
    }),
  );
  const { rules, status, last_move, swap } = state.captions;
  const phase = { place: t("Placing"), remove: t("Removing"), slide: t("Sliding") }[state.phase];
  byId("rules-name").textContent = `${rules} · ${phase}`;
  byId("status").textContent = instead ?? status;
  fill(
    byId("caption"),
    state.history.length === 0 && !swap
      ? t("Choose a point to begin. New to the game? Open Learn.")
      : last_move,
    swap && html("div", {}, html("b", {}, swap)),
  );
}

/**
 * @param {GameState} state
 * @param {import("./review.js").Reviewer} reviewer
 * @param {(ply: number) => void} goTo
 */
export function drawHistory({ history, at }, reviewer, goTo) {
  const list = byId("history");
  const hadFocus = list.contains(document.activeElement);
  fill(
    list,
    ...history.flatMap(({ number, move, mark, side, calls, comment }, index) => {
      const ply = index + 1;
      const reviewed = reviewer.of(ply);
      const button = html(
        "button",
        {
          class: `by-${side} ${reviewed?.grade ?? ""}`,
          "aria-current": ply === at,
          tabindex: ply === Math.max(at, 1) ? 0 : -1,
        },
        move + (reviewed?.mark || mark),
        html(
          "small",
          {},
          calls.map(({ call }) => callNames()[call][0]).join("") + (comment ? " ¶" : ""),
        ),
      );
      button.onclick = () => goTo(ply);
      const startsRow = index === 0 || parseInt(history[index - 1].number) !== parseInt(number);
      return [startsRow && html("span", {}, String(parseInt(number))), button];
    }),
  );
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  list.scrollTop = current ? current.offsetTop - 2 * current.offsetHeight : 0;
  if (hadFocus) current?.focus({ preventScroll: true });
}
