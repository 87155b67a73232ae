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
interface NamedRules {
  rules: string;
  rules_toml: string | null;
  differences: { title: string; text: string }[];
}
interface RuleForm extends NamedRules {
  title: string;
  choices: { name: string; title: string; line: string; options: RuleOption[] }[];
}
interface RuleOption {
  line: string;
  title: string;
}
interface GameState extends NamedRules {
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
  ending: { text: string } | null;
  can_undo: boolean;
  stage: "opening" | "choosing" | "playing";
  program_to_move: string | null;
  captions: Record<"rules" | "status" | "last_move" | "lifting" | "players" | "swap", string> &
    Record<Side, { player: string; stones: string }>;
  record: string;
}

/** Its `moves` are from the game's start, and it leaves the game after `from` of them. */
interface SideLine {
  from: number;
  moves: string[];
  comments: Record<string, string>;
}
/** What has been typed, and is not in the record yet. */
type Drafts = Record<"comments" | "tags", Record<string, string>>;
interface GameChange {
  moves?: string[];
  choose?: string;
  undo?: boolean;
  resign?: string;
}
interface StoredGame {
  record: string;
  lines: SideLine[];
  drafts: Drafts;
  pending: GameChange[];
  isReviewed: boolean;
}

interface Valued {
  score: number;
  proven: Proven;
}
interface Placement extends Valued {
  move: string;
  pv: string[];
  proven_plies: number;
  standing: string;
  reasons: { text: string }[];
}
type Heat = Record<string, { grade: string; label: string; mark: string }>;
interface Advice {
  placements: Placement[];
  depth: number;
  heat_by_move: Record<string, { grade: string; mark: string; rank: number }>;
  heat_legend: string;
  notes: string[];
}
interface ReviewedMove {
  ply: number;
  move: string;
  grade: string;
  mark: string;
  verdict: string;
  best_move?: Move;
  best_line?: string[];
  refutation?: string[];
}
interface Review {
  moves: ReviewedMove[];
  for_black: (Valued & { advantage: number; practical_advantage: number })[];
  notes: string[];
  deciding_ply: number | null;
  record: string;
}
