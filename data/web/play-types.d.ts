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
