// The answers of the routes under sanliujiu/, as far as the page reads them.
type RaceSpot = [number, number];

interface RaceCell {
  at: RaceSpot;
  radius: number;
  text?: string;
  zone?: number;
  goal?: boolean;
}
interface RaceShapes {
  width: number;
  height: number;
  unit: number;
  cells: RaceCell[];
  lines: RaceSpot[][];
  arrows: { at: RaceSpot; degrees: number }[];
  labels: { at: RaceSpot; size: number; text: string }[];
}
interface RaceSeat {
  seat: number;
  totals: number[];
  start: number;
  route: { cell: number; next: number[] }[];
}
interface Race extends RaceGame {
  hand: number;
  modulus: number;
  seats: RaceSeat[];
  zones: string[];
  board: RaceShapes;
}

interface RacePiece {
  seat: number;
  cell: number;
  layer: number;
  owes: number;
  lifted: boolean;
  ahead: number[];
  walked?: number[];
  set_back?: boolean;
}
interface RaceQuestion {
  kind: "hide" | "guess" | "total" | "choose";
  secret: boolean;
  seat?: number;
  answers: { number: number; text: string; cell?: number }[];
}
interface Sitting extends RaceState {
  pending?: { seed: number; answers: string };
  real: boolean;
  seats: { seat: number; person: boolean; name: string; standing: string; has_hidden: boolean }[];
  pieces: RacePiece[];
  asked?: RaceQuestion;
  shown?: { hands?: number[]; guesses?: number[]; total?: number; mover?: number; text?: string };
}

interface RaceOdds extends Sampled {
  mean_throws: number;
  seats: Chance[];
  fairness?: {
    verdict: string;
    text: string;
    by_symmetry: boolean;
    survives: boolean | null;
    overturned_by: string[];
  };
}
