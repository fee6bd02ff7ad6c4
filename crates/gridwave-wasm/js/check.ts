// WebAssembly would turn -1, 1.5 or "a" into some whole number without a word, so every argument
// passes through here first.

import { isPoint } from "./points.js";
import type { AnyCell, Cell, Cells, Point, TileCosts } from "./types.js";

const LARGEST = 0xffff_ffff;
const LARGEST_TILE = 0xffff;

export const FROM_PATHFINDING =
  "in PathFinding.js 0 is open, and for its matrix the call is Grid.fromRows(matrix, { costs: { 0: 1 } })";

/** A short form of a value, for a message. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (isPoint(value)) return `{ x: ${brief(value.x)}, y: ${brief(value.y)} }`;
  if (!isList(value)) return typeof value === "object" && value ? "an object" : String(value);
  const first = Array.from({ length: Math.min(value.length, 4) }, (_, i) => value[i]);
  const shown = first.map(brief);
  return `[${shown.join(", ")}${value.length > 4 ? ", …" : ""}]`;
}

function brief(value: unknown): string {
  return isList(value) ? "[…]" : isPoint(value) ? "{…}" : show(value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isWhole(value: unknown): value is number {
  return typeof value === "number" && value >>> 0 === value;
}

export function whole(name: string, value: unknown): number {
  if (isWhole(value)) return value;
  throw new Error(`${name} must be a whole number from 0 to ${LARGEST}, not ${show(value)}`);
}

export function number(name: string, value: unknown): number {
  if (typeof value === "number") return value;
  throw new Error(`${name} must be a number, not ${show(value)}`);
}

/** A decimal as a whole number of `parts`. It may be rounded by as much as `slack`. */
export function inParts(name: string, value: unknown, parts: number, slack = 1e-9): number {
  if (parts === 1) return whole(name, value);
  const nearest = Math.round(number(name, value) * parts);
  if (isWhole(nearest) && Math.abs(nearest / parts - Number(value)) <= slack) return nearest;
  throw new Error(`on this grid ${name} must be a multiple of 1/${parts} from 0, not ${value}`);
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value === "boolean") return value;
  throw new Error(`${name} must be true or false, not ${show(value)}`);
}

export function text(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw new Error(`${name} must be a string, not ${show(value)}`);
}

/** Applies a check to an option, unless the option is left out. */
export function optional<V, T>(
  check: (name: string, value: V) => T,
  name: string,
  value: V | undefined,
) {
  return value === undefined ? undefined : check(name, value);
}

/** Refuses a misspelt option, which would otherwise be ignored. */
export function options(given: unknown, names: readonly string[]): void {
  if (typeof given !== "object" || given === null || isList(given)) {
    throw new Error(`the options must be an object, not ${show(given)}`);
  }
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new Error(`unknown option ${show(unknown)}; the choices are ${names.join(", ")}`);
  }
}

/** Gives `undefined` for a cell that no grid has, such as one in row -1. */
export function cellOrOutside(name: string, value: unknown): Cell | undefined {
  const pair = isList(value) ? value : isPoint(value) ? [value.y, value.x] : [];
  if (pair.length === 2) {
    const row = pair[0];
    const col = pair[1];
    if (isWhole(row) && isWhole(col)) return [row, col];
    if (Number.isInteger(row) && Number.isInteger(col)) return undefined;
  }
  throw new Error(`${name}: a cell is [row, col] or { x, y } in whole numbers, not ${show(value)}`);
}

export function cell(name: string, value: unknown): Cell {
  const inside = cellOrOutside(name, value);
  if (inside) return inside;
  throw new Error(`${name}: cell ${show(value)} is outside the grid`);
}

export function list<T>(name: string, value: Iterable<T>): T[] {
  if (typeof value === "object" && value && Symbol.iterator in value) return Array.from(value);
  throw new Error(`${name} must be a list, not ${show(value)}`);
}

/** One cell or several, as an array. Unlike an iterator, that can be read twice. */
export function several(value: Cells): AnyCell[] {
  const isSeveral = typeof value === "object" && value && Symbol.iterator in value;
  const isOne = !isSeveral || isPoint(value) || (isList(value) && typeof value[0] === "number");
  return isOne ? [value as AnyCell] : Array.from(value as Iterable<AnyCell>);
}

/** One cell or a list of cells, as rows and columns in turn. */
export function cells(name: string, value: Cells): Uint32Array {
  const all = several(value);
  const packed = new Uint32Array(2 * all.length);
  for (let i = 0; i < all.length; i++) packed.set(cell(name, all[i]), 2 * i);
  return packed;
}

/** One point or a list of them. A pair is refused, since it may be meant as `[x, y]`. */
export function points(name: string, value: Point | Iterable<Point>): Point[] {
  const isSeveral =
    typeof value === "object" && value && !isPoint(value) && Symbol.iterator in value;
  const all: unknown[] = isSeveral ? Array.from(value) : [value];
  if (all.every(isPoint)) return all;
  throw new Error(`${name} must be { x, y } or a list of those, not ${show(value)}`);
}

