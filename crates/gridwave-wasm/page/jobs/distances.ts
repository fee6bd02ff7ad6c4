import { counted } from "../dom.js";
import { css, DISTANCE, gradient, INK, NONE, shade } from "../palette.js";
import { gridOf, indexOf, type Settings, SLOW_COST, type World } from "../world.js";
import { type Answer, largest } from "./answer.js";

/** How far each cell is from the start, and a shortest path to the goal. */
export function distances(world: World, settings: Settings): Answer {
  const grid = gridOf(world, settings.moves);
  const map = grid.distances(world.starts);
  const most = largest(map);
  const cells = grid.toCells(map);
  const path = grid.path(world.starts, world.goals);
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
    colour: (index, tick) => (cells[index] <= tick ? shade(DISTANCE, map[index], most) : NONE),
    label: (index) => inCells(map[index]),
    route: (tick) => (grid.toCells(length) <= tick ? route : []),
  };
}
