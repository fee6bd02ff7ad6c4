// Runs out of the module's memory, which is made small for the purpose.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { type Cell, Grid, generate, init, read, TileMap } from "gridwave";

const PAGES = 512;
setFlagsFromString(`--wasm-max-mem-pages=${PAGES}`);
await init();

const SIDE = 1000;
const open = new Uint8Array(SIDE * SIDE).map((_, i) => +(i % 7 !== 3 || i < SIDE));
const text = `${".".repeat(SIDE)}\n`.repeat(SIDE);
const many = Array.from({ length: 50 * SIDE }, (_, i): Cell => [0, i % SIDE]);
const pairs = many.map(([, col]): Cell[] => [
  [1, col],
  [2, col],
]);
const pixels = { width: SIDE, height: SIDE, data: new Uint8Array(4 * SIDE * SIDE) };
const grid = new Grid(open, SIDE, SIDE, { octile: true });
const saved = grid.toJSON();
const ids = Array.from({ length: SIDE }, () => new Uint8Array(SIDE));

const CALLS: (() => unknown)[] = [
  () => new Grid(open, SIDE, SIDE),
  () => new Grid(open, SIDE, SIDE, { costs: open }),
  () => Grid.parse(text),
  () => read(pixels).grid,
  () => generate("caves", SIDE, SIDE),
  () => generate("maze", SIDE, SIDE),
  () => grid.withClearance(1),
  () => grid.withAgent(2),
  () => grid.withThinWalls(pairs),
  () => grid.withoutSteps(pairs),
  () => grid.setOpen(many, true),
  () => grid.toArray(),
  () => grid.clone(),
  () => grid.toJSON(),
  () => Grid.fromJSON(saved),
  () => new TileMap(ids),
  () => Grid.fromRows(ids, { costs: { 0: 0.5 }, size: 2 }),
  () => grid.live([0, 0]),
  () => grid.fieldOfView([0, 0]),
  () => grid.distances(many, { blocked: many }),
  () => grid.path([0, 0], many),
  () => grid.fill([0, 0]),
  () => grid.nearest(many),
  () => grid.flow([0, 0]),
  () => grid.regions(),
  () => grid.escape(many, many, { exits: many }),
  () => grid.safety([0, 0]),
];

/** What the call gives, or `undefined` if it says that there is no room. A trap fails the test. */
function attempt<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    assert.match(String(error), /^Error: .*memory/, String(call));
    return undefined;
  }
}

test("running out of memory throws an Error, and does no harm", () => {
  const ballast: Grid[] = [];
  const costs = new Uint32Array(100 * 100).fill(2);
  const small = () => new Grid(costs, 100, 100, { costs });
  for (let made = attempt(small); made; made = attempt(small)) ballast.push(made);
  assert.ok(ballast.length < 2 * PAGES, "the memory is limited");

  while (ballast.length > 0) {
    for (const call of CALLS) (attempt(call) as Partial<Grid> | undefined)?.free?.();
    for (const freed of ballast.splice(-60)) freed.free();
  }
  grid.setOpen([0, 1], false);
  assert.deepEqual(grid.path([0, 0], [1, 0]), [
    [0, 0],
    [1, 0],
  ]);
});
