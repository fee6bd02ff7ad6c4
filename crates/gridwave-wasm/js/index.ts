/** Fast breadth-first search on grids. Call {@link init} once, then make a {@link Grid}. */

export { Fleet } from "./fleet.js";
export { Flow } from "./flow.js";
export { Grid } from "./grid.js";
export { init } from "./init.js";
export { generate, read } from "./maps.js";
export type * from "./types.js";

/** The distance of a cell that cannot be reached. */
export const UNREACHED = 0xffff_ffff;
