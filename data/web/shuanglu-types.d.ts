// The answers of the routes of 雙陸, as far as the page reads them. docs/shuanglu.md has the rest.
interface TablesStep {
  step: string;
  from: number;
  to: number;
  hit: boolean;
}
/** The horses on each place: 0 is off, 1 to 24 are the points, and 25 is the bar. */
type TablesHorses = Record<Side, number[]>;
interface TablesLayout extends TablesHorses {
  viewer: Side;
  labels: number[];
  goal: number[];
  gate: number[];
  bears_off: boolean;
}
interface TablesGame extends RaceGame {
  board: TablesLayout;
  from_book: string[];
  from_digest: string[];
  strategies: { name: string; title: string; about: string; games: number }[];
}
interface TablesState extends RaceState {
  due: "step" | "dice" | "reply" | "next_game" | "nothing";
  side: Side;
  opponent: string;
  real_dice: boolean;
  is_blocked: boolean;
  board: TablesLayout;
  legends: Record<Side, string>;
  score: string;
  changed_rule: string;
  dice_count: number;
  faces: number[];
  numbers: { number: number; used: boolean }[];
  /** Each is the steps that take one horse to one place. */
  paths: TablesStep[][];
  moved: TablesStep[];
  last_turn: { colour: Side; text: string; steps: TablesStep[] }[];
}
interface TablesHint {
  match_to?: number;
  /** `steps` are those still to be made, or null if the steps so far lead elsewhere. */
  plays: { play: string; text: string; equity: number; win: number; steps: TablesStep[] | null }[];
}
interface TablesDuel extends Chance {
  mean_throws: number;
  equity: number;
  equity_interval: [number, number];
  loss: number;
  loss_interval: [number, number];
  void_share: number;
  void_interval: [number, number];
}
