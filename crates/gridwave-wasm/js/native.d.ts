// What `src/` exports. It is declared here so that the types can be checked without a build.

/** Rows and columns in turn. */
type Packed = Uint32Array;
type Maybe<T> = T | undefined;

export default function load(options: { module_or_path: unknown }): Promise<unknown>;

export function generate(
  kind: string,
  rows: number,
  cols: number,
  width: Maybe<number>,
  walls: Maybe<number>,
  seed: number,
): Grid;

export class Search {
  constructor(sources: Packed, max: Maybe<number>, blocked: Maybe<Packed>);
}

export class Race {
  constructor(starts: Packed, fires: Packed, exits: Maybe<Packed>, fireEvery: number);
}

export class Grid {
  constructor(open: Uint8Array, rows: number, cols: number);
  free(): void;
  with_moves(name: Maybe<string>, offsets: Maybe<Int32Array>, octile: boolean): Grid;
  with_wrap(name: string): Grid;
  with_costs(costs: Uint32Array): Grid;
  with_clearance(radius: number): Grid;
  with_agent(side: number): Grid;
  with_thin_walls(pairs: Packed): Grid;
  without_steps(pairs: Packed): Grid;
  thin_walls(): Packed;
  rows(): number;
  cols(): number;
  unit(): number;
  to_cells(distance: number): number;
  from_cells(cells: number): number;
  is_open(row: number, col: number): boolean;
  cost(row: number, col: number): Maybe<number>;
  to_array(): Uint8Array;
  set_open(cells: Packed, open: boolean): void;
  set_thin_wall(ends: Packed, isWall: boolean): void;
  set_cost(cells: Packed, cost: number): void;
  distances(search: Search, out: Uint32Array): void;
  path(search: Search, goals: Packed, closest: boolean, straight: boolean): Maybe<Packed>;
  smooth(path: Packed): Packed;
  path_cost(path: Packed): number;
  line_of_sight(row: number, col: number, toRow: number, toCol: number): boolean;
  fill(search: Search): Uint8Array;
  nearest(search: Search, distances: Uint32Array, sources: Uint32Array): void;
  flow(search: Search): Flow;
  flee(search: Search): Flow;
  fleet(starts: Packed, goals: Packed, seed: number): Fleet;
  plan(
    starts: Packed,
    goals: Packed,
    seconds: number,
    improve: boolean,
    seed: number,
  ): Maybe<Uint32Array>;
  regions(labels: Uint32Array): Uint32Array;
  escape(race: Race): Maybe<Uint32Array>;
  hazard_ticks(race: Race, out: Uint32Array): void;
  walker_ticks(race: Race, out: Uint32Array): void;
  safety(race: Race): Float64Array;
}

export class Fleet {
  free(): void;
  step(): Packed;
  cells(): Packed;
  goals(): Packed;
  size(): number;
  set_goal(unit: number, row: number, col: number): void;
  add(row: number, col: number, goalRow: number, goalCol: number): number;
  remove(unit: number): void;
  set_open(cells: Packed, open: boolean): void;
}

export class Flow {
  free(): void;
  next_step(row: number, col: number): Maybe<number>;
  advance(cells: Packed): Packed;
  walk(row: number, col: number): Packed;
  distances(out: Uint32Array): void;
}

export class Reader {
  constructor(open: string, wall: Maybe<string>, maxCells: Maybe<number>, pad: boolean);
  parse(utf8: Uint8Array): Site;
  read_pixels(rows: number, cols: number, bytes: Uint8Array | Uint8ClampedArray): Site;
}

export class Site {
  sources(): Packed;
  goals(): Packed;
  hazards(): Packed;
  warnings(): string[];
  into_grid(): Grid;
}
