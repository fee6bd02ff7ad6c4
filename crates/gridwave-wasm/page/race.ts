// Times one distance map of the present world, by gridwave and by a tuned queue.

import { Grid } from "gridwave";
import type { App } from "./app.js";
import { element, make } from "./dom.js";
import { Queue } from "./queue.js";
import { bestTime, duration } from "./timing.js";
import { indexOf, isWall, openCells } from "./world.js";

/** The queue's nearest moves to each of the page's. */
const MOVES = {
  4: "4",
  8: "8",
  "8-no-cut": "8-no-cut",
  octile: "8-no-cut",
  hex: "4",
  knight: "4",
} as const;
const ROUNDS = 3;
const TURN = 60;

const panel = element("times", HTMLElement);
const invitation = [...panel.children];

export async function race(app: App): Promise<void> {
  const { settings } = app;
  const world = app.history.now;
  const start = world.starts.find((cell) => !isWall(world, cell));
  if (!start) throw new Error("the map has no start on open ground");
  // The result holds for this map alone, even if that changes while the race is on.
  const result = make("div", "Racing…");
  panel.replaceChildren(result);
  app.onNextChange(() => panel.replaceChildren(...invitation));
  const moves = MOVES[settings.moves];
  const open = openCells(world.ground);
  const grid = new Grid(open, world.rows, world.cols, { moves });
  const queue = new Queue(open, world.rows, world.cols);
  const out = new Uint32Array(open.length);
  const source = indexOf(world, start);

  const contenders = [() => grid.distances(start, { out }), ...queue.forms(moves)];
  const times = contenders.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, run] of contenders.entries()) {
      // The page stays alive between turns, and the engine has time to optimise the code.
      await new Promise((resume) => setTimeout(resume));
      times[i] = Math.min(
        times[i],
        bestTime(() => run(source), TURN),
      );
    }
  }
  grid.free();
  if (!queue.agreesWith(out)) throw new Error("the two distance maps differ");

  const ours = times[0];
  const theirs = Math.min(...times.slice(1));
  const bar = (name: string, time: number) => {
    const progress = Object.assign(make("progress"), { value: time / Math.max(ours, theirs) });
    return make("label", name, make("b", duration(time)), progress);
  };
  const [winner, ratio] =
    ours < theirs ? ["gridwave", theirs / ours] : ["The queue", ours / theirs];
  const verdict = make(
    "p",
    `${winner} is ${ratio.toFixed(1)} times as fast for one distance map of ${world.rows}×${world.cols}, ` +
      `with ${moves === "4" ? 4 : 8} moves that each cost 1.`,
    ours < theirs ? "" : " gridwave gains most on large, open maps.",
  );
  verdict.className = "hint";
  result.replaceChildren(bar("gridwave", ours), bar("JavaScript queue", theirs), verdict);
}
