import type { Cell, Grid } from "gridwave";
import { counted } from "../dom.js";
import { memo } from "../memo.js";
import { css, DISTANCE, gradient, INK, NONE, shade } from "../palette.js";
import { gridOf, indexOf, type Settings, SLOW_COST, type World } from "../world.js";
import { type Answer, largest } from "./answer.js";

/** It does not depend on the goal, so it is kept while that is dragged. */
const waveFrom = memo((grid: Grid, starts: readonly Cell[]) => {
  const sources = starts.filter((cell) => grid.isOpen(cell));
  const map = grid.distances(sources);
  const most = largest(map);
  const { unit } = grid;
  const colour = (index: number, tick: number) =>
    map[index] <= tick * unit ? shade(DISTANCE, map[index], most) : NONE;
  return { sources, map, most, colour };
});

/** How far each cell is from the start, and a shortest path to the goal. */
export function distances(world: World, settings: Settings): Answer {
  const grid = gridOf(world, settings.moves);
  const { sources, map, most, colour } = waveFrom(grid, world.starts);
  const path = grid.path(
    sources,
    world.goals.filter((cell) => grid.isOpen(cell)),
  );
  const length = path ? map[indexOf(world, path[path.length - 1])] : Infinity;
  const route =
    path && settings.smooth && settings.moves !== "hex" ? grid.smooth(path) : (path ?? []);
  const inCells = (distance: number) => String(Math.round(10 * grid.toCells(distance)) / 10);

  let headline = "The goal cannot be reached";
  if (world.goals.length === 0) headline = `The farthest cell is ${inCells(most)} away`;
  if (path)
    headline = `The goal is ${inCells(length)} away, in ${counted(path.length - 1, "step")}`;

  return {
    headline,
    meaning:
      "A wave spreads from the start, and a cell's number is its distance. The path follows the " +
      `numbers back down from the goal. A step onto slow ground counts ${SLOW_COST} times.`,
    legend: [
      [`Distance, from 0 to ${inCells(most)}`, gradient(DISTANCE)],
      ["Shortest path", css(INK.path)],
      ["Not reached", css(INK.floor)],
    ],
    lastTick: Math.ceil(grid.toCells(most)),
    colour,
    label: (index) => inCells(map[index]),
    route: (tick) => (grid.toCells(length) <= tick ? route : []),
  };
}
