import { messageOf } from "../dom.js";
import { isWall, type Settings, shows, type World } from "../world.js";
import { type Answer, noAnswer } from "./answer.js";
import { distances } from "./distances.js";
import { escapeFire } from "./escape.js";
import { fleet } from "./fleet.js";
import { regions } from "./regions.js";

const JOBS = { regions, distances, escape: escapeFire, fleet };

export function solve(world: World, settings: Settings): Answer {
  if (shows(settings.job, "start") && world.starts.every((cell) => isWall(world, cell))) {
    return noAnswer(
      world.starts.length > 0 ? "The start is under a wall" : "The map has no start",
      "Choose the Start tool, and put it on the floor.",
    );
  }
  try {
    return JOBS[settings.job](world, settings);
  } catch (error) {
    return noAnswer("There is no answer", messageOf(error));
  }
}