/** A list of pairs of cells, as rows and columns in turn. */
export function pairs(name: string, value: Iterable<unknown>): Uint32Array {
  const ends = list(name, value).flatMap((pair) => {
    if (isList(pair) && pair.length === 2) return [...cell(name, pair[0]), ...cell(name, pair[1])];
    throw new Error(`${name}: expected a pair of cells, not ${show(pair)}`);
  });
  return Uint32Array.from(ends);
}

/** The reverse of {@link cells}. */
export function unpack(packed: Uint32Array): Cell[] {
  const all: Cell[] = [];
  for (let i = 0; i + 1 < packed.length; i += 2) all.push([packed[i], packed[i + 1]]);
  return all;
}

export function offsets(name: string, moves: Iterable<ArrayLike<number>>): Int32Array {
  const checked = list(name, moves).map((move) => {
    const pair = isList(move) ? Array.from(move) : [];
    if (pair.length === 2 && pair.every((side) => (side | 0) === side)) return pair;
    throw new Error(`${name}: a move is [rows, cols] in whole numbers, not ${show(move)}`);
  });
  return Int32Array.from(checked.flat());
}

export function perCell(name: string, values: unknown): asserts values is ArrayLike<unknown> {
  if (!isList(values)) throw new Error(`${name} must be an array, row by row, not ${show(values)}`);
}

/** A byte for each cell. Zero, `false`, NaN and the infinities are walls. */
export function openCells(values: unknown): Uint8Array {
  if (values instanceof Uint8Array) return values;
  perCell("open", values);
  const open = new Uint8Array(values.length);
  for (let i = 0; i < open.length; i++) {
    const value = values[i];
    if (typeof value !== "number" && typeof value !== "boolean") {
      const advice = isList(value) ? `. Grid.fromRows takes rows; ${FROM_PATHFINDING}` : "";
      throw new Error(`open[${i}] must be a number or a boolean, not ${show(value)}${advice}`);
    }
    open[i] = value === true || (value !== 0 && Number.isFinite(value)) ? 1 : 0;
  }
  return open;
}

/** A cost for each cell. `isWall` is only asked about a value that is no cost. */
export function costs(values: unknown, isWall: (index: number) => boolean): Uint32Array {
  if (values instanceof Uint32Array) return values;
  if (values instanceof Uint8Array || values instanceof Uint16Array) return new Uint32Array(values);
  perCell("costs", values);
  const checked = new Uint32Array(values.length);
  for (let i = 0; i < checked.length; i++) {
    const value = values[i];
    checked[i] = isWhole(value) ? value : isWall(i) ? 1 : whole(`costs[${i}]`, value);
  }
  return checked;
}

export function tile(name: string, value: unknown): number {
  if (isWhole(value) && value <= LARGEST_TILE) return value;
  throw new Error(`${name} must be a whole number from 0 to ${LARGEST_TILE}, not ${show(value)}`);
}

/** Rows of tile ids, in one array. */
export function tileRows(rows: unknown): Uint32Array {
  if (!isList(rows)) throw new Error(`rows must be an array of rows, not ${show(rows)}`);
  const all = Array.from(rows, (row, y) => {
    if (isList(row)) return row;
    throw new Error(`row ${y} must be an array of tile ids, not ${show(row)}`);
  });
  const width = all[0]?.length ?? 0;
  const odd = all.findIndex((row) => row.length !== width);
  if (odd >= 0) throw new Error(`row ${odd} has ${all[odd].length} tiles, but row 0 has ${width}`);
  const ids = new Uint32Array(all.length * width);
  for (const [y, row] of all.entries()) {
    for (let x = 0; x < width; x++) {
      const id = row[x];
      const isTile = isWhole(id) && id <= LARGEST_TILE;
      ids[y * width + x] = isTile ? id : tile(`the tile in row ${y}, column ${x}`, id);
    }
  }
  return ids;
}

/** Each tile with its cost. */
export function tileCosts(costs: TileCosts): [tile: number, cost: number][] {
  if (costs instanceof Map) return [...costs];
  // An array could be a list of the open tiles as well as their costs.
  if (typeof costs !== "object" || costs === null || Symbol.iterator in costs) {
    throw new Error(
      `costs must be an object with a cost for each open tile, not ${show(costs)}; ${FROM_PATHFINDING}`,
    );
  }
  return Object.entries(costs).map(([id, cost]) => [
    tile("a tile in costs", /^-?\d+$/.test(id) ? Number(id) : id),
    cost,
  ]);
}

/** The caller's array for a result, or a new one. */
export function output<T extends ArrayLike<number>>(
  Type: new (length: number) => T,
  out: unknown,
  rows: number,
  cols: number,
): T {
  if (out === undefined) return new Type(rows * cols);
  if (!(out instanceof Type)) throw new Error(`out must be a ${Type.name}`);
  if (out.length !== rows * cols) {
    throw new Error(`out: a ${rows}x${cols} grid needs ${rows * cols} values, not ${out.length}`);
  }
  return out;
}
