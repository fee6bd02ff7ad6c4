import type { Grid } from "./grid.js";

export type { ModuleSource } from "./init.js";
export type { SavedGrid, SavedTileMap } from "./saved.js";

/** A row and a column, both counted from 0. */
export type Cell = [row: number, col: number];

/** A cell by its column `x` and its row `y`. Any object that has the two will do. */
export interface Point {
  x: number;
  y: number;
}

/** A row and a column, in an array or a typed array. */
export type CellLike = ArrayLike<number>;

/** A cell in either form. */
export type AnyCell = CellLike | Point;

/** A cell in the same form as `T`, which is a cell or a list of them. For `any` it is a pair. */
export type Like<T> = 0 extends 1 & T ? Cell : T extends Point | Iterable<Point> ? Point : Cell;

/** One cell, or any number of them. */
export type Cells = AnyCell | Iterable<AnyCell>;

/** The moves by name, or as offsets in rows and columns. */
export type Moves =
  4 | 8 | "4" | "8" | "8-no-squeeze" | "8-no-cut" | "knight" | "hex" | readonly CellLike[];

/** The options of `T`, each of which may be left out. */
type Optional<T> = { [Name in keyof T]?: T[Name] | undefined };

export type GridOptions = Optional<{
  /** 4 by default, or "8-no-cut" with `octile`. */
  moves: Moves;
  /** The cost of entering each cell, row by row, in whole numbers. A wall's is ignored. */
  costs: ArrayLike<number>;
  /** Makes a diagonal cost the root of 2. `grid.toCells` turns distances into cells. */
  octile: boolean;
  /** Joins opposite edges. */
  wrap: "none" | "horizontal" | "vertical" | "both";
}>;

/** The cost of entering each tile, with up to two decimals. An id that is not listed is a wall. */
export type TileCosts = Readonly<Record<number, number>> | ReadonlyMap<number, number>;

export type MoverOptions = Omit<GridOptions, "costs"> &
  Optional<{
    /** The side of a square unit, whose cell is that of its top left corner. 1 by default. */
    size: number;
  }>;

export type RowsOptions = MoverOptions & { costs: TileCosts };

/** A step between any two cells. Its cost counts in cells. */
export interface Portal {
  from: Cell;
  to: Cell;
  cost: number;
}

export type ViewOptions = Optional<{
  /** How far one sees, in cells. */
  radius: number;
  /** An array to fill and return, with one value for each cell. */
  out: Uint8Array;
}>;

export type ReadOptions = GridOptions &
  Optional<{
    /** Characters that are open, whatever they would stand for otherwise. */
    open: string;
    /** The only characters that are walls. */
    wall: string;
    /** Refuses a larger map before allocating for it. */
    maxCells: number;
    /** Fills up short rows with walls. */
    pad: boolean;
  }>;

/** A picture with four bytes for each pixel, as a canvas's `ImageData` has. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

export type GenerateOptions = GridOptions &
  Optional<{
    /** How wide a maze's corridors or the rooms are. 1 or 7 by default. */
    width: number;
    /** The percentage of walls in a random map. 25 by default. */
    walls: number;
    /** The same seed gives the same map. 0 by default. */
    seed: number;
  }>;

export type SearchOptions = Optional<{
  /** The greatest distance to search to. `grid.fromCells` gives that of a length in cells. */
  max: number;
  /** Cells that are walls for this search alone. */
  blocked: Cells;
}>;

export type DistanceOptions = SearchOptions &
  Optional<{
    /** An array to fill and return, with one value for each cell. */
    out: Uint32Array;
  }>;

export type FlowOptions = SearchOptions &
  Optional<{
    /** Ends at most so many moves from a goal, walls aside. The goal may then be a wall. */
    within: number;
  }>;

export type PathOptions = FlowOptions &
  Optional<{
    /** Leads as near as it can to a goal that cannot be reached. */
    closest: boolean;
    /** Picks a shortest path that keeps near the straight line. */
    straight: boolean;
  }>;

export type RaceOptions = Optional<{
  /** The ways out. Without them, the walker leaves by the edge of the grid. */
  exits: Cells;
  /** The ticks that the fire takes for a step, such as 3 or 0.5. 1 by default. */
  fireEvery: number;
}>;

export interface Nearest {
  /** Each cell's distance to its nearest source. */
  distances: Uint32Array;
  /** That source's place in the list, or `UNREACHED`. */
  sources: Uint32Array;
}

export interface Regions {
  count: number;
  /** Each cell's region, numbered from 1 by their first cells. Walls have 0. */
  labels: Uint32Array;
  /** The number of cells in each region, from region 1 on. */
  areas: Uint32Array;
  /** Four numbers for each region: its first row, first column, last row and last column. */
  boxes: Uint32Array;
}

export interface Escape {
  /** The tick at which the walker is out. */
  ticks: number;
  /** From the start to the exit, or to the walker's last cell on the grid. */
  path: Cell[];
}

/** A map as it was read from a file. */
export interface Site {
  grid: Grid;
  /** The cells marked `S` or `@`. */
  sources: Cell[];
  /** The cells marked `E` or `G`. */
  goals: Cell[];
  /** The cells marked `*` or `F`. */
  hazards: Cell[];
  /** What the user should know about how the file was read. */
  warnings: string[];
}

export type FleetOptions = Optional<{
  /** Seeds the choice among equally good steps. 0 by default. */
  seed: number;
}>;

export type PlanOptions = FleetOptions &
  Optional<{
    /** How long the planner may take. 10 by default. */
    seconds: number;
    /** Spends the rest of that time on lowering the first plan's sum of costs. */
    improve: boolean;
  }>;

export interface Plan<C = Cell> {
  /** The tick from which every unit stays on its goal. */
  ticks: number;
  /** The sum of the ticks from which each unit stays on its goal. */
  sumOfCosts: number;
  /** What that sum would be if each unit were alone. */
  lowerBound: number;
  /** For each tick from 0, every unit's cell. */
  cells: C[][];
}
