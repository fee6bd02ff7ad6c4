import { messageOf } from "../dom.js";
import type { Settings, World } from "../world.js";
import { type Answer, noAnswer } from "./answer.js";
import { distances } from "./distances.js";
import { escapeFire } from "./escape.js";
import { regions } from "./regions.js";

const JOBS = { regions, distances, escape: escapeFire };

export function solve(world: World, settings: Settings): Answer {
  if (settings.job !== "regions" && world.starts.length === 0) {
    return noAnswer("The map has no start", "Choose the Start tool, and put it on the floor.");
  }
  try {
    return JOBS[settings.job](world, settings);
  } catch (error) {
    return noAnswer("There is no answer", messageOf(error));
  }
}
