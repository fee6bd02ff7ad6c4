// Grids and tile maps as JSON, in the form that the Rust library's serde gives them. Only the types
// of the values are checked here; the library checks what they say.

import * as check from "./check.js";
import * as native from "./native.js";

export const VERSION = 1;

/** A grid as JSON. Store it as it is: only `Grid.fromJSON` should read it. */
export interface SavedGrid {
  version: number;
  [field: string]: unknown;
}

/** A tile map with its movers as JSON, for `TileMap.fromJSON`. */
export type SavedTileMap = SavedGrid;

const LISTS = { thin_walls: 2, ledges: 2, steep_steps: 2, portals: 3 };
const GRID = ["version", "shape", "rows", "uncleared", "moves", "wrap", "costs", "parts", "size"];

/** @internal */
export function saveGrid(grid: native.Grid): SavedGrid {
  const saved = grid.save();
  try {
    const lists = Object.entries(LISTS).map(([name, size]) => [
      name,
      chunks(saved.numbers(name), size),
    ]);
    return {
      version: VERSION,
      shape: [grid.rows(), grid.cols()],
      rows: saved.text(false).split("\n"),
      uncleared: saved.text(true).split("\n").filter(Boolean),
      moves: saveMoves(grid),
      wrap: grid.wrap(),
      costs: Array.from(saved.numbers("costs")),
      parts: grid.parts(),
      size: grid.size(),
      ...Object.fromEntries(lists),
    };
  } finally {
    saved.free();
  }
}

/** @internal */
export function saveMoves(grid: native.Grid): object {
  const moves = grid.saved_moves();
  const offsets = chunks(moves.offsets(), 3);
  const saved = {
    name: moves.name(),
    offsets,
    costs: Array.from(moves.costs()),
    unit: moves.unit(),
  };
  moves.free();
  return saved;
}

/** @internal */
export function restoreGrid(json: unknown): native.Grid {
  const saved = fields("a saved grid", json, [...GRID, ...Object.keys(LISTS)]);
  const [thinWalls, ledges, steepSteps, portals] = Object.entries(LISTS).map(([name, size]) =>
    wholes(name, flat(name, saved[name], size)),
  );
  return new native.SavedGrid(
    Uint32Array.from(shape(saved.shape)),
    lines("rows", saved.rows),
    lines("uncleared", saved.uncleared),
    restoreMoves(saved.moves),
    check.text("wrap", saved.wrap),
    wholes("costs", saved.costs),
    check.whole("parts", saved.parts),
    check.whole("size", saved.size),
    thinWalls,
    ledges,
    steepSteps,
    portals,
  ).restore();
}

/** @internal */
export function restoreMoves(json: unknown): native.SavedMoves {
  const saved = fields("moves", json, ["name", "offsets", "costs", "unit"]);
  const offsets = flat("moves.offsets", saved.offsets, 3) as number[];
  const odd = offsets.find((side) => typeof side !== "number" || (side | 0) !== side);
  if (odd !== undefined)
    throw new Error(`moves.offsets has ${check.show(odd)}, which is not whole`);
  return new native.SavedMoves(
    check.text("moves.name", saved.name),
    Int32Array.from(offsets),
    wholes("moves.costs", saved.costs),
    check.whole("moves.unit", saved.unit),
  );
}

/** An object with exactly these fields. A later version is refused before its fields are. */
export function fields(what: string, json: unknown, names: string[]): Record<string, unknown> {
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    const advice = typeof json === "string" ? "; pass it through JSON.parse first" : "";
    throw new Error(`${what} is an object, not ${check.show(json)}${advice}`);
  }
  if (names.includes("version") && "version" in json && json.version !== VERSION) {
    const found = check.show(json.version);
    throw new Error(`the save has version ${found}, but this gridwave reads only ${VERSION}`);
  }
  const missing = names.find((name) => !(name in json));
  if (missing) throw new Error(`${what} must have the field "${missing}"`);
  const unknown = Object.keys(json).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`${what} has no field ${check.show(unknown)}`);
  return json as Record<string, unknown>;
}

export function shape(json: unknown): [rows: number, cols: number] {
  const [rows, cols, ...more] = wholes("shape", json);
  if (cols !== undefined && more.length === 0) return [rows, cols];
  throw new Error(`shape must be [rows, cols], not ${check.show(json)}`);
}

export function array(name: string, json: unknown): unknown[] {
  if (Array.isArray(json)) return json;
  throw new Error(`${name} must be an array, not ${check.show(json)}`);
}

export function flat(name: string, json: unknown, size: number): unknown[] {
  return array(name, json).flatMap((entry, i) => {
    if (Array.isArray(entry) && entry.length === size) return entry;
    throw new Error(`${name}[${i}] must have ${size} numbers, not ${check.show(entry)}`);
  });
}

function wholes(name: string, json: unknown): Uint32Array {
  return Uint32Array.from(array(name, json), (value, i) =>
    check.isWhole(value) ? value : check.whole(`value ${i} of ${name}`, value),
  );
}

function lines(name: string, json: unknown): Uint8Array {
  // A line feed within a row must not pass for the end of one.
  const line = (row: unknown, i: number) => check.text(`${name}[${i}]`, row).replaceAll("\n", "↵");
  return new TextEncoder().encode(
    array(name, json)
      .map((row, i) => `${line(row, i)}\n`)
      .join(""),
  );
}

function chunks(numbers: Uint32Array | Int32Array, size: number): number[][] {
  return Array.from({ length: numbers.length / size }, (_, i) =>
    Array.from(numbers.subarray(i * size, (i + 1) * size)),
  );
}
