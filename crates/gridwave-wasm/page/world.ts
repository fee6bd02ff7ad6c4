// What the user has drawn and chosen. A change makes a new world, so undoing it is going back.

import { type Cell, Grid } from "gridwave";

export const GROUND = { floor: 0, wall: 1, slow: 2, fire: 3 };
export const SLOW_COST = 4;
export const MOST_CELLS = 2048 * 2048;

export const JOBS = ["regions", "distances", "escape"] as const;
export const MOVES = ["4", "8", "8-no-cut", "octile", "hex", "knight"] as const;

export interface World {
  readonly rows: number;
  readonly cols: number;
  /** One of `GROUND` for each cell. */
  readonly ground: Uint8Array;
  readonly starts: readonly Cell[];
  readonly goals: readonly Cell[];
}

export interface Settings {
  job: (typeof JOBS)[number];
  moves: (typeof MOVES)[number];
  safety: boolean;
  smooth: boolean;
}

export function indexOf(world: World, [row, col]: Cell): number {
  return row * world.cols + col;
}

export function cellAt(world: { cols: number }, index: number): Cell {
  return [Math.floor(index / world.cols), index % world.cols];
}

export function cellsOf(world: World, kind: number): Cell[] {
  const cells = [];
  for (let i = world.ground.indexOf(kind); i >= 0; i = world.ground.indexOf(kind, i + 1)) {
    cells.push(cellAt(world, i));
  }
  return cells;
}

export function openCells({ ground }: World): Uint8Array {
  const open = new Uint8Array(ground.length);
  for (let i = 0; i < open.length; i++) open[i] = ground[i] === GROUND.wall ? 0 : 1;
  return open;
}

function costsOf({ ground }: World): Uint32Array | undefined {
  if (!ground.includes(GROUND.slow)) return undefined;
  const costs = new Uint32Array(ground.length);
  for (let i = 0; i < costs.length; i++) costs[i] = ground[i] === GROUND.slow ? SLOW_COST : 1;
  return costs;
}

let kept: { ground: Uint8Array; moves: string; grid: Grid } | undefined;

/** The world's grid. It is kept while only the start or the goal moves. */
export function gridOf(world: World, moves: Settings["moves"]): Grid {
  if (kept?.ground !== world.ground || kept.moves !== moves) {
    const rules = moves === "octile" ? { octile: true } : { moves };
    const grid = new Grid(openCells(world), world.rows, world.cols, {
      ...rules,
      costs: costsOf(world),
    });
    kept?.grid.free();
    kept = { ground: world.ground, moves, grid };
  }
  return kept.grid;
}
