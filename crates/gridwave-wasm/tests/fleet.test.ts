import assert from "node:assert/strict";
import { test } from "node:test";
import { type Cell, Grid, generate, init, type Point } from "gridwave";

await init();
const corridor = Grid.parse(".....\n#.###");
const left: Cell = [0, 0];
const right: Cell = [0, 4];

test("a plan is the one that the native library makes for its seed", () => {
  const starts = Array.from({ length: 60 }, (_, i): Cell => [Math.floor(i / 10), i % 10]);
  const goals = starts.map(([row, col]): Cell => [9 - row, 9 - col]);
  const grid = generate("random", 10, 10, { walls: 0 });
  const plan = grid.plan(starts, goals, { seed: 1 });
  assert.ok(plan);
  assert.deepEqual([plan.ticks, plan.sumOfCosts], [37, 1935]);
  assert.deepEqual([plan.cells[0], plan.cells[plan.ticks]], [starts, goals]);
  const better = grid.plan(starts, goals, { seed: 1, improve: true, seconds: 1 });
  assert.ok(better && better.lowerBound < better.sumOfCosts && better.sumOfCosts < plan.sumOfCosts);
});

test("there may be no plan, or no time to tell", () => {
  assert.equal(Grid.parse(".....").plan([left, right], [right, left]), null);
  const long = Grid.parse(".".repeat(5000));
  assert.throws(() => long.plan([left, right], [right, left], { seconds: 0 }), /time ran out/);
});

test("a fleet follows its edits", () => {
  const fleet = corridor.fleet([left, right], [left, right]);
  assert.equal(fleet.add([1, 1], [1, 1]), 2);
  fleet.remove(1);
  fleet.setGoal(0, right);
  fleet.setOpen([0, 3], false);
  assert.deepEqual(fleet.step()[0], left);
  fleet.setOpen([0, 3], true);
  assert.deepEqual(fleet.step()[0], [0, 1]);
  assert.deepEqual([fleet.size, fleet.cells[1], fleet.goals[0]], [2, [1, 1], right]);
});

test("bad units and options are named", () => {
  const fleet = corridor.fleet(left, right);
  assert.throws(() => fleet.add(left, left), /unit 0 and unit 1 both start/);
  assert.throws(() => fleet.setGoal(0, [1, 0]), /the goal of unit 0/);
  assert.throws(() => fleet.remove(1), /no unit 1 among 1/);
  assert.throws(() => fleet.remove(-1), /whole number/);
  assert.throws(() => corridor.plan(left, right, { seconds: NaN }), /seconds/);
  fleet.free();
  assert.throws(() => fleet.step(), /freed/);
});

test("cells and errors keep the form of the starts, however those are given", () => {
  const [here, there] = [
    { x: 0, y: 0 },
    { x: 1, y: 0 },
  ];
  const spawning = corridor.fleet([] as Point[], []);
  spawning.add(here, there);
  assert.deepEqual(spawning.step() satisfies Point[], [there]);
  assert.throws(() => spawning.add({ x: 0, y: 1 }, here), /\{ x: 0, y: 1 \} is a wall/);

  const units = new Map([["scout", here]]);
  assert.deepEqual(corridor.fleet(units.values(), there).cells satisfies Point[], [here]);
  assert.deepEqual(corridor.plan(units.values(), there)?.cells, [[here], [there]]);
  assert.deepEqual(corridor.fleet(left, right).cells satisfies Cell[], [left]);
  assert.deepEqual(
    corridor.flow(right).nextStep(JSON.parse("[0, 0]")) satisfies Cell | null,
    [0, 1],
  );
});
