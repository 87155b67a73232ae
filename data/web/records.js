// Games of 行參 as lists of moves, as labels and as files.
import { ask } from "./api.js";
import { html } from "./dom.js";
import { insist } from "./notices.js";
import { t } from "./text.js";
import { showDialog } from "./widgets.js";

/** @param {GameState} state */
export const movesOf = ({ history }) => history.map(({ move }) => move);

/** How many moves two lines begin with alike. @param {string[]} one @param {string[]} other */
export function sharedLength(one, other) {
  const first = one.findIndex((move, ply) => move !== other[ply]);
  return first < 0 ? one.length : first;
}

/** "7... a1". @param {GameState} state @param {number} ply from 1 */
export const moveLabel = ({ history }, ply) =>
  `${history[ply - 1].number} ${history[ply - 1].move}`;

/** The fields that give a game its rules. @param {NamedRules} named @returns {Fields} */
export const rulesOf = ({ rules, rules_toml }) => (rules_toml ? { rules_toml } : { rules });

/** @param {GameState} state @returns {GameLabel} */
export const gameLabel = (state) => ({
  title: state.captions.players,
  detail: [
    t("{rules} rules", { rules: state.captions.rules }),
    state.history.length > 0 && t("up to {move}", { move: moveLabel(state, state.history.length) }),
    state.ending?.text,
  ]
    .filter(Boolean)
    .join(" · "),
});

/**
 * Asks which game, if the file has several.
 * @param {File} file
 * @returns {Promise<{record: string, game: number} | null>}
 */
export async function gameIn(file) {
  /** @type {{record: string, games: {title: string, summary: string}[]}} */
  const { record, games } = await insist(() => ask("games", file));
  if (games.length === 1) return { record, game: 1 };
  const rows = games.map(({ title, summary }, index) =>
    html(
      "button",
      { class: "saved-game", value: index + 1 },
      html("b", {}, `${index + 1}. ${title}`),
      html("span", {}, summary),
    ),
  );
  const chosen = await showDialog(
    "file-games",
    t("This file has {games} games. Which one?", { games: games.length }),
    html("div", {}, ...rows),
    html("button", { value: "" }, t("Cancel")),
  ).closed;
  return chosen ? { record, game: Number(chosen) } : null;
}
