import { type Cell, UNREACHED } from "gridwave";
import { type Colour, NONE } from "../palette.js";

/** A job's result, as it looks at each tick. */
export interface Answer {
  headline: string;
  /** What the picture means. */
  meaning: string;
  /** Each label, with its CSS background. */
  legend: [label: string, background: string][];
  lastTick: number;
  /** The tick that shows the most, if that is not the last. */
  restingTick?: number;
  /** An open cell's colour, or `NONE`. Cells are not drawn again while this is the same function. */
  colour(index: number, tick: number): Colour;
  /** The number on a coloured cell. */
  label(index: number, tick: number): string;
  /** The part of the route that shows. */
  route(tick: number): Cell[];
  /** Where the walker stands, if it is under way. */
  walker?(tick: number): Cell | undefined;
  /** Where the units of a fleet stand, and where they are going. */
  units?(tick: number): { cell: Cell; goal: Cell }[];
}

/** The bare map, when there is nothing to show on it. */
export function noAnswer(headline: string, meaning: string): Answer {
  return {
    headline,
    meaning,
    legend: [],
    lastTick: 0,
    colour: () => NONE,
    label: () => "",
    route: () => [],
  };
}

/** The largest value that is not `UNREACHED` or infinite. */
export function largest(values: Uint32Array | Float64Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > most && values[i] < UNREACHED) most = values[i];
  }
  return most;
}
