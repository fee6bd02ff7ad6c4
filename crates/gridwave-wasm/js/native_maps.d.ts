// What `maps/lib.rs` exports.

import type { Maybe, Packed } from "./native.js";

export function initSync(options: { module: unknown }): unknown;

export function generate(
  kind: string,
  rows: number,
  cols: number,
  width: Maybe<number>,
  walls: Maybe<number>,
  seed: number,
): Uint8Array;

export class Reader {
  constructor(open: string, wall: Maybe<string>, maxCells: Maybe<number>, pad: boolean);
  parse(utf8: Uint8Array): Site;
  read_pixels(rows: number, cols: number, bytes: Uint8Array | Uint8ClampedArray): Site;
}

export class Site {
  free(): void;
  rows(): number;
  cols(): number;
  open(): Uint8Array;
  thin_walls(): Packed;
  sources(): Packed;
  goals(): Packed;
  hazards(): Packed;
  warnings(): string[];
}
