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
