import type { Cell, Grid } from "gridwave";
import { counted } from "../dom.js";
import { memo } from "../memo.js";
import { css, FIRE, gradient, INK, NONE, SPARE, shade } from "../palette.js";
import { cellsOf, GROUND, gridOf, indexOf, type Settings, type World } from "../world.js";
import { type Answer, largest } from "./answer.js";

/** What does not depend on the goal is kept while that is dragged. */
const spread = memo((grid: Grid, ground: Uint8Array, allStarts: readonly Cell[]) => {
  const starts = allStarts.filter((cell) => grid.isOpen(cell));
  const fires = cellsOf(ground, grid.cols, GROUND.fire, GROUND.fire | GROUND.slow);
  const fire = grid.hazardTicks(fires);
  const walker = grid.walkerTicks(starts, fires);
  const burnt = largest(fire);
  const colour = (index: number, tick: number) => {
    if (fire[index] <= tick) return shade(FIRE, fire[index], burnt);
    return walker[index] <= tick ? INK.reached : NONE;
  };
  return { starts, fires, fire, walker, burnt, colour, end: Math.max(burnt, largest(walker)) };
});

/** The walker's race against the fire, or how long one may stay on each cell. */
export function escapeFire(world: World, settings: Settings): Answer {
  // Here a diagonal takes one tick, as any other step does.
  const grid = gridOf(world, settings.moves === "octile" ? "8-no-cut" : settings.moves);
  const { starts, fires, fire, walker, burnt, colour, end } = spread(
    grid,
    world.ground,
    world.starts,
  );
  const exits = world.goals.filter((cell) => grid.isOpen(cell));
  const options = { exits: world.goals.length > 0 ? exits : undefined };
  const found = grid.escape(starts, fires, options);

  const route = (tick: number): Cell[] =>
    found?.path.filter((cell) => walker[indexOf(world, cell)] <= tick) ?? [];
  const wayOut = options.exits ? "the goal" : "the edge";
  const race = {
    headline: found ? `Out in ${counted(found.ticks, "tick")}` : "There is no way out",
    route,
    walker: (tick: number) => route(tick).at(-1),
  };

  if (settings.safety) {
    const safety = grid.safety(fires, options);
    const most = largest(safety);
    return {
      ...race,
      meaning:
        `A cell's number is the last tick at which you can leave it and still reach ${wayOut}. ` +
        "It turns red once that tick has passed.",
      legend: [
        [`Last safe tick, from 0 to ${most}`, gradient(SPARE)],
        ["Always safe", css(INK.safe)],
        ["Too late", css(INK.doomed)],
      ],
      lastTick: Math.max(most, found?.ticks ?? 0),
      restingTick: 0,
      colour(index, tick) {
        if (safety[index] < tick) return INK.doomed;
        return safety[index] === Infinity ? INK.safe : shade(SPARE, safety[index], most);
      },
      label: (index, tick) =>
        safety[index] < tick ? "" : String(safety[index]).replace("Infinity", "∞"),
    };
  }

  const onRoute = new Set(found?.path.map((cell) => indexOf(world, cell)));
  return {
    ...race,
    meaning:
      fires.length === 0
        ? `There is no fire yet. Choose the Fire tool, and light one to race it to ${wayOut}.`
        : `The fire spreads one step a tick, and the walker must be first on every cell up to ${wayOut}. ` +
          "On the route and on blue, a number is the walker's tick. Elsewhere it is the fire's.",
    legend: [
      [`Fire, from tick 0 to ${burnt}`, gradient(FIRE)],
      ["Where the walker could be", css(INK.reached)],
      ["Quickest way out", css(INK.path)],
    ],
    lastTick: found?.ticks ?? end,
    colour,
    label: (index, tick) =>
      String(fire[index] <= tick && !onRoute.has(index) ? fire[index] : walker[index]),
  };
}
