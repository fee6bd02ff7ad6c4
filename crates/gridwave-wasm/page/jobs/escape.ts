import type { Cell } from "gridwave";
import { counted } from "../dom.js";
import { css, FIRE, gradient, INK, NONE, SPARE, shade } from "../palette.js";
import { cellsOf, GROUND, gridOf, indexOf, type Settings, type World } from "../world.js";
import { type Answer, largest } from "./answer.js";

/** The walker's race against the fire, or how long one may stay on each cell. */
export function escapeFire(world: World, settings: Settings): Answer {
  // Here a diagonal takes one tick, as any other step does.
  const grid = gridOf(world, settings.moves === "octile" ? "8-no-cut" : settings.moves);
  const fires = cellsOf(world, GROUND.fire);
  const options = { exits: world.goals.length > 0 ? world.goals : undefined };
  const found = grid.escape(world.starts, fires, options);
  const walker = grid.walkerTicks(world.starts, fires, options);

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

  const fire = grid.hazardTicks(fires, options);
  const lastTick = found?.ticks ?? Math.max(largest(fire), largest(walker));
  return {
    ...race,
    meaning:
      `The fire spreads one step a tick, and the walker must be first on every cell up to ${wayOut}. ` +
      "A number is the tick at which the fire arrives or, on blue, the walker could.",
    legend: [
      [`Fire, from tick 0 to ${lastTick}`, gradient(FIRE)],
      ["Where the walker could be", css(INK.reached)],
      ["Quickest way out", css(INK.path)],
    ],
    lastTick,
    colour(index, tick) {
      if (fire[index] <= tick) return shade(FIRE, fire[index], lastTick);
      return walker[index] <= tick ? INK.reached : NONE;
    },
    label: (index, tick) => String(fire[index] <= tick ? fire[index] : walker[index]),
  };
}
