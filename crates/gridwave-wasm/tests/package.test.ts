import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { Grid, generate, init, read, UNREACHED } from "gridwave";
import { Queue } from "../page/queue.js";

const BEND = "..#.\n.##.\n....";

assert.throws(() => Grid.parse(BEND), /await init\(\)/);
await assert.rejects(init(new Uint8Array(8)));
await Promise.all([init(), init()]);

test("a distance map fills the caller's array", () => {
  const out = new Uint32Array(12);
  assert.equal(Grid.parse(BEND).distances([[0, 0]], { max: 6, out }), out);
  const U = UNREACHED;
  assert.deepEqual([...out], [0, 1, U, U, 1, U, U, 6, 2, 3, 4, 5]);
});

test("a result outlives later calls and the growth of the module's memory", () => {
  const map = Grid.parse("...").distances([0, 0]);
  generate("random", 1500, 1500, { walls: 0 }).distances([0, 0]);
  assert.deepEqual([...map], [0, 1, 2]);
});

test("any array of numbers or booleans makes a grid", () => {
  const forms = [
    [true, false, true],
    Float32Array.of(0.5, NaN, -1),
    Int32Array.of(256, 0, 1),
    [1, Infinity, 1],
  ];
  for (const open of forms) assert.deepEqual([...new Grid(open, 1, 3).toArray()], [1, 0, 1]);
  assert.equal(new Grid([1, 0, 1], 1, 3, { costs: [2, NaN, 3] }).cost([0, 2]), 3);
});

test("cells come alone, or in any collection", () => {
  const grid = Grid.parse("...");
  const forms = [[0, 2], Int16Array.of(0, 2), [[0, 2]], new Set([[0, 2]]), [[0, 2]].values()];
  for (const sources of forms) assert.deepEqual([...grid.distances(sources)], [2, 1, 0]);
  assert.deepEqual([...grid.fill([])], [0, 0, 0]);
  assert.equal(grid.isOpen([-1, 0]), false);
});

test("options reach the library", () => {
  const grid = Grid.parse(BEND);
  assert.equal(grid.path([0, 0], [0, 3], { blocked: [2, 1] }), null);
  assert.deepEqual(Grid.parse("..#.").path([0, 0], [0, 3], { closest: true })?.at(-1), [0, 1]);
  assert.deepEqual([...Grid.parse("...", { moves: [[0, 1]] }).fill([0, 1])], [0, 1, 1]);
  assert.equal(Grid.parse("..\n..", { octile: true }).distances([0, 0])[3], 1393);
  assert.deepEqual([...grid.hazardTicks([2, 0], { fireEvery: 3 }).slice(8)], [0, 3, 6, 9]);
  assert.deepEqual([...grid.regions().boxes], [0, 0, 2, 3]);
  assert.deepEqual(grid.flow([2, 3]).nextStep([0, 3]), [1, 3]);
  assert.deepEqual([...Grid.parse("...\n...").withAgent(2).toArray()], [1, 1, 0, 0, 0, 0]);
});

test("searches follow edits, and a failed edit changes nothing", () => {
  const grid = Grid.parse(BEND);
  assert.equal(grid.distances([0, 0])[3], 7);
  assert.throws(
    () =>
      grid.setOpen(
        [
          [0, 2],
          [9, 9],
        ],
        true,
      ),
    /9,9 is outside the 3x4 grid/,
  );
  assert.equal(grid.distances([0, 0])[3], 7);
  grid.setOpen([0, 2], true);
  assert.equal(grid.distances([0, 0])[3], 3);
  grid.setCost([0, 2], 3);
  assert.equal(grid.distances([0, 0])[3], 5);
});

test("a door closes and opens, and a step can be one way", () => {
  const grid = Grid.parse("..");
  const left = [0, 0];
  const right = [0, 1];
  grid.setThinWall(left, right, true);
  assert.deepEqual(grid.thinWalls(), [[left, right]]);
  assert.equal(grid.path(left, right), null);
  grid.setThinWall(right, left, false);
  const oneWay = grid.withoutSteps([[left, right]]);
  assert.equal(oneWay.path(left, right), null);
  assert.deepEqual(oneWay.path(right, left), [right, left]);
  assert.deepEqual(grid.flow(right).advance([left]), [right]);
});

test("a file's markers are read", () => {
  const { grid, sources, goals, hazards } = read("*.@.E\r\n");
  assert.deepEqual(grid.escape(sources, hazards, { exits: goals }), {
    ticks: 2,
    path: [
      [0, 2],
      [0, 3],
      [0, 4],
    ],
  });
  assert.deepEqual([...grid.safety(hazards, { exits: goals })], [-1, 0, 1, 2, 3]);
  assert.deepEqual([...grid.walkerTicks(sources, hazards).slice(1)], [UNREACHED, 0, 1, 2]);
  assert.deepEqual(
    [...Grid.parse("type octile\nheight 1\nwidth 3\nmap\n.T@\n").toArray()],
    [1, 0, 0],
  );
});

test("a map is read from bytes and from pixels", () => {
  const cells = (...given: Parameters<typeof read>) => [...read(...given).grid.toArray()];
  const little = Buffer.from("\ufeff.#\r\n..", "utf16le");
  for (const bytes of [Buffer.from("\ufeff.#\n.."), little, Buffer.from(little).swap16()]) {
    assert.deepEqual(cells(bytes), [1, 0, 1, 1]);
  }
  assert.deepEqual(cells("..\n.", { pad: true }), [1, 1, 1, 0]);
  assert.deepEqual(cells("0,255,7", { wall: "255" }), [1, 0, 1]);
  const data = Uint8ClampedArray.of(0, 0, 0, 255, 255, 255, 255, 255, 0, 0, 0, 0);
  assert.deepEqual(cells({ width: 3, height: 1, data }), [0, 1, 1]);
  assert.throws(() => read({ width: 4, height: 1, data }), { name: "Error" });
  assert.throws(() => read(Uint8Array.of(1, 0, 0)), /not text/);
  assert.throws(() => read(null as never), /a map must be/);
});

