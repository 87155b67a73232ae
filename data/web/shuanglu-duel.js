// One strategy of 雙陸 against another. They share the first move, unless its worth is asked for.
import { fill, html, offer } from "./dom.js";
import { warn } from "./notices.js";
import { count, fixed, signed } from "./numbers.js";
import { chart, OddsCard } from "./race-odds.js";
import { assumptionsCard, changesOf, listCard } from "./race-rules.js";
import { t } from "./text.js";
import { field } from "./widgets.js";

export const duelParams = ["strategy", "opponent", "first", "games"];
const sizes = ["100", "1000", "10000", "100000", "1000000"];

/** Two of a kind are numbered. @param {{title: string}[]} players */
const namesOf = (players) =>
  players.map(({ title: name }, index) =>
    players[0].title === players[1].title
      ? t("{name} {number}", { name, number: index + 1 })
      : name,
  );

/** @param {TablesDuel} duel @param {string[]} names @param {boolean} isShared the first move */
function tell(duel, [first, second], isShared) {
  const [low, high] = duel.equity_interval.map((end) => signed(end));
  const rows = [
    { ...duel, label: t("{strategy} wins", { strategy: first }) },
    {
      win: duel.loss,
      interval: duel.loss_interval,
      label: t("{strategy} wins", { strategy: second }),
    },
    { win: duel.void_share, interval: duel.void_interval, label: t("Void") },
  ];
  const stakes = { strategy: first, stakes: signed(duel.equity), low, high };
  const notes = [
    isShared
      ? t("Games come in pairs on the same dice, so each strategy starts as often as the other.")
      : t("{strategy} always starts, so these odds include the worth of the first move.", stakes),
    t("A game has {throws} throws on average, and is void if it cannot be finished.", {
      throws: fixed(duel.mean_throws, 0),
    }),
  ];
  return [
    chart(rows, (1 - duel.void_share) / 2),
    html("b", {}, t("Stakes a game for {strategy}: {stakes} [{low}, {high}].", stakes)),
    ...notes.map((note) => html("p", { class: "small" }, note)),
  ];
}

/** @param {import("./exhibit.js").Exhibit<TablesGame>} exhibit @returns {RacePage} */
export function duelPage(exhibit) {
  const [paired, fromFirst] = ["shuanglu/duel", "shuanglu/odds"].map((it) => new OddsCard(it));
  const close = () => [paired, fromFirst].forEach((card) => card.stop());
  const [strategy, opponent, first, games] = duelParams.map((name) => {
    const menu = html("select", { name });
    menu.onchange = () => {
      exhibit.remember({ [name]: menu.value });
      open();
      menu.focus();
    };
    return menu;
  });
  const node = html("div", { class: "race-side" });
  const side = html("div", { class: "race-side" });

  /** As the address has it. @param {HTMLSelectElement} menu @param {string[][]} choices @param {string} usual */
  function offerAll(menu, choices, usual) {
    const wanted = exhibit.param(menu.name) ?? usual;
    fill(menu);
    offer(menu, choices, choices.some(([value]) => value === wanted) ? wanted : usual);
    if (menu.value === wanted) return;
    warn(
      t("The link asks for {name}, which is not offered here.", { name: `${menu.name}=${wanted}` }),
    );
    exhibit.remember({ [menu.name]: null });
  }

  function open() {
    const { strategies } = exhibit.game;
    const titles = strategies.map(({ name, title }) => [name, title]);
    offerAll(strategy, titles, "builder");
    offerAll(opponent, titles, "hitter");
    const players = [strategy, opponent].map((menu) => strategies[menu.selectedIndex]);
    const usualSize = Math.min(...players.map((it) => it.games));
    const usual = ["", t("As usual: {games}", { games: count(usualSize) })];
    offerAll(games, [usual, ...sizes.map((size) => [size, count(Number(size))])], "");
    const starters = [
      ["", t("Each in turn")],
      ["strategy", t("Always {strategy}", { strategy: namesOf(players)[0] })],
    ];
    offerAll(first, starters, "");
    const isShared = first.value === "";
    const odds = isShared ? paired : fromFirst;
    close();
    const menus = [field(t("Strategy"), strategy), field(t("Against"), opponent)];
    fill(node, html("div", { class: "pair" }, ...menus), odds.node);
    fill(
      side,
      html(
        "div",
        { class: "pair" },
        field(t("Who starts"), first),
        field(t("Games to simulate"), games),
      ),
      listCard(
        t("Strategies"),
        [...new Set(players)].map(({ title, about }) =>
          t("{name}: {about}", { name: title, about }),
        ),
      ),
      listCard(t("Changed here"), changesOf(exhibit)),
      assumptionsCard(exhibit.game),
    );
    const size = Number(games.value) || usualSize;
    const rounds = [size / 100, size / 10].filter((it) => it >= 10).concat(size);
    const question = { ...exhibit.choice, strategy: strategy.value, opponent: opponent.value };
    void odds.find(
      rounds.map((it) => ({
        ...question,
        ...(!isShared && { plain: true }),
        games: 2 * Math.ceil(it / 2),
      })),
      (duel) => tell(duel, namesOf(players), isShared),
    );
  }
  return { node, side, open, close };
}
