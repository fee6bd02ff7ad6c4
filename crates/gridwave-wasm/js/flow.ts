import * as check from "./check.js";
import type * as native from "./native.js";
import type { Cell, CellLike } from "./types.js";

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
  nextStep(cell: CellLike): Cell | null {
    const next = this.#flow.next_step(...check.cell("cell", cell));
    return next === undefined ? null : [Math.floor(next / this.#cols), next % this.#cols];
  }

  /** Where a crowd stands after one tick, in the order given. No two units share a cell. */
  advance(cells: Iterable<CellLike>): Cell[] {
    return check.unpack(this.#flow.advance(check.cells("cells", cells)));
  }

  /** The cells that the steps lead through from `cell`. */
  walk(cell: CellLike): Cell[] {
    return check.unpack(this.#flow.walk(...check.cell("cell", cell)));
  }

  /** The distances that the steps descend, row by row. */
  distances(options: { out?: Uint32Array } = {}): Uint32Array {
    check.options(options, ["out"]);
    const out = check.output(options.out, this.#rows, this.#cols);
    this.#flow.distances(out);
    return out;
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}
