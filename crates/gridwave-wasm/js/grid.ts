import * as check from "./check.js";
import { Fleet, plan } from "./fleet.js";
import { Flow } from "./flow.js";
import { requireReady } from "./init.js";
import { LiveMap } from "./live.js";
import { read } from "./maps.js";
import * as native from "./native.js";
import { explained, like, toPoint } from "./points.js";
import { GRID_OPTIONS, race, search, withRules } from "./queries.js";
import { restoreGrid, type SavedGrid, saveGrid } from "./saved.js";
import { TileMap } from "./tiles.js";
import type {
  AnyCell,
  Cell,
  Cells,
  DistanceOptions,
  Escape,
  FleetOptions,
  FlowOptions,
  GridOptions,
  Like,
  Nearest,
  PathOptions,
  Plan,
  PlanOptions,
  Point,
  Portal,
  RaceOptions,
  ReadOptions,
  Regions,
  RowsOptions,
  SearchOptions,
  ViewOptions,
} from "./types.js";

/** The distance of a cell that cannot be reached. */
export const UNREACHED = 0xffff_ffff;

/** With octile moves, a portal's cost is rounded to this many cells. */
const PORTAL_PRECISION = 1e-3;

/**
 * Open cells and walls, with the moves between them. Arrays go in and out row by row, so the cell
 * `[row, col]` is at `row * grid.cols + col`.
 *
 * ```js
 * const grid = Grid.parse("..#.\n.##.\n....");
 * grid.distances([0, 0])[3]; // 7
 * grid.path([0, 0], [2, 0]); // [[0, 0], [1, 0], [2, 0]]
 * ```
 */
export class Grid {
  /** @internal */
  held: native.Grid | undefined;
  #liveMaps: WeakRef<LiveMap<unknown>>[] = [];
  /** What an error about a wall adds, where the caller may have taken 0 for open. */
  readonly #aboutWalls: string;
  readonly rows: number;
  readonly cols: number;

  /** Copies `open`, in which 0, `false` and NaN are walls. */
  constructor(
    open: ArrayLike<number | boolean>,
    rows: number,
    cols: number,
    options: GridOptions = {},
  ) {
    requireReady();
    check.options(options, GRID_OPTIONS);
    const make = () =>
      new native.Grid(check.openCells(open), check.whole("rows", rows), check.whole("cols", cols));
    this.held = open instanceof native.Grid ? open : withRules(make, options);
    this.#aboutWalls =
      open instanceof native.Grid ? "" : `. In new Grid 0 is a wall; ${check.FROM_PATHFINDING}`;
    this.rows = this.held.rows();
    this.cols = this.held.cols();
  }

  /** @internal */
  static around(grid: native.Grid): Grid {
    return new Grid(grid as never, 0, 0);
  }

  /** Reads a text map, in which `.` is open and `#` a wall. {@link read} also gives its markers. */
  static parse(text: string, options: ReadOptions = {}): Grid {
    return read(text, options).grid;
  }

  /** Takes rows of tile ids, from the top. An id that is not in `costs` is a wall. */
  static fromRows(rows: ArrayLike<ArrayLike<number>>, options: RowsOptions): Grid {
    check.options(options ?? {}, [...GRID_OPTIONS, "size"]);
    const { costs, ...rules } = options ?? {};
    const tiles = new TileMap(rows);
    try {
      return tiles.mover(costs, rules);
    } finally {
      tiles.free();
    }
  }

  /** The grid that {@link toJSON} saved. It throws if the save is damaged. */
  static fromJSON(json: unknown): Grid {
    requireReady();
    return Grid.around(restoreGrid(json));
  }

