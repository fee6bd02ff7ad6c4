// What `src/` exports. It is declared here so that the types can be checked without a build.

/** Rows and columns in turn. */
export type Packed = Uint32Array;
export type Maybe<T> = T | undefined;

export default function load(options: { module_or_path: unknown }): Promise<WebAssembly.Exports>;
/** Gives the classes below another object to call the module's functions on. */
export function useExports(exports: WebAssembly.Exports): void;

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
  with_saved_moves(moves: SavedMoves): Grid;
  copy(): Grid;
  save(): SavedGrid;
  saved_moves(): SavedMoves;
  portals(): Uint32Array;
  set_portal(ends: Packed, cost: Maybe<number>): void;
  thin_walls(): Packed;
  rows(): number;
  cols(): number;
  unit(): number;
  parts(): number;
  size(): number;
  wrap(): string;
  from_cells(cells: number): number;
  is_open(row: number, col: number): boolean;
  cost(row: number, col: number): Maybe<number>;
  to_array(): Uint8Array;
  set_open(cells: Packed, open: boolean): void;
  set_thin_wall(ends: Packed, isWall: boolean): void;
  set_cost(cells: Packed, cost: number): void;
  distances(search: Search, out: Uint32Array): void;
  path(
    search: Search,
    goals: Packed,
    closest: boolean,
    straight: boolean,
    within: Maybe<number>,
  ): Maybe<Packed>;
  way_out(row: number, col: number): Maybe<Packed>;
  field_of_view(row: number, col: number, radius: Maybe<number>): Uint32Array;
  smooth(path: Packed): Packed;
  path_cost(path: Packed): number;
  line_of_sight(row: number, col: number, toRow: number, toCol: number): boolean;
  fill(search: Search): Uint8Array;
  nearest(search: Search, distances: Uint32Array, sources: Uint32Array): void;
  flow(search: Search, within: Maybe<number>): Flow;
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

export class LiveMap {
  constructor(grid: Grid, sources: Packed);
  free(): void;
  distance(row: number, col: number): number;
  distances(out: Uint32Array): void;
  changed(): Packed;
  path(row: number, col: number): Maybe<Packed>;
  would_cut_off(row: number, col: number, targets: Packed): boolean;
  set_open(cells: Packed, open: boolean): void;
  set_cost(cells: Packed, cost: number): void;
  set_source(cells: Packed, isSource: boolean): void;
  set_thin_wall(ends: Packed, isWall: boolean): void;
}

export class TileMap {
  constructor(ids: Uint32Array, rows: number, cols: number);
  free(): void;
  tile(row: number, col: number): Maybe<number>;
  to_array(): Uint16Array;
  set_tile(cells: Packed, tile: number): void;
}

export class Mover {
  constructor(tiles: Uint16Array, costs: Float64Array);
  free(): void;
  grid(tiles: TileMap): Grid;
  is_edited(tiles: TileMap, grid: Grid): boolean;
  prepare(tiles: TileMap, grid: Grid): void;
  follow(grid: Grid, cells: Packed, tile: number): void;
  follow_live(live: LiveMap, cells: Packed, tile: number): void;
}

export class SavedMoves {
  constructor(name: string, offsets: Int32Array, costs: Uint32Array, unit: number);
  free(): void;
  name(): string;
  offsets(): Int32Array;
  costs(): Uint32Array;
  unit(): number;
}

export class SavedGrid {
  constructor(
    shape: Uint32Array,
    rows: Uint8Array,
    uncleared: Uint8Array,
    moves: SavedMoves,
    wrap: string,
    costs: Uint32Array,
    parts: number,
    size: number,
    thinWalls: Uint32Array,
    ledges: Uint32Array,
    steepSteps: Uint32Array,
    portals: Uint32Array,
  );
  free(): void;
  restore(): Grid;
  text(isUncleared: boolean): string;
  numbers(field: string): Uint32Array;
}
