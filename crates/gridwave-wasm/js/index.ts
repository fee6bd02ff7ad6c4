/** Fast breadth-first search on grids. Call {@link init} once, then make a {@link Grid}. */

export { Fleet } from "./fleet.js";
export { Flow } from "./flow.js";
export { Grid, UNREACHED } from "./grid.js";
export { init, initExtras, initMaps } from "./init.js";
export { LiveMap } from "./live.js";
export { generate, read } from "./maps.js";
export { TileMap } from "./tiles.js";
export type * from "./types.js";