  /** What `JSON.stringify` writes: the cells, and all the grid's rules. */
  toJSON(): SavedGrid {
    return saveGrid(this.#grid);
  }

  /** A copy that is edited by itself. A mover's copy does not follow the tiles. */
  clone(): Grid {
    return Grid.around(this.#grid.copy());
  }

  /** The number of columns. */
  get width(): number {
    return this.cols;
  }

  /** The number of rows. */
  get height(): number {
    return this.rows;
  }

  /** A cell's place in the arrays that searches give. */
  indexOf(cell: AnyCell): number {
    const [row, col] = check.cell("cell", cell);
    if (row < this.rows && col < this.cols) return row * this.cols + col;
    throw new Error(`cell ${check.show(cell)} is outside the grid`);
  }

  /** The cells that are set in an array such as `fill` and `fieldOfView` give. */
  pointsOf(mask: ArrayLike<number | boolean>): Point[] {
    check.perCell("mask", mask);
    if (mask.length !== this.rows * this.cols) {
      throw new Error(`mask needs ${this.rows * this.cols} values, not ${mask.length}`);
    }
    const points = [];
    for (let i = 0; i < mask.length; i++) {
      if (mask[i]) points.push({ x: i % this.cols, y: Math.floor(i / this.cols) });
    }
    return points;
  }

  /** Runs a call about the cells `given`. */
  #ask<T>(given: unknown, call: (grid: native.Grid) => T): T {
    return explained(given, () => call(this.#grid), this.#aboutWalls);
  }

  get #grid(): native.Grid {
    if (!this.held) throw new Error("this grid has been freed");
    return this.held;
  }

  #newMap(): Uint32Array {
    return new Uint32Array(this.rows * this.cols);
  }

  /** The distance that stands for one cell: 1, or more with octile moves or decimal costs. */
  get unit(): number {
    return this.#grid.unit();
  }

  /** A distance or a tick in cells, or an array of them. `UNREACHED` becomes `Infinity`. */
  toCells(distance: number): number;
  toCells(distances: ArrayLike<number>): Float64Array;
  toCells(distances: number | ArrayLike<number>): number | Float64Array {
    const { unit } = this;
    // `safety` gives -1 for never and `Infinity` for always, which mean the same in any unit.
    const inCells = (value: number) => {
      if (value === -1 || value === Infinity) return value;
      return value === UNREACHED ? Infinity : check.whole("a distance", value) / unit;
    };
    if (typeof distances === "number") return inCells(distances);
    check.perCell("distances", distances);
    const cells = new Float64Array(distances.length);
    for (let i = 0; i < cells.length; i++) cells[i] = inCells(distances[i]);
    return cells;
  }

  /** The distance that stands for a length in cells, rounded down, as `max` takes it. */
  fromCells(cells: number): number {
    return this.#grid.from_cells(check.number("cells", cells));
  }

  /** False for a wall, and for a cell outside the grid. */
  isOpen(cell: AnyCell): boolean {
    const inside = check.cellOrOutside("cell", cell);
    return inside !== undefined && this.#grid.is_open(...inside);
  }

  /** The cost of entering a cell, or `null` if it cannot be entered. */
  cost(cell: AnyCell): number | null {
    const cost = this.isOpen(cell) ? this.#grid.cost(...check.cell("cell", cell)) : undefined;
    return cost === undefined ? null : cost / this.#grid.parts();
  }

  /** 1 for each open cell, and 0 for each wall. */
  toArray(): Uint8Array {
    return this.#grid.to_array();
  }

  /** Opens or closes cells of this grid. */
  setOpen(cells: Cells, open: boolean): void {
    this.#ask(cells, (grid) =>
      grid.set_open(check.cells("cells", cells), check.flag("open", open)),
    );
  }

