import * as check from "./check.js";
import type * as native from "./native.js";
import { explained, formOf, like } from "./points.js";
import type { AnyCell, Cell, Cells, Plan, PlanOptions } from "./types.js";

/**
 * Units that move a tick at a time, each towards its own goal. No two share a cell, swap cells or
 * cross on two diagonals. The fleet has its own copy of the grid.
 */
export class Fleet<C = Cell> {
  #native: native.Fleet | undefined;
  /** A cell in the form of the first unit's start, once there has been one. */
  #form: AnyCell | undefined;

  /** @internal */
  constructor(fleet: native.Fleet, starts: AnyCell[]) {
    this.#native = fleet;
    this.#form = starts.length > 0 ? formOf(starts) : undefined;
  }

  #unpack(cells: native.Packed): C[] {
    return like(this.#form, check.unpack(cells)) as C[];
  }

  get #fleet(): native.Fleet {
    if (!this.#native) throw new Error("this fleet has been freed");
    return this.#native;
  }

  /** The number of units. */
  get size(): number {
    return this.#fleet.size();
  }

  /** A new list of every unit's cell. */
  get cells(): C[] {
    return this.#unpack(this.#fleet.cells());
  }

  /** A new list of every unit's goal. */
  get goals(): C[] {
    return this.#unpack(this.#fleet.goals());
  }

  /** Runs one tick, and gives every unit's cell. */
  step(): C[] {
    return this.#unpack(this.#fleet.step());
  }

  /** Sends a unit to another goal, which it may share with others. */
  setGoal(unit: number, goal: AnyCell): void {
    explained(goal, () =>
      this.#fleet.set_goal(check.whole("unit", unit), ...check.cell("goal", goal)),
    );
  }

  /** Adds a unit after the others, and gives its number. */
  add(start: AnyCell, goal: AnyCell): number {
    const ends = [...check.cell("start", start), ...check.cell("goal", goal)] as const;
    const unit = explained(start, () => this.#fleet.add(...ends));
    this.#form ??= formOf(start);
    return unit;
  }

  /** Removes a unit. As in an array, the number of each later unit falls by one. */
  remove(unit: number): void {
    this.#fleet.remove(check.whole("unit", unit));
  }

  /** Opens or shuts cells. A unit that is cut off from its goal waits until there is a way. */
  setOpen(cells: Cells, open: boolean): void {
    explained(cells, () =>
      this.#fleet.set_open(check.cells("cells", cells), check.flag("open", open)),
    );
  }

  /** Gives its memory back now. Otherwise that happens some time after its last use. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}

/** @internal */
export function plan(
  grid: native.Grid,
  starts: Cells,
  goals: Cells,
  options: PlanOptions,
): Plan<unknown> | null {
  check.options(options, ["seconds", "improve", "seed"]);
  const { seconds = 10, improve = false, seed = 0 } = options;
  if (!(check.number("seconds", seconds) >= 0)) {
    throw new Error(`seconds must be 0 or more, not ${seconds}`);
  }
  const packed = check.cells("starts", starts);
  const numbers = grid.plan(
    packed,
    check.cells("goals", goals),
    seconds,
    check.flag("improve", improve),
    check.whole("seed", seed),
  );
  if (!numbers) return null;
  const [ticks, sumOfCosts, lowerBound] = numbers.subarray(-3);
  const cells = Array.from({ length: ticks + 1 }, (_, tick) =>
    like(starts, check.unpack(numbers.subarray(tick * packed.length, (tick + 1) * packed.length))),
  );
  return { ticks, sumOfCosts, lowerBound, cells };
}
