// What the views of 三六九 and 雙陸 share.
type RaceChild = import("./dom.js").Child;

/** The fields that name a game in a request. With `rules_toml`, `variant` is the file's name. */
interface RaceChoice {
  variant: string;
  options: string[];
  rules_toml?: string;
}
interface RaceOption {
  name: string;
  about: string;
  needs?: string;
}
interface RaceGame {
  id: string;
  chosen_options?: string[];
  title: string;
  region: string;
  source: string;
  summary: string;
  rules: string[];
  assumptions: string[];
  options: RaceOption[];
  readings?: RaceOption[];
}
interface RacePage {
  node: HTMLElement;
  /** What goes beside the node, or under it on a phone. */
  side?: HTMLElement;
  /** It has come into view, or the game, the address or the language has changed. */
  open(): void;
  close(): void;
}
interface ExhibitParts<G extends RaceGame> {
  /** Describes a game; the default is FAMILY/show. */
  route?: string;
  /** The names that its pages keep in the address. */
  params?: string[];
  lead(): string;
  picture(game: G): RaceChild;
  lists?(game: G): [string, string[]][];
  pages(exhibit: import("./exhibit.js").Exhibit<G>): {
    play: import("./race-table.js").Table<any>;
    odds: RacePage;
  };
}

interface RaceState {
  record: string;
  choice: RaceChoice;
  /** With `choice`, these give the same game as the record. */
  link?: Record<string, string>;
  /** What is hidden so far. It is sent back with each request, and kept nowhere else. */
  pending?: object;
  status: string;
  log: string[];
  over: boolean;
  can_undo: boolean;
  can_hint: boolean;
}
interface TableParts<S extends RaceState> {
  extension: string;
  setup(): { nodes: RaceChild[]; fields(): object };
  /** The fields of the game that starts unasked. */
  usual(): object;
  /** What goes with a record that is read from a file. */
  loadFields?(): object;
  /** `before` is null unless one action led from it to `state`. */
  draw(state: S, before: S | null): Promise<unknown> | void;
  /** The fields of a turn that needs nobody. */
  next?(state: S): object | null;
  hint(state: S): { fields?: object; show(answer: any): RaceChild[] };
}

interface Chance {
  win: number;
  interval: [number, number];
}
interface Sampled {
  method?: string;
  games?: number;
  interrupted?: boolean;
  seed?: number;
  version: string;
}
