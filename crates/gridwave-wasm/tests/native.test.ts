// The package against the native library, on the random grids of `examples/answers.rs`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { type Cell, Grid, type GridOptions, init, UNREACHED } from "gridwave";

interface Case {
  seed: number;
  grid: { open: number[]; rows: number; cols: number; options: GridOptions; thinWalls: Cell[][] };
  sources: Cell[];
  goal: Cell;
  fire: Cell;
  fireEvery: number;
  max: number;
  answers: Record<string, unknown>;
}

const QUESTIONS: Record<string, (grid: Grid, given: Case) => unknown> = {
  distances: (grid, { sources }) => [...grid.distances(sources)],
  limited: (grid, { sources, max }) => [...grid.distances(sources, { max })],
  path: (grid, { sources, goal }) => grid.path(sources, goal),
  cost: (grid, { sources, goal }) => grid.pathCost(grid.path(sources, goal) ?? [sources[0]]),
  smooth: (grid, { sources, goal }) => grid.smooth(grid.path(sources, goal) ?? [sources[0]]),
  sight: (grid, { sources, goal }) => grid.lineOfSight(sources[0], goal),
  fill: (grid, { sources }) => [...grid.fill(sources)],
  nearest: (grid, { sources }) => [...grid.nearest(sources).sources],
  walk: (grid, { sources, goal }) => grid.flow(sources).walk(goal),
  flee: (grid, { sources, goal }) => grid.flee(sources).walk(goal),
  regions(grid) {
    const { labels, areas } = grid.regions();
    return [[...labels], [...areas]];
  },
  escape: (grid, { sources, fire, goal, fireEvery }) =>
    grid.escape(sources, fire, { exits: goal, fireEvery }),
  safety: (grid, { fire, goal, fireEvery }) =>
    Array.from(grid.safety(fire, { exits: goal, fireEvery }), (tick) =>
      tick < 0 ? null : Math.min(tick, UNREACHED),
    ),
};

function outcome(ask: () => unknown): unknown {
  try {
    return ask();
  } catch (error) {
    return { error: (error as Error).message };
  }
}

await init();
const cases: Case[] = JSON.parse(
  readFileSync("answers.json", "utf8").replaceAll("way_out", "wayOut"),
);

test("every native answer is asked for", () => {
  assert.deepEqual(Object.keys(cases[0].answers).sort(), Object.keys(QUESTIONS).sort());
});

for (const [name, ask] of Object.entries(QUESTIONS)) {
  test(`${name} agrees with the native library`, () => {
    for (const given of cases) {
      const { open, rows, cols, options, thinWalls } = given.grid;
      const grid = new Grid(open, rows, cols, options).withThinWalls(thinWalls);
      assert.deepEqual(
        outcome(() => ask(grid, given)),
        given.answers[name],
        `seed ${given.seed}`,
      );
      grid.free();
    }
  });
}