test("bad input throws an Error that says why, and does no harm", () => {
  const grid = Grid.parse(BEND);
  const mistakes: [() => unknown, RegExp][] = [
    [() => new Grid([1, 1], 3, 4), /a 3x4 grid needs 12 values, not 2/],
    [() => new Grid([], 0, 0), /empty/],
    [() => new Grid([1], 65536, 65536), /over the limit/],
    [() => new Grid([1], 1.5, 1), /rows must be a whole number/],
    [() => new Grid([[1]] as never, 1, 1), /open\[0\] must be a number/],
    [() => new Grid("1" as never, 1, 1), /open must be an array/],
    [() => new Grid([1], 1, 1, { costs: [0.5] }), /costs\[0\] must be a whole number/],
    [() => new Grid([1], 1, 1, { costs: [1, 1] }), /needs 1 values, not 2/],
    [() => new Grid([1], 1, 1, { moves: "rook" as never }), /unknown name "rook"/],
    [() => new Grid([1], 1, 1, { moves: 4, octile: true }), /need diagonals/],
    [() => new Grid([1], 1, 1, { move: 8 } as never), /unknown option "move"/],
    [() => new Grid([1, 1, 1], 1, 3, { costs: [1, 4e9, 4e9] }).distances([0, 0]), /overflow/],
    [() => Grid.parse("..\n..."), /line 2/],
    [() => generate("caves", 9, 9, { width: 2 }), /cannot generate/],
    [() => generate("spiral", 2 ** 31, 2 ** 31), /over the limit/],
    [() => grid.distances([0, 2]), /cell 0,2 is a wall/],
    [() => grid.distances([3, 0]), /cell 3,0 is outside the 3x4 grid/],
    [() => grid.distances([-1, 0]), /outside/],
    [() => grid.distances([2 ** 32, 0]), /outside/],
    [() => grid.distances([0.5, 0]), /whole numbers/],
    [() => grid.distances([0, 0, 0]), /\[row, col\]/],
    [() => grid.distances(undefined as never), /\[row, col\]/],
    [() => grid.distances([0, 0], { max: -1 }), /max must be/],
    [() => grid.distances([0, 0], { out: new Uint32Array(13) }), /needs 12 values, not 13/],
    [() => grid.distances([0, 0], { out: new Uint8Array(12) as never }), /Uint32Array/],
    [() => grid.flow([0, 0]).nextStep([7, 7]), /outside/],
  ];
  for (const [mistake, message] of mistakes) {
    // A trap inside the module would be a RuntimeError.
    assert.throws(mistake, { name: "Error", message });
    assert.equal(grid.distances([0, 0])[3], 7);
  }
  // Each error must also give back the stack that its call used.
  Error.stackTraceLimit = 0;
  for (let i = 0; i < 10_000; i++) assert.throws(() => grid.path([0, 0], [0, 2]));
  Error.stackTraceLimit = 10;
  assert.equal(grid.distances([0, 0])[3], 7);
  grid.free();
  grid.free();
  assert.throws(() => grid.distances([0, 0]), /freed/);
});

test("grids and flows that are forgotten give their memory back", async () => {
  const open = new Uint8Array(1 << 20).fill(1);
  const costs = new Uint32Array(1 << 20).fill(2);
  const forget = async (rounds: number) => {
    for (let round = 0; round < rounds; round++) {
      new Grid(open, 1024, 1024, { costs }).flow([0, 0], { max: 2 });
      globalThis.gc?.();
      await setTimeout(5);
    }
    return process.memoryUsage().rss / 2 ** 20;
  };
  const settled = await forget(10);
  // Each round holds more than 8 MiB.
  assert.ok((await forget(60)) - settled < 120);
});

test("distances and paths cost a download of at most 200 kB", () => {
  const folder = "node_modules/gridwave/dist";
  const gzipped = (name: string) => gzipSync(readFileSync(`${folder}/${name}`)).length;
  const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const size = scripts.reduce((sum, name) => sum + gzipped(name), gzipped("search.wasm"));
  assert.ok(size <= 200_000, `${size} bytes`);
  const all = size + gzipped("extras.wasm");
  assert.ok(all < 400_000, `${all} bytes with all other searches`);
});

test("the package holds the project's licences", () => {
  for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    const [packed, own] = ["node_modules/gridwave", process.env.GRIDWAVE_ROOT].map((folder) =>
      readFileSync(`${folder}/${name}`, "utf8"),
    );
    assert.equal(packed, own);
  }
});

test("the queue that gridwave is raced against finds the same distances", () => {
  for (const moves of ["4", "8", "8-no-cut"] as const) {
    const grid = generate("random", 40, 70, { moves, walls: 30, seed: 3 });
    grid.setOpen([20, 35], true);
    const queue = new Queue(grid.toArray(), 40, 70);
    for (const search of queue.forms(moves)) {
      search(20 * 70 + 35);
      assert.ok(queue.agreesWith(grid.distances([20, 35])));
      assert.ok(!queue.agreesWith(grid.distances([20, 35], { max: 5 })));
    }
  }
});
