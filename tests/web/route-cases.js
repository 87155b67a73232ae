// Requests that every carrier of the routes must answer alike.
export const moves = "d6 a7 b4 g7";
export const record = '[Rules "advanced"] 1. d6 a7';
const bigSeed = 2 ** 53 - 1;
// What a route adds for the page is named after it. The terminal has no command for the others.
export const shared = [
  [{ route: "moves", moves }],
  [{ route: "moves", black: "a7 g7", white: "b4", covered: "d7" }],
  [{ route: "moves", record, rules: "進階版" }],
  [{ route: "analyse", moves, depth: 4, lines: 2 }],
  [{ route: "analyse", moves, nodes: 500, engine: "MCTS" }],
  [{ route: "advise", moves, depth: 3 }, "heat", "heat_by_move", "heat_legend"],
  [{ route: "review", moves, depth: 4 }],
  [{ route: "review", depth: 1 }],
  [{ route: "repertoire", as: "white", plies: 2 }, "record"],
  [{ route: "openings", plies: 1, count: 2 }],
  [{ route: "puzzle", phase: "place", difficulty: "easy", count: 2, seed: 3 }],
  [{ route: "sheet/puzzles", theme: "block", difficulty: "easy", count: 1 }],
  [{ route: "sheet/rules", rules: "expert" }],
  [{ route: "sheet/board" }],
  [{ route: "sanliujiu/list" }],
  [{ route: "sanliujiu/show", variant: "dengshan" }, "svg"],
  [{ route: "sanliujiu/odds", variant: "fengguan", games: 500, hold: "1=0,1,1,1", seed: bigSeed }],
  [{ route: "shuanglu/list" }, "served_strategies"],
  [{ route: "shuanglu/show", variant: "ping" }, "svg"],
  [{ route: "shuanglu/show", variant: "qiliang", options: ["pushuang"] }, "svg"],
  [{ route: "shuanglu/odds", variant: "ping", games: 20, strategy: "hitter", seed: bigSeed }],
];
export const pageOnly = [
  { route: "about" },
  { route: "words" },
  { route: "puzzle/choices" },
  { route: "game", moves, undo: true, resign: "person" },
  { route: "record", record },
  { route: "setup", black: ["a1", "d6", "g7"], white: "B4、b2 c3" },
  { route: "reply", moves, level: "beginner", seed: 5 },
  { route: "drill", line: moves, moves: "d6", answer: "g7", seed: 5 },
  { route: "rules", rules: "expert" },
  { route: "sanliujiu/board", variant: "zuochao", options: ["3-players"] },
  { route: "sanliujiu/play", variant: "zaiyang", people: "1 2", answers: "3 4 1", seed: 5 },
  { route: "sanliujiu/hint", variant: "shicheng", answers: "1", seed: 5 },
  { route: "shuanglu/describe", variant: "dashi" },
  { route: "shuanglu/duel", variant: "ping", strategy: "hitter", opponent: "runner", games: 20 },
  { route: "shuanglu/play", variant: "ping", first: "black", seed: 5, reply: true },
  { route: "shuanglu/hint", record: 'version = 2\ngame = "ping"\nseed = "7"' },
  { route: "cancel", channel: "none" },
];

export const without = (answer, ...names) =>
  Object.fromEntries(Object.entries(answer).filter(([it]) => !["seconds", ...names].includes(it)));
