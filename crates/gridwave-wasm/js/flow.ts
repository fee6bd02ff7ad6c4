import * as check from "./check.js";
import type * as native from "./native.js";
import { explained, like } from "./points.js";
import type { AnyCell, Like } from "./types.js";

/** The next step from every cell, for any number of units. Later edits of the grid do not change it. */
export class Flow {
  #native: native.Flow | undefined;
  readonly #rows: number;
  readonly #cols: number;

  /** @internal */
  constructor(flow: native.Flow, rows: number, cols: number) {
    this.#native = flow;
    this.#rows = rows;
    this.#cols = cols;
  }

  get #flow(): native.Flow {
    if (!this.#native) throw new Error("this flow has been freed");
    return this.#native;
  }

  /** Where to go from `cell`, or `null` if it has arrived or has no way. */
  nextStep<T extends AnyCell>(cell: T): Like<T> | null {
    const next = explained(cell, () => this.#flow.next_step(...check.cell("cell", cell)));
    if (next === undefined) return null;
    return like<T>(cell, [[Math.floor(next / this.#cols), next % this.#cols]])[0];
  }

  /** Where a crowd stands after one tick, in the order given. No two units share a cell. */
  advance<T extends AnyCell>(cells: Iterable<T>): Like<T>[] {
    const all = check.list("cells", cells);
    return like<T>(
      all,
      check.unpack(explained(all, () => this.#flow.advance(check.cells("cells", all)))),
    );
  }

  /** The cells that the steps lead through from `cell`. */
  walk<T extends AnyCell>(cell: T): Like<T>[] {
    return like<T>(
      cell,
      check.unpack(explained(cell, () => this.#flow.walk(...check.cell("cell", cell)))),
    );
  }

  /** The distances that the steps descend, row by row. */
  distances(options: { out?: Uint32Array } = {}): Uint32Array {
    check.options(options, ["out"]);
    const out = check.output(Uint32Array, options.out, this.#rows, this.#cols);
    this.#flow.distances(out);
    return out;
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}
