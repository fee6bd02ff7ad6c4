// A caller who names cells as `{ x, y }` gets cells and errors in that form.

import type { AnyCell, Cell, Like, Point } from "./types.js";

export function isPoint(value: unknown): value is Point {
  return typeof value === "object" && value !== null && "x" in value && "y" in value;
}

function hasPoints(cells: unknown): boolean {
  return isPoint(
    Array.isArray(cells) || cells instanceof Set ? cells.values().next().value : cells,
  );
}

/** Any cell in the form of `cells`, for {@link like}. */
export function formOf(cells: unknown): AnyCell {
  return hasPoints(cells) ? { x: 0, y: 0 } : [0, 0];
}

export function toPoint([y, x]: Cell): Point {
  return { x, y };
}

/** `cells` in the form of `given`, which is a cell or an array of them. */
export function like<T = AnyCell>(given: unknown, cells: Cell[]): Like<T>[] {
  return (hasPoints(given) ? cells.map(toPoint) : cells) as Like<T>[];
}

/** Runs a call about the cells `given`, and puts the library's error in the caller's terms. */
export function explained<T>(given: unknown, call: () => T, aboutWalls = ""): T {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    error.message = error.message.replace("way_out", "wayOut");
    if (error.message.includes(" is a wall")) error.message += aboutWalls;
    if (hasPoints(given)) {
      error.message = error.message
        .replace(/(?<=cells? |and |from |to )(\d+),(\d+)/g, "{ x: $2, y: $1 }")
        .replace(/the (\d+)x(\d+) grid/, "the grid, which is $2 wide and $1 high");
    }
    throw error;
  }
}
