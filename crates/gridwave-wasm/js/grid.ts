import * as check from "./check.js";
import { Fleet, plan } from "./fleet.js";
import { Flow } from "./flow.js";
import { requireReady } from "./init.js";
import { read } from "./maps.js";
import * as native from "./native.js";
import { GRID_OPTIONS, race, search, withRules } from "./queries.js";
import type {
  Cell,
  CellLike,
  Cells,
  DistanceOptions,
  Escape,
  FleetOptions,
  GridOptions,
  Nearest,
  PathOptions,
  Plan,
  PlanOptions,
  RaceOptions,
  ReadOptions,
  Regions,
  SearchOptions,
} from "./types.js";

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
  #native: native.Grid | undefined;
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
    this.#native = open instanceof native.Grid ? open : withRules(make, options);
    this.rows = this.#native.rows();
    this.cols = this.#native.cols();
  }

  /** @internal */
  static around(grid: native.Grid): Grid {
    return new Grid(grid as never, 0, 0);
  }

  /** Reads a text map, in which `.` is open and `#` a wall. {@link read} also gives its markers. */
  static parse(text: string, options: ReadOptions = {}): Grid {
    return read(text, options).grid;
  }

  get #grid(): native.Grid {
    if (!this.#native) throw new Error("this grid has been freed");
    return this.#native;
  }

  #newMap(): Uint32Array {
    return new Uint32Array(this.rows * this.cols);
  }

  /** The distance that stands for one cell: 985 with octile moves, and otherwise 1. */
  get unit(): number {
    return this.#grid.unit();
  }

  /** A distance or a tick in cells, or an array of them. `UNREACHED` becomes `Infinity`. */
  toCells(distance: number): number;
  toCells(distances: ArrayLike<number>): Float64Array;
  toCells(distances: number | ArrayLike<number>): number | Float64Array {
    const grid = this.#grid;
    // `safety` gives -1 for never and `Infinity` for always, which mean the same in any unit.
    const inCells = (value: number) =>
      value === -1 || value === Infinity ? value : grid.to_cells(check.whole("a distance", value));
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
  isOpen(cell: CellLike): boolean {
    const inside = check.cellOrOutside("cell", cell);
    return inside !== undefined && this.#grid.is_open(...inside);
  }

  /** The cost of entering a cell, or `null` if it cannot be entered. */
  cost(cell: CellLike): number | null {
    return this.isOpen(cell) ? (this.#grid.cost(cell[0], cell[1]) ?? null) : null;
  }

  /** 1 for each open cell, and 0 for each wall. */
  toArray(): Uint8Array {
    return this.#grid.to_array();
  }

  /** Opens or closes cells of this grid. */
  setOpen(cells: Cells, open: boolean): void {
    this.#grid.set_open(check.cells("cells", cells), check.flag("open", open));
  }

  /** Changes the cost of entering cells of this grid. */
  setCost(cells: Cells, cost: number): void {
    this.#grid.set_cost(check.cells("cells", cells), check.whole("cost", cost));
  }

  /** Puts up or takes down the thin wall between two neighbours of this grid, as for a door. */
  setThinWall(a: CellLike, b: CellLike, isWall: boolean): void {
    this.#grid.set_thin_wall(check.pairs("cells", [[a, b]]), check.flag("isWall", isWall));
  }

  /** The two cells beside each thin wall. */
  thinWalls(): [Cell, Cell][] {
    const ends = check.unpack(this.#grid.thin_walls());
    return Array.from({ length: ends.length / 2 }, (_, i) => [ends[2 * i], ends[2 * i + 1]]);
  }

  /** A new grid with no step between each pair of neighbours, either way. */
  withThinWalls(pairs: Iterable<ArrayLike<CellLike>>): Grid {
    return Grid.around(this.#grid.with_thin_walls(check.pairs("pairs", pairs)));
  }

  /** A new grid without the step from the first cell of each pair to the second. */
  withoutSteps(pairs: Iterable<ArrayLike<CellLike>>): Grid {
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
    const query = search("sources", sources, options, "out");
    const out = check.output(options.out, this.rows, this.cols);
    this.#grid.distances(query, out);
    return out;
  }

  /** A shortest path from any start to any goal, with both ends, or `null` if there is none. */
  path(start: Cells, goal: Cells, options: PathOptions = {}): Cell[] | null {
    const path = this.#grid.path(
      search("start", start, options, "closest", "straight"),
      check.cells("goal", goal),
      check.optional(check.flag, "closest", options.closest) ?? false,
      check.optional(check.flag, "straight", options.straight) ?? false,
    );
    return path ? check.unpack(path) : null;
  }

  /** Some of a path's cells, each in sight of the next, with none that could be left out. */
  smooth(path: Iterable<CellLike>): Cell[] {
    return check.unpack(this.#grid.smooth(check.cells("path", path)));
  }

  /** What a path costs, in the units of a distance. It throws if a step is not legal. */
  pathCost(path: Iterable<CellLike>): number {
    return this.#grid.path_cost(check.cells("path", path));
  }

  /** Whether the line between two cells' centres touches no wall. */
  lineOfSight(a: CellLike, b: CellLike): boolean {
    return this.#grid.line_of_sight(...check.cell("a", a), ...check.cell("b", b));
  }

  /** 1 for each cell that can be reached from the sources, and 0 for the others. */
  fill(sources: Cells, options: SearchOptions = {}): Uint8Array {
    return this.#grid.fill(search("sources", sources, options));
  }

  /** Which source is nearest to each cell, and how far it is. */
  nearest(sources: Cells, options: SearchOptions = {}): Nearest {
    const nearest = { distances: this.#newMap(), sources: this.#newMap() };
    this.#grid.nearest(search("sources", sources, options), nearest.distances, nearest.sources);
    return nearest;
  }

  /** The steps towards the nearest goal. */
  flow(goals: Cells, options: SearchOptions = {}): Flow {
    return new Flow(this.#grid.flow(search("goals", goals, options)), this.rows, this.cols);
  }

  /** The steps away from threats. */
  flee(threats: Cells, options: SearchOptions = {}): Flow {
    return new Flow(this.#grid.flee(search("threats", threats, options)), this.rows, this.cols);
  }

  /** Units that move a tick at a time, each from a start towards the goal at the same place. */
  fleet(starts: Cells, goals: Cells, options: FleetOptions = {}): Fleet {
    check.options(options, ["seed"]);
    const { seed = 0 } = options;
    const [from, to] = [check.cells("starts", starts), check.cells("goals", goals)];
    return new Fleet(this.#grid.fleet(from, to, check.whole("seed", seed)));
  }

  /** A whole plan for such units, or `null` if there is none. It throws if it cannot tell in time. */
  plan(starts: Cells, goals: Cells, options: PlanOptions = {}): Plan | null {
    return plan(this.#grid, starts, goals, options);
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
    const found = this.#grid.escape(race(start, fires, options));
    return found ? { ticks: found[found.length - 1], path: check.unpack(found) } : null;
  }

  /** The last tick at which one can still get out from each cell: -1 for never, `Infinity` for always. */
  safety(fires: Cells, options: RaceOptions = {}): Float64Array {
    return this.#grid.safety(race([], fires, options));
  }

  /** The tick at which the fire reaches each cell, or `UNREACHED`. */
  hazardTicks(fires: Cells, options: RaceOptions = {}): Uint32Array {
    const ticks = this.#newMap();
    this.#grid.hazard_ticks(race([], fires, options), ticks);
    return ticks;
  }

  /** The first tick at which the walker can stand on each cell unharmed, or `UNREACHED`. */
  walkerTicks(start: Cells, fires: Cells, options: RaceOptions = {}): Uint32Array {
    const ticks = this.#newMap();
    this.#grid.walker_ticks(race(start, fires, options), ticks);
    return ticks;
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}
