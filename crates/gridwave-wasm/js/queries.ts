// Checked options in the form that the module takes. Each result is freed by the call that uses it.

import * as check from "./check.js";
import * as native from "./native.js";
import type { Cells, GridOptions, RaceOptions, SearchOptions } from "./types.js";

export const GRID_OPTIONS = ["moves", "costs", "octile", "wrap"];

/** Gives the grid that `make` returns its moves, edges and costs. */
export function withRules(make: () => native.Grid, options: GridOptions): native.Grid {
  const octile = check.optional(check.flag, "octile", options.octile) ?? false;
  const wrap = check.optional(check.text, "wrap", options.wrap);
  const moves = options.moves ?? undefined;
  const offsets = typeof moves === "object" ? check.offsets("moves", moves) : undefined;

  let grid = make().with_moves(moves?.toString(), offsets, octile);
  if (wrap !== undefined) grid = grid.with_wrap(wrap);
  if (options.costs === undefined) return grid;
  const cols = grid.cols();
  const isWall = (index: number) => !grid.is_open(Math.floor(index / cols), index % cols);
  return grid.with_costs(check.costs(options.costs, isWall));
}

/** `others` names the options that the caller reads itself. */
export function search(name: string, sources: Cells, options: SearchOptions, ...others: string[]) {
  check.options(options, ["max", "blocked", ...others]);
  return new native.Search(
    check.cells(name, sources),
    options.max === Infinity ? undefined : check.optional(check.whole, "max", options.max),
    check.optional(check.cells, "blocked", options.blocked),
  );
}

export function race(start: Cells, fires: Cells, options: RaceOptions): native.Race {
  check.options(options, ["exits", "fireEvery"]);
  return new native.Race(
    check.cells("start", start),
    check.cells("fires", fires),
    check.optional(check.cells, "exits", options.exits),
    check.optional(check.number, "fireEvery", options.fireEvery) ?? 1,
  );
}
