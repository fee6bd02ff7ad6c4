// The tuned JavaScript queue that gridwave is measured against: flat typed arrays with a border of
// walls, unrolled neighbours, and no allocation. Its result keeps the border, which spares it a copy.

import { UNREACHED } from "gridwave";

/** An open cell that has no distance yet. */
const NEW = -1;
const WALL = -2;

export type QueueMoves = "4" | "8" | "8-no-cut";

export class Queue {
  readonly #width: number;
  readonly #blank: Int32Array;
  readonly #distances: Int32Array;
  readonly #queue: Int32Array;

  constructor(
    open: Uint8Array,
    rows: number,
    private readonly cols: number,
  ) {
    this.#width = cols + 1;
    this.#blank = new Int32Array((rows + 2) * this.#width + 2).fill(WALL);
    for (let i = 0; i < open.length; i++) if (open[i]) this.#blank[this.#padded(i)] = NEW;
    this.#distances = this.#blank.slice();
    this.#queue = new Int32Array(open.length + 1);
  }

  #padded(index: number): number {
    return index + Math.floor(index / this.cols) + this.#width + 1;
  }

  /** The ways to search from a row-major index. Which is fastest depends on the map. */
  forms(moves: QueueMoves): ((source: number) => void)[] {
    const loops = { "4": [four, fourWithoutBranches], "8": [eight], "8-no-cut": [eightNoCut] };
    return loops[moves].map((loop) => (source) => {
      this.#distances.set(this.#blank);
      this.#queue[0] = this.#padded(source);
      this.#distances[this.#queue[0]] = 0;
      loop(this.#distances, this.#queue, this.#width);
    });
  }

  /** Whether the last search found these distances. */
  agreesWith(distances: Uint32Array): boolean {
    return distances.every((distance, index) => {
      const own = this.#distances[this.#padded(index)];
      return distance === (own < 0 ? UNREACHED : own);
    });
  }
}

// biome-ignore format: a neighbour a line
function four(map: Int32Array, queue: Int32Array, width: number): void {
  for (let head = 0, tail = 1; head < tail; head++) {
    const at = queue[head];
    const next = (map[at] + 1) | 0;
    let to = (at - 1) | 0; if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at + 1) | 0;     if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at - width) | 0; if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at + width) | 0; if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
  }
}

/** Among scattered walls a branch is often guessed wrong, so this always writes, and then counts. */
// biome-ignore format: a neighbour a line
function fourWithoutBranches(map: Int32Array, queue: Int32Array, width: number): void {
  for (let head = 0, tail = 1; head < tail; head++) {
    const at = queue[head];
    const rise = (map[at] + 2) | 0;
    let to = (at - 1) | 0;
    let isNew = +(map[to] === NEW);                queue[tail] = to; tail = (tail + isNew) | 0; map[to] += rise & -isNew;
    to = (at + 1) | 0;     isNew = +(map[to] === NEW); queue[tail] = to; tail = (tail + isNew) | 0; map[to] += rise & -isNew;
    to = (at - width) | 0; isNew = +(map[to] === NEW); queue[tail] = to; tail = (tail + isNew) | 0; map[to] += rise & -isNew;
    to = (at + width) | 0; isNew = +(map[to] === NEW); queue[tail] = to; tail = (tail + isNew) | 0; map[to] += rise & -isNew;
  }
}

// biome-ignore format: a neighbour a line
function eight(map: Int32Array, queue: Int32Array, width: number): void {
  for (let head = 0, tail = 1; head < tail; head++) {
    const at = queue[head];
    const next = (map[at] + 1) | 0;
    let to = (at - 1) | 0;     if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at + 1) | 0;         if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at - width - 1) | 0; if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at - width) | 0;     if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at - width + 1) | 0; if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at + width - 1) | 0; if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at + width) | 0;     if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
    to = (at + width + 1) | 0; if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
  }
}

// biome-ignore format: a neighbour a line
function eightNoCut(map: Int32Array, queue: Int32Array, width: number): void {
  for (let head = 0, tail = 1; head < tail; head++) {
    const at = queue[head];
    const next = (map[at] + 1) | 0;
    const left = map[at - 1];      if (left === NEW) { map[at - 1] = next; queue[tail++] = at - 1; }
    const right = map[at + 1];     if (right === NEW) { map[at + 1] = next; queue[tail++] = at + 1; }
    for (let to = at - width; to <= at + width; to += 2 * width) {
      if (map[to] === WALL) continue;
      if (map[to] === NEW) { map[to] = next; queue[tail++] = to; }
      if (left !== WALL && map[to - 1] === NEW) { map[to - 1] = next; queue[tail++] = to - 1; }
      if (right !== WALL && map[to + 1] === NEW) { map[to + 1] = next; queue[tail++] = to + 1; }
    }
  }
}
