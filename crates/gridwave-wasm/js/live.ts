import * as check from "./check.js";
import type * as native from "./native.js";
import { explained, formOf, like } from "./points.js";
import type { AnyCell, Cell, Cells, Like } from "./types.js";

/**
 * Distances from some sources, which are repaired after each edit. It has its own copy of the grid.
 * One that is made from a mover also follows the tile map. An edit that fails changes nothing.
 */
export class LiveMap<C = Cell> {
  /** @internal */
  held: native.LiveMap | undefined;
  readonly #rows: number;
  readonly #cols: number;
  readonly #parts: number;
  /** A cell in the form in which the sources were given. */
  readonly #form: AnyCell;

  #ending = "has been freed";

  /** @internal */
  constructor(live: native.LiveMap, grid: native.Grid, sources: Cells) {
    this.held = live;
    this.#rows = grid.rows();
    this.#cols = grid.cols();
    this.#parts = grid.parts();
    this.#form = formOf(sources);
  }

  #run<T>(given: unknown, call: (live: native.LiveMap) => T): T {
    const live = this.held;
    if (!live) throw new Error(`this live map ${this.#ending}`);
    return explained(given, () => call(live));
  }

  /**
   * Follows an edit of the tiles, or ends if it cannot. To refuse that edit would let a map that
   * nobody uses any more stand in its way, until the garbage collector came.
   * @internal
   */
  follow(edit: (live: native.LiveMap) => void): void {
    try {
      if (this.held) this.#run(this.#form, edit);
    } catch (error) {
      this.free();
      this.#ending = `could not follow setTile, so make a new one: ${(error as Error).message}`;
    }
  }

  /** A cell's distance from the nearest source, or `UNREACHED`. */
  distance(cell: AnyCell): number {
    return this.#run(cell, (live) => live.distance(...check.cell("cell", cell)));
  }

  /** Every cell's distance, row by row. */
  distances(options: { out?: Uint32Array } = {}): Uint32Array {
    check.options(options, ["out"]);
    const out = check.output(Uint32Array, options.out, this.#rows, this.#cols);
    this.#run(undefined, (live) => live.distances(out));
    return out;
  }

  /** A shortest path from a source to `cell`, or `null` if there is none. */
  path<T extends AnyCell>(cell: T): Like<T>[] | null {
    const path = this.#run(cell, (live) => live.path(...check.cell("cell", cell)));
    return path ? like<T>(cell, check.unpack(path)) : null;
  }

  /** The cells whose distances the last edit changed. */
  changed(): C[] {
    return like(this.#form, check.unpack(this.#run(undefined, (live) => live.changed()))) as C[];
  }

  /** Whether a wall on `cell` would cut off one of `targets` that can be reached now. */
  wouldCutOff(cell: AnyCell, targets: Cells): boolean {
    const packed = check.cells("targets", targets);
    return this.#run(cell, (live) => live.would_cut_off(...check.cell("cell", cell), packed));
  }

  /** Opens or closes cells. A source cannot be closed. */
  setOpen(cells: Cells, open: boolean): void {
    this.#run(cells, (live) =>
      live.set_open(check.cells("cells", cells), check.flag("open", open)),
    );
  }

  /** Changes the cost of entering cells. */
  setCost(cells: Cells, cost: number): void {
    const whole = check.inParts("cost", cost, this.#parts);
    this.#run(cells, (live) => live.set_cost(check.cells("cells", cells), whole));
  }

  /** Adds or removes sources. */
  setSource(cells: Cells, isSource: boolean): void {
    const flag = check.flag("isSource", isSource);
    this.#run(cells, (live) => live.set_source(check.cells("cells", cells), flag));
  }

  /** Puts up or takes down the thin wall between two neighbours. */
  setThinWall(a: AnyCell, b: AnyCell, isWall: boolean): void {
    const flag = check.flag("isWall", isWall);
    this.#run(a, (live) => live.set_thin_wall(check.pairs("cells", [[a, b]]), flag));
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free(): void {
    this.held?.free();
    this.held = undefined;
  }
}
