// What the user has drawn and chosen. A change makes a new world, so undoing it is going back.

import { type Cell, Grid } from "gridwave";
import { memo } from "./memo.js";

/** Fire is a bit of its own, since a job that hides it may draw over it and must leave it there. */
export const GROUND = { floor: 0, wall: 1, slow: 2, fire: 4 };
export const SLOW_COST = 4;
export const MOST_CELLS = 2048 * 2048;

export const JOBS = ["regions", "distances", "escape", "fleet"] as const;
export const MOVES = ["4", "8", "8-no-cut", "octile", "hex", "knight"] as const;

export interface World {
  readonly rows: number;
  readonly cols: number;
  /** The bits of `GROUND` for each cell. */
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

export type Tool = keyof typeof GROUND | "start" | "goal";

/** Whether a job shows the work of a tool. What it hides, no tool may change. */
export function shows(job: Settings["job"], tool: Tool): boolean {
  if (tool === "fire") return job === "escape";
  return (tool !== "start" && tool !== "goal") || job === "escape" || job === "distances";
}

export function isWall(world: World, cell: Cell): boolean {
  return (world.ground[indexOf(world, cell)] & GROUND.wall) !== 0;
}

export function indexOf(world: World, [row, col]: Cell): number {
  return row * world.cols + col;
}

export function cellAt(world: { cols: number }, index: number): Cell {
  return [Math.floor(index / world.cols), index % world.cols];
}

/** The cells whose ground is exactly one of `kinds`. */
export function cellsOf(ground: Uint8Array, cols: number, ...kinds: number[]): Cell[] {
  const cells = [];
  for (const kind of kinds) {
    for (let i = ground.indexOf(kind); i >= 0; i = ground.indexOf(kind, i + 1)) {
      cells.push(cellAt({ cols }, i));
    }
  }
  return cells;
}

export function openCells(ground: Uint8Array): Uint8Array {
  const open = new Uint8Array(ground.length);
  for (let i = 0; i < open.length; i++) open[i] = ground[i] & GROUND.wall ? 0 : 1;
  return open;
}

function costsOf(ground: Uint8Array): Uint32Array | undefined {
  if (!ground.includes(GROUND.slow) && !ground.includes(GROUND.slow | GROUND.fire)) return;
  const costs = new Uint32Array(ground.length);
  for (let i = 0; i < costs.length; i++) costs[i] = ground[i] & GROUND.slow ? SLOW_COST : 1;
  return costs;
}

const gridOn = memo(
  (ground: Uint8Array, cols: number, moves: Settings["moves"]) =>
    new Grid(openCells(ground), ground.length / cols, cols, {
      ...(moves === "octile" ? { octile: true } : { moves }),
      costs: costsOf(ground),
    }),
  (old) => old.free(),
);

/** The world's grid. It is kept while only the start or the goal moves. */
export function gridOf(world: World, moves: Settings["moves"]): Grid {
  return gridOn(world.ground, world.cols, moves);
}
