// 三六九: fifty races of hidden stones, to play, study and read.
import { Exhibit } from "./exhibit.js";
import { describeSaved } from "./race-table.js";
import { routesPicture } from "./sanliujiu-board.js";
import { HabitStudy } from "./sanliujiu-odds.js";
import { sittingTable } from "./sanliujiu-play.js";
import { t } from "./text.js";

/** @type {ViewClass} */
export const SanliujiuView = {
  create: () =>
    Exhibit.create("sanliujiu", {
      route: "sanliujiu/board",
      params: ["hold"],
      lead: () => t("Race games of hidden stones"),
      picture: routesPicture,
      pages: (exhibit) => ({ play: sittingTable(exhibit), odds: new HabitStudy(exhibit) }),
    }),
  describe: (data) => describeSaved("sanliujiu", data),
};