  /** Changes the cost of entering cells of this grid. */
  setCost(cells: Cells, cost: number): void {
    const whole = check.inParts("cost", cost, this.#grid.parts());
    this.#ask(cells, (grid) => grid.set_cost(check.cells("cells", cells), whole));
  }

  /** Puts up or takes down the thin wall between two neighbours of this grid, as for a door. */
  setThinWall(a: AnyCell, b: AnyCell, isWall: boolean): void {
    const ends = check.pairs("cells", [[a, b]]);
    this.#ask(a, (grid) => grid.set_thin_wall(ends, check.flag("isWall", isWall)));
  }

  /** Adds a step from one cell to any other, which costs so many cells. `null` removes it. */
  setPortal(from: AnyCell, to: AnyCell, cost: number | null = 1): void {
    const ends = check.pairs("cells", [[from, to]]);
    const whole =
      cost === null ? undefined : check.inParts("cost", cost, this.unit, PORTAL_PRECISION);
    this.#ask(from, (grid) => grid.set_portal(ends, whole));
  }

  /** Every portal. */
  portals(): Portal[] {
    const numbers = this.#grid.portals();
    return Array.from({ length: numbers.length / 5 }, (_, i) => {
      const [from, to] = check.unpack(numbers.subarray(5 * i, 5 * i + 4));
      return { from, to, cost: numbers[5 * i + 4] / this.unit };
    });
  }

  /** The two cells beside each thin wall. */
  thinWalls(): [Cell, Cell][] {
    const ends = check.unpack(this.#grid.thin_walls());
    return Array.from({ length: ends.length / 2 }, (_, i) => [ends[2 * i], ends[2 * i + 1]]);
  }

  /** A new grid with no step between each pair of neighbours, either way. */
  withThinWalls(pairs: Iterable<ArrayLike<AnyCell>>): Grid {
    return Grid.around(this.#grid.with_thin_walls(check.pairs("pairs", pairs)));
  }

  /** A new grid without the step from the first cell of each pair to the second. */
  withoutSteps(pairs: Iterable<ArrayLike<AnyCell>>): Grid {
    return Grid.around(this.#grid.without_steps(check.pairs("pairs", pairs)));
  }

  /** A new grid for a round body, without the cells within `radius` of a wall or a thin wall. */
  withClearance(radius: number): Grid {
    return Grid.around(this.#grid.with_clearance(check.number("radius", radius)));
  }

  /**
   * A new grid for a square body, whose cell is that of its top left corner. It pays for the
   * dearest cell under it, and later edits change the map under it.
   */
  withAgent(side: number): Grid {
    return Grid.around(this.#grid.with_agent(check.whole("side", side)));
  }

  /** Each cell's distance from the nearest source, or `UNREACHED`. */
  distances(sources: Cells, options: DistanceOptions = {}): Uint32Array {
    check.options(options, ["max", "blocked", "out"]);
    const out = check.output(Uint32Array, options.out, this.rows, this.cols);
    this.#ask(sources, (grid) => grid.distances(search("sources", sources, options, "out"), out));
    return out;
  }

  /** Distances that are repaired after each edit, on a copy of this grid. */
  live<T extends Cells>(sources: T): LiveMap<Like<T>> {
    const all = check.several(sources);
    const held = this.#ask(all, (grid) => new native.LiveMap(grid, check.cells("sources", all)));
    const live = new LiveMap<Like<T>>(held, this.#grid, all);
    this.#liveMaps = this.#liveMaps.filter((old) => old.deref()?.held);
    this.#liveMaps.push(new WeakRef(live));
    return live;
  }

  /** @internal */
  liveMaps(): LiveMap<unknown>[] {
    return this.#liveMaps.flatMap((live) => live.deref() ?? []);
  }

  /** A shortest path from any start to any goal, with both ends, or `null` if there is none. */
  path(start: Cells, goal: Cells, options: PathOptions = {}): Cell[] | null {
    const path = this.#ask(start, (grid) =>
      grid.path(
        search("start", start, options, "closest", "straight", "within"),
        check.cells("goal", goal),
        check.optional(check.flag, "closest", options.closest) ?? false,
        check.optional(check.flag, "straight", options.straight) ?? false,
        check.optional(check.whole, "within", options.within),
      ),
    );
    return path ? check.unpack(path) : null;
  }

  /** As {@link path}, with the cells as `{ x, y }`. */
  findPath(
    start: Point | Iterable<Point>,
    goal: Point | Iterable<Point>,
    options: PathOptions = {},
  ): Point[] | null {
    return (
      this.path(check.points("start", start), check.points("goal", goal), options)?.map(toPoint) ??
      null
    );
  }

  /** The way from inside a wall or a clearance to an open cell, or `null` if there is none. */
  wayOut<T extends AnyCell>(cell: T): Like<T>[] | null {
    const path = this.#ask(cell, (grid) => grid.way_out(...check.cell("cell", cell)));
    return path ? like<T>(cell, check.unpack(path)) : null;
  }

  /** Some of a path's cells, each in sight of the next, with none that could be left out. */
  smooth<T extends AnyCell>(path: Iterable<T>): Like<T>[] {
    const all = check.list("path", path);
    return like<T>(
      all,
      check.unpack(this.#ask(all, (grid) => grid.smooth(check.cells("path", all)))),
    );
  }

  /** What a path costs, in the units of a distance. It throws if a step is not legal. */
  pathCost(path: Iterable<AnyCell>): number {
    return this.#ask(path, (grid) => grid.path_cost(check.cells("path", path)));
  }

  /** Whether the line between two cells' centres touches no wall. */
  lineOfSight(a: AnyCell, b: AnyCell): boolean {
    return this.#ask(a, (grid) => grid.line_of_sight(...check.cell("a", a), ...check.cell("b", b)));
  }

  /** 1 for each cell in sight of `cell`, with the walls that face it, and 0 for the others. */
  fieldOfView(cell: AnyCell, options: ViewOptions = {}): Uint8Array {
    check.options(options, ["radius", "out"]);
    const radius = check.optional(check.number, "radius", options.radius);
    const out = check.output(Uint8Array, options.out, this.rows, this.cols);
    const seen = this.#ask(cell, (grid) => grid.field_of_view(...check.cell("cell", cell), radius));
    if (options.out) out.fill(0);
    for (let i = 0; i < seen.length; i++) out[seen[i]] = 1;
    return out;
  }

  /** 1 for each cell that can be reached from the sources, and 0 for the others. */
  fill(sources: Cells, options: SearchOptions = {}): Uint8Array {
    return this.#ask(sources, (grid) => grid.fill(search("sources", sources, options)));
  }

  /** Which source is nearest to each cell, and how far it is. */
  nearest(sources: Cells, options: SearchOptions = {}): Nearest {
    const nearest = { distances: this.#newMap(), sources: this.#newMap() };
    this.#ask(sources, (grid) =>
      grid.nearest(search("sources", sources, options), nearest.distances, nearest.sources),
    );
    return nearest;
  }

  /** The steps towards the nearest goal. */
  flow(goals: Cells, options: FlowOptions = {}): Flow {
    const flow = this.#ask(goals, (grid) =>
      grid.flow(
        search("goals", goals, options, "within"),
        check.optional(check.whole, "within", options.within),
      ),
    );
    return new Flow(flow, this.rows, this.cols);
  }

  /** The steps away from threats. */
  flee(threats: Cells, options: SearchOptions = {}): Flow {
    const flow = this.#ask(threats, (grid) => grid.flee(search("threats", threats, options)));
    return new Flow(flow, this.rows, this.cols);
  }

  /** Units that move a tick at a time, each from a start towards the goal at the same place. */
  fleet<T extends Cells>(starts: T, goals: Cells, options: FleetOptions = {}): Fleet<Like<T>> {
    check.options(options, ["seed"]);
    const { seed = 0 } = options;
    const all = check.several(starts);
    const [from, to] = [check.cells("starts", all), check.cells("goals", goals)];
    const fleet = this.#ask(all, (grid) => grid.fleet(from, to, check.whole("seed", seed)));
    return new Fleet(fleet, all);
  }

  /** A whole plan for such units, or `null` if there is none. It throws if it cannot tell in time. */
  plan<T extends Cells>(starts: T, goals: Cells, options: PlanOptions = {}): Plan<Like<T>> | null {
    const all = check.several(starts);
    return this.#ask(all, (grid) => plan(grid, all, goals, options)) as Plan<Like<T>> | null;
  }

  /** The sets of open cells that are connected. */
  regions(): Regions {
    const labels = this.#newMap();
    const figures = this.#grid.regions(labels);
    const areas = figures.filter((_, i) => i % 5 === 0);
    const boxes = figures.filter((_, i) => i % 5 !== 0);
    return { count: areas.length, labels, areas, boxes };
  }

  /**
   * A quickest way out ahead of a spreading fire, or `null` if there is none. The walker may enter
   * a cell only if the fire gets there later.
   */
  escape(start: Cells, fires: Cells, options: RaceOptions = {}): Escape | null {
    const found = this.#ask(start, (grid) => grid.escape(race(start, fires, options)));
    return found ? { ticks: found[found.length - 1], path: check.unpack(found) } : null;
  }

  /** The last tick at which one can still get out from each cell: -1 for never, `Infinity` for always. */
  safety(fires: Cells, options: RaceOptions = {}): Float64Array {
    return this.#ask(fires, (grid) => grid.safety(race([], fires, options)));
  }

  /** The tick at which the fire reaches each cell, or `UNREACHED`. */
  hazardTicks(fires: Cells, options: RaceOptions = {}): Uint32Array {
    const ticks = this.#newMap();
    this.#ask(fires, (grid) => grid.hazard_ticks(race([], fires, options), ticks));
    return ticks;
  }

  /** The first tick at which the walker can stand on each cell unharmed, or `UNREACHED`. */
  walkerTicks(start: Cells, fires: Cells, options: RaceOptions = {}): Uint32Array {
    const ticks = this.#newMap();
    this.#ask(start, (grid) => grid.walker_ticks(race(start, fires, options), ticks));
    return ticks;
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free(): void {
    this.held?.free();
    this.held = undefined;
  }
}
