// A race game's page of rules: as they are with the chosen options, and what they assume.
import { fill, html } from "./dom.js";
import { readingsOf } from "./race-options.js";
import { t } from "./text.js";
import { fold } from "./widgets.js";

/** What the chosen options change. @param {{game: RaceGame, choice: RaceChoice}} exhibit */
export const changesOf = ({ game, choice }) =>
  [...game.options, ...readingsOf(game)]
    .filter(({ name }) => choice.options.includes(name))
    .map(({ about }) => about);

/** @param {string} title @param {string[]} items @param {RaceChild[]} more */
export const listCard = (title, items, isOpen = true, ...more) =>
  items.length > 0 &&
  fold(title, isOpen, html("ul", {}, ...items.map((item) => html("li", {}, item))), ...more);

/** @param {RaceGame} game */
export const assumptionsCard = ({ assumptions }, isOpen = true) =>
  listCard(t("Assumptions ({number})", { number: assumptions.length }), assumptions, isOpen);

/**
 * @template {RaceGame} G
 * @param {import("./exhibit.js").Exhibit<G>} exhibit
 * @param {ExhibitParts<G>} parts
 * @returns {RacePage}
 */
export function rulesPage(exhibit, { lead, picture, lists }) {
  const node = html("div", { class: "race-side race-rules" });
  const side = html("div", { class: "race-side" });
  function open() {
    const { game } = exhibit;
    const changes = changesOf(exhibit);
    const summary =
      changes.length > 0 ? t("Usually: {summary}", { summary: game.summary }) : game.summary;
    fill(
      node,
      html("div", {}, html("p", { class: "eyebrow" }, lead()), html("h2", {}, game.title)),
      !changes.includes(game.summary) && html("p", { class: "lead" }, summary),
      listCard(t("Changed here"), changes),
      picture(game),
    );
    fill(
      side,
      listCard(t("Rules"), game.rules),
      assumptionsCard(game),
      ...(lists?.(game) ?? []).map(([title, items]) => listCard(title, items)),
      html("p", { class: "small" }, [game.region, game.source].filter(Boolean).join(" · ")),
    );
  }
  return { node, side, open, close() {} };
}
