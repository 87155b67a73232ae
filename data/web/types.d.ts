// The answers of the JSON routes, as far as the page reads them. docs/web.md has the rest.
type Side = "black" | "white";
type Proven = "win" | "draw" | "loss" | null;

interface About {
  points: { name: string; column: number; row: number }[];
  lines: string[][];
  rules: { name: string; title: string }[];
  levels: { title: string; player: string }[];
  max_seconds: number;
}
interface Call {
  call: string;
  line: string[];
  takes: string[];
}
interface Move {
  move: string;
  side: Side;
  from: string | null;
  to: string | null;
  victims: string[];
  takes: string[];
  calls: Call[];
}
interface PlayedMove extends Move {
  number: string;
  mark: string;
  comment: string;
}
interface Stones {
  black: string[];
  white: string[];
  covered: string[];
}
interface Reading {
  position: string;
  side: Side;
  phase: string;
  title: string;
}
interface TypedBoard {
  stones: Stones;
  side: Side | null;
  phase: string | null;
  readings: Reading[];
  problem: string | null;
}
interface GameState {
  rules: string;
  rules_toml: string | null;
  start: string;
  position: string;
  side: Side;
  phase: "place" | "remove" | "slide";
  at: number;
  stones: Stones & { hands: Record<Side, number> };
  legal: Move[];
  history: PlayedMove[];
  tags: Record<string, string>;
  levels: Record<Side, string | null>;
  preface: string;
  ending: object | null;
  can_undo: boolean;
  stage: "opening" | "choosing" | "playing";
  program_to_move: string | null;
  captions: Record<"rules" | "status" | "last_move" | "swap", string> &
    Record<Side, { player: string; stones: string }>;
  record: string;
}

interface RepertoireLine {
  moves: string[];
  summary: string;
}
interface Repertoire {
  summary: string;
  lines: RepertoireLine[];
  transpositions: RepertoireLine[];
  record: string;
}
interface DrillStep {
  slip: boolean;
  summary: string;
  due: string[];
  state: GameState;
}

interface Valued {
  score: number;
  proven: Proven;
}
interface Line extends Valued {
  move: string;
  pv: string[];
  proven_plies: number;
  standing: string;
}
interface Analysis {
  depth: number;
  lines: Line[];
  notes: string[];
}
interface Placement extends Line {
  reasons: { text: string }[];
}
type Heat = Record<string, { grade: string; label: string; mark: string }>;
interface Advice {
  placements: Placement[];
  heat: Heat;
  heat_legend: string;
  notes: string[];
}
interface ReviewedMove {
  ply: number;
  grade: string;
  mark: string;
  verdict: string;
}
interface Review {
  moves: ReviewedMove[];
  for_black: (Valued & { advantage: number; practical_advantage: number })[];
  notes: string[];
  deciding_ply: number | null;
  record: string;
}

interface Puzzle {
  position: string;
  best: string;
  title: string;
  hint: string;
  why: string;
  tries: { move: string; proven: Proven; why: string }[];
}

interface Variant {
  id: string;
  title: string;
  region: string;
  summary: string;
  assumptions: string[];
}
interface Catalogue {
  variants: Variant[];
  strategy_help?: { name: string; title: string }[];
  served_strategies?: string[];
}
interface Race extends Variant {
  source: string;
  svg: string;
  rules: string[];
  hand: number;
  options: { name: string; about: string }[];
  seats: { seat: number; name: string; totals: number[] }[];
}
interface Chance {
  win: number;
  interval: [number, number];
}
interface RaceOdds {
  seed: number;
  version: string;
  games: number;
  mean_throws: number;
  seats: Chance[];
  fairness?: { text: string; summary: string };
}
interface Tables extends Variant {
  svg: string;
  options: { name: string; about: string }[];
  from_book: string[];
  from_digest: string[];
}
interface TablesOdds extends Chance {
  games: number;
  mean_throws: number;
  equity: number;
  seed: number;
  version: string;
  equity_interval: [number, number];
  loss: number;
  loss_interval: [number, number];
  void_share: number;
  void_interval: [number, number];
}
