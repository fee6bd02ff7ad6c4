// Right answers where two options meet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type Cell, Grid, init, read, UNREACHED } from "gridwave";

await init();

/** The step from each cell to the one that lies `rows` and `cols` further on. */
function steps(from: Cell[], rows: number, cols: number): Cell[][] {
  return from.map(([row, col]) => [
    [row, col],
    [row + rows, col + cols],
  ]);
}

test("distances turn into cells, and back", () => {
  const grid = Grid.parse("..#.", { octile: true });
  assert.deepEqual([...grid.toCells(grid.distances([0, 0]))], [0, 1, Infinity, Infinity]);
  assert.deepEqual([grid.toCells(1970), grid.toCells(UNREACHED)], [2, Infinity]);
  assert.deepEqual([grid.fromCells(12), grid.fromCells(grid.toCells(1393))], [11820, 1393]);
  const safety = grid.safety([0, 0], {
    exits: [
      [0, 1],
      [0, 3],
    ],
  });
  assert.deepEqual([...grid.toCells(safety)], [-1, 984 / 985, -1, Infinity]);
  for (const cells of [-1, NaN, 1e10, "1" as never]) assert.throws(() => grid.fromCells(cells));
  for (const bad of [0.5, [-2], "1"]) assert.throws(() => grid.toCells(bad as never), /must be/);
});

test("a limit below one step is refused", () => {
  const grid = Grid.parse("...", { octile: true });
  assert.throws(() => grid.fill([0, 0], { max: 12 }), /unit/);
  assert.throws(() => grid.flow([0, 0], { max: 984 }), /unit/);
  assert.deepEqual([...grid.fill([0, 0], { max: 0 })], [1, 0, 0]);
  assert.deepEqual([...grid.fill([0, 0], { max: grid.fromCells(1) })], [1, 1, 0]);
});

test("the fire has any pace", () => {
  // The walker is at the exit after 2 ticks, and the fire after 5 steps.
  const { grid, sources, goals, hazards } = read("*..@.E");
  const out = (fireEvery: number) => grid.escape(sources, hazards, { exits: goals, fireEvery });
  assert.deepEqual([out(0.4), out(0.41)?.ticks], [null, 2]);
  for (const pace of [0, -1, NaN]) assert.throws(() => out(pace), { name: "Error" });
});

test("no diagonal climbs a ledge", () => {
  const foot: Cell[] = [
    [1, 0],
    [1, 1],
  ];
  for (const moves of ["8", "8-no-squeeze", "8-no-cut"] as const) {
    const grid = Grid.parse("..\n..", { moves }).withoutSteps(steps(foot, -1, 0));
    assert.equal(grid.path([1, 0], [0, 1]), null);
    assert.equal(grid.path([0, 0], [1, 1])?.length, 2);
  }
});

test("a clearance is kept from thin walls", () => {
  const posts: Cell[] = [
    [0, 2],
    [2, 2],
  ];
  const room = Grid.parse("......\n".repeat(3)).withThinWalls(steps(posts, 0, 1));
  assert.equal(room.withClearance(0.5).path([1, 0], [1, 5])?.length, 6);
  assert.equal(room.withClearance(1).path([1, 0], [1, 5]), null);
});

test("the fire keeps no clearance", () => {
  const grid = Grid.parse("...#........\n............\n...#........").withClearance(1);
  assert.equal(grid.escape([1, 11], [1, 0], { exits: [1, 5] }), null);
  assert.equal(grid.escape([1, 9], [1, 0], { exits: [1, 5] })?.ticks, 4);
});

test("a wide unit pays for all of its ground, and follows edits of the map", () => {
  const costs = [1, 1, 1, 1, 9, 9, 9, 9];
  const tank = new Grid(costs, 2, 4, { costs }).withAgent(2);
  assert.equal(tank.distances([0, 0])[2], 18);
  tank.setOpen([1, 3], false);
  assert.equal(tank.path([0, 0], [0, 1])?.length, 2);
  assert.equal(tank.isOpen([0, 2]), false);
  tank.setOpen([1, 3], true);
  tank.setCost([1, 3], 20);
  assert.equal(tank.distances([0, 0])[2], 29);
  assert.equal(tank.path([0, 0], [0, 2], { blocked: [1, 3] }), null);
});
