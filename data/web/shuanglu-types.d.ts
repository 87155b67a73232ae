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
