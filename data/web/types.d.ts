// The answers of the JSON routes, as far as the page reads them. docs/routes.md has the rest.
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
  lifts: string[];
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

interface Puzzle {
  position: string;
  best: string;
  solution: string[];
  title: string;
  hint: string;
  why: string;
  tries: { move: string; proven: Proven; why: string }[];
}

/** What an address holds after its #, without the name of the view. */
type Fields = Record<string, string>;

/** A tab of the page. */
interface View {
  /** Shows what the address names. It throws if that is bad, and then changes nothing. */
  open(fields: Fields): Promise<unknown>;
  /** Asks again for whatever the routes have put into words. */
  translate(about: About): Promise<unknown>;
  draw(): void;
  /** Another tab is opened. */
  leave?(): void;
}
interface ViewClass {
  create(about: About): Promise<View>;
  /** A saved game's label, in the page's language. */
  describe?(data: any): Promise<GameLabel>;
}
interface GameLabel {
  title: string;
  detail: string;
}
