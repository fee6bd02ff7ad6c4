import type { Cell, Grid } from "gridwave";
import { counted } from "../dom.js";
import { memo } from "../memo.js";
import { cellAt, gridOf, type Settings, type World } from "../world.js";
import { type Answer, noAnswer } from "./answer.js";

const MOST_UNITS = 200;
const CELLS_A_UNIT = 12;
/** Each unit costs a search of the map, so a large map gets fewer. */
const MOST_CELLS_SEARCHED = 2 ** 24;
/** A jam may last for ever, so the run ends after this many ticks with no new arrival. */
const PATIENCE = 300;
/** The whole run is worked out at once, so it also ends after this many milliseconds. */
const LONGEST = 500;

/** Units that go each to its own goal, and never collide. */
export function fleet(world: World, settings: Settings): Answer {
  const grid = gridOf(world, settings.moves === "octile" ? "8-no-cut" : settings.moves);
  const { goals, ticks, arrived } = run(grid);
  const lastTick = ticks.length - 1;
  const all = counted(goals.length, "unit");
  return {
    ...noAnswer(
      arrived === goals.length
        ? `${all} at their goals in ${counted(lastTick, "tick")}`
        : `${arrived} of ${all} at their goals after ${counted(lastTick, "tick")}`,
      "Each disc is a unit, and the square of its colour is its goal. In a tick a unit steps or " +
        "waits. No two share a cell or pass through each other, so they make way at doors.",
    ),
    lastTick,
    restingTick: 0,
    units: (tick) => ticks[tick].map((cell, unit) => ({ cell, goal: goals[unit] })),
  };
}

const run = memo((grid: Grid) => {
  const { starts, goals } = errands(grid);
  const moving = grid.fleet(starts, goals);
  const countArrived = (cells: Cell[]) =>
    cells.filter(([row, col], unit) => row === goals[unit][0] && col === goals[unit][1]).length;
  const ticks = [starts];
  let arrived = countArrived(starts);
  let most = arrived;
  // Nothing is a jam before the longest errand can be over.
  const lengths = starts.map((start, unit) => grid.path(start, goals[unit])?.length ?? 0);
  let end = Math.max(0, ...lengths) + PATIENCE;
  const deadline = performance.now() + LONGEST;
  while (arrived < goals.length && ticks.length < end && performance.now() < deadline) {
    ticks.push(moving.step());
    arrived = countArrived(ticks[ticks.length - 1]);
    if (arrived > most) end = Math.max(end, ticks.length + PATIENCE);
    most = Math.max(most, arrived);
  }
  moving.free();
  return { goals, ticks, arrived };
});

/** Scattered starts and goals, in pairs that share a region. An edit leaves most where they were. */
function errands(grid: Grid): { starts: Cell[]; goals: Cell[] } {
  const { labels, areas } = grid.regions();
  const room = areas.reduce((sum, area) => sum + area, 0) / CELLS_A_UNIT;
  const wanted = Math.min(Math.ceil(room), MOST_UNITS, MOST_CELLS_SEARCHED / labels.length);
  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  let seed = 1;
  const anywhere = () => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % labels.length;
  };
  for (let tries = 0; tries < 1000 * MOST_UNITS && pairs.size < wanted; tries++) {
    const [start, goal] = [anywhere(), anywhere()];
    if (labels[start] === 0 || labels[start] !== labels[goal]) continue;
    if (pairs.has(start) || taken.has(goal)) continue;
    pairs.set(start, goal);
    taken.add(goal);
  }
  const cells = (indices: Iterable<number>) => Array.from(indices, (index) => cellAt(grid, index));
  return { starts: cells(pairs.keys()), goals: cells(pairs.values()) };
}
