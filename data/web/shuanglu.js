// 雙陸: its games to play, to read about, and to compare strategies in.
import { html } from "./dom.js";
import { Exhibit } from "./exhibit.js";
import { describeSaved } from "./race-table.js";
import { TablesBoard } from "./shuanglu-board.js";
import { duelPage, duelParams } from "./shuanglu-duel.js";
import { TablesPlay } from "./shuanglu-play.js";
import { t } from "./text.js";

/** @param {TablesGame} game */
function picture({ board, title }) {
  const layout = new TablesBoard();
  layout.show({ board });
  layout.node.role = "img";
  layout.node.ariaLabel = t("The board of {game}", { game: title });
  const key = t(
    "The points are numbered as White counts them, and the pale ones are its goal. In a layout, 13:5 is five horses on point 13.",
  );
  return html("div", {}, layout.node, html("p", { class: "small tables-key" }, key));
}

/** @type {ExhibitParts<TablesGame>} */
const parts = {
  route: "shuanglu/describe",
  params: duelParams,
  lead: () => t("Tables, as the old manuals have it"),
  picture,
  lists: (game) => [
    [t("From the book"), game.from_book],
    [t("From the digest"), game.from_digest],
  ],
  pages: (exhibit) => ({ play: new TablesPlay(exhibit).table, odds: duelPage(exhibit) }),
};

/** @type {ViewClass} */
export const ShuangluView = {
  create: () => Exhibit.create("shuanglu", parts),
  describe: (data) => describeSaved("shuanglu", data),
};
