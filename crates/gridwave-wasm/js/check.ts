// WebAssembly would turn -1, 1.5 or "a" into some whole number without a word, so every argument
// passes through here first.

import type { Cell, CellLike, Cells } from "./types.js";

const LARGEST = 0xffff_ffff;

/** A short form of a value, for a message. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (!isList(value)) return typeof value === "object" && value ? "an object" : String(value);
  const first = Array.from({ length: Math.min(value.length, 4) }, (_, i) => value[i]);
  const shown = first.map((item) => (isList(item) ? "[…]" : show(item)));
  return `[${shown.join(", ")}${value.length > 4 ? ", …" : ""}]`;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function isWhole(value: unknown): value is number {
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
  if (isList(value) && value.length === 2) {
    const row = value[0];
    const col = value[1];
    if (isWhole(row) && isWhole(col)) return [row, col];
    if (Number.isInteger(row) && Number.isInteger(col)) return undefined;
  }
  throw new Error(`${name}: a cell is [row, col] in whole numbers, not ${show(value)}`);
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

/** One cell or a list of cells, as rows and columns in turn. */
export function cells(name: string, value: Cells): Uint32Array {
  const isSeveral = typeof value === "object" && value && Symbol.iterator in value;
  if (!isSeveral || (isList(value) && typeof value[0] === "number")) {
    return Uint32Array.from(cell(name, value));
  }
  const all = list(name, value);
  const packed = new Uint32Array(2 * all.length);
  for (let i = 0; i < all.length; i++) packed.set(cell(name, all[i]), 2 * i);
  return packed;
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

export function offsets(name: string, moves: Iterable<CellLike>): Int32Array {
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
      throw new Error(`open[${i}] must be a number or a boolean, not ${show(value)}`);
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

/** The caller's array for a result, or a new one. */
export function output(out: unknown, rows: number, cols: number): Uint32Array {
  if (out === undefined) return new Uint32Array(rows * cols);
  if (!(out instanceof Uint32Array)) throw new Error("out must be a Uint32Array");
  if (out.length !== rows * cols) {
    throw new Error(`out: a ${rows}x${cols} grid needs ${rows * cols} values, not ${out.length}`);
  }
  return out;
}
