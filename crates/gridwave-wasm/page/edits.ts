// What the tools do to a world. An edit that changes nothing returns the same world.

import type { Cell } from "gridwave";
import { isWall, type World } from "./world.js";

export interface Marker {
  list: "starts" | "goals";
  place: number;
}

export interface Brush {
  /** One of `GROUND`. */
  kind: number;
  /** How many cells the square brush reaches each way. */
  reach: number;
  /** The bits of the ground that it leaves as they are. */
  spared: number;
}

export function paint(world: World, { kind, reach, spared }: Brush, from: Cell, to: Cell): World {
  const ground = world.ground.slice();
  let hasChanged = false;
  for (const [row, col] of line(from, to)) {
    for (let r = Math.max(0, row - reach); r <= Math.min(world.rows - 1, row + reach); r++) {
      for (let c = Math.max(0, col - reach); c <= Math.min(world.cols - 1, col + reach); c++) {
        const index = r * world.cols + c;
        ground[index] = (ground[index] & spared) | kind;
        hasChanged ||= ground[index] !== world.ground[index];
      }
    }
  }
  return hasChanged ? { ...world, ground } : world;
}

/** Cells that share sides, so that no diagonal move slips through a drawn wall. */
function* line([row, col]: Cell, [lastRow, lastCol]: Cell): Generator<Cell> {
  const rows = Math.abs(lastRow - row);
  const cols = Math.abs(lastCol - col);
  let down = 0;
  let across = 0;
  while (down <= rows && across <= cols) {
    yield [row + down * Math.sign(lastRow - row), col + across * Math.sign(lastCol - col)];
    if ((down + 0.5) * cols < (across + 0.5) * rows) down++;
    else across++;
  }
}

/** Moves a marker, or adds it if its list is empty. It stays where it is if `cell` is a wall. */
export function move(world: World, { list, place }: Marker, cell: Cell): World {
  const isThere = String(world[list][place]) === String(cell);
  if (isThere || isWall(world, cell)) return world;
  const cells = [...world[list]];
  cells[place] = cell;
  return { ...world, [list]: cells };
}
