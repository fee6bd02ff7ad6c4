// What the tools do to a world. An edit that changes nothing returns the same world.

import type { Cell } from "gridwave";
import { GROUND, indexOf, type World } from "./world.js";

export interface Marker {
  list: "starts" | "goals";
  place: number;
}

/** Paints a line with a square brush that reaches `reach` cells each way. It spares the markers. */
export function paint(world: World, kind: number, from: Cell, to: Cell, reach: number): World {
  const ground = world.ground.slice();
  const markers = new Set([...world.starts, ...world.goals].map((cell) => indexOf(world, cell)));
  let hasChanged = false;
  for (const [row, col] of line(from, to)) {
    for (let r = Math.max(0, row - reach); r <= Math.min(world.rows - 1, row + reach); r++) {
      for (let c = Math.max(0, col - reach); c <= Math.min(world.cols - 1, col + reach); c++) {
        const index = r * world.cols + c;
        if (ground[index] === kind || (kind !== GROUND.floor && markers.has(index))) continue;
        ground[index] = kind;
        hasChanged = true;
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
  if (isThere || world.ground[indexOf(world, cell)] === GROUND.wall) return world;
  const cells = [...world[list]];
  cells[place] = cell;
  return { ...world, [list]: cells };
}
