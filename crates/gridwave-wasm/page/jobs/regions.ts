import type { Cell } from "gridwave";
import { counted } from "../dom.js";
import { KINDS, NONE } from "../palette.js";
import { cellAt, gridOf, type Settings, type World } from "../world.js";
import { type Answer, largest } from "./answer.js";

/** What is connected. Each region floods from its first cell. */
export function regions(world: World, settings: Settings): Answer {
  const grid = gridOf(world, settings.moves === "octile" ? "8-no-cut" : settings.moves);
  const { count, labels, areas } = grid.regions();
  const firstCells: Cell[] = [];
  for (let i = 0; firstCells.length < count; i++) {
    if (labels[i] > firstCells.length) firstCells.push(cellAt(world, i));
  }
  const ticks = grid.distances(firstCells);

  return {
    headline: `${counted(count, "region")}, the largest of ${counted(largest(areas), "cell")}`,
    meaning:
      "You can walk between any two cells of a region, and never from one region to another. " +
      "Each is flooded from its first cell, and has its own number.",
    legend: [],
    lastTick: largest(ticks),
    colour: (index, tick) => (ticks[index] <= tick ? KINDS[labels[index] % KINDS.length] : NONE),
    label: (index) => String(labels[index]),
    route: () => [],
  };
}
