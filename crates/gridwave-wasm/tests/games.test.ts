// Tiles, points, reach, sight, portals, live maps and saves.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Grid, init, type MoverOptions, TileMap, UNREACHED } from "gridwave";
import { randomRows, seeded } from "./random.js";

await init();

const at = (x: number, y: number) => ({ x, y });
const copied = (value: unknown) => JSON.parse(JSON.stringify(value));
const sample = (name: string) =>
  JSON.parse(
    readFileSync(`${process.env.GRIDWAVE_ROOT}/crates/gridwave-wasm/tests/saves/${name}`, "utf8"),
  );
const row = (...ids: number[]) => Grid.fromRows([ids], { costs: { 0: 1, 2: 0.5 } });

test("rows of ids make a grid, with decimal costs", () => {
  const grid = row(0, 2, 0, 7);
  assert.deepEqual([grid.width, grid.height], [4, 1]);
  assert.deepEqual([...grid.toCells(grid.distances(at(0, 0)))], [0, 0.5, 1.5, Infinity]);
  assert.deepEqual([grid.cost(at(1, 0)), grid.cost(at(3, 0))], [0.5, null]);
  grid.setCost(at(2, 0), 2.5);
  assert.equal(grid.toCells(grid.distances(at(0, 0))[2]), 3);
  assert.throws(() => grid.setCost(at(2, 0), 0.25), /multiple of 1\/2/);
  const typed = Grid.fromRows([Uint8Array.of(5, 1)], { costs: new Map([[5, 1]]) });
  assert.deepEqual([...typed.toArray()], [1, 0]);
});

test("points are answered with points, and pairs with pairs", () => {
  const grid = row(0, 0, 0);
  const unit = { x: 2, y: 0, health: 9 };
  const way = [at(2, 0), at(1, 0), at(0, 0)];
  const flow = grid.flow(at(0, 0));
  assert.deepEqual(grid.findPath(unit, at(0, 0)), way);
  assert.deepEqual(flow.walk(unit), way);
  assert.deepEqual(flow.nextStep(unit), way[1]);
  assert.deepEqual(flow.nextStep([0, 2]), [0, 1]);
  assert.deepEqual(flow.advance(new Set([unit])), [way[1]]);
  assert.deepEqual(grid.smooth(way), [way[0], way[2]]);
  assert.deepEqual(grid.pointsOf(grid.fill(unit, { max: grid.fromCells(1) })), [way[1], way[0]]);
  assert.equal(grid.indexOf(unit), 2);
  assert.equal(grid.findPath(unit, at(0, 0), { blocked: [way[1]] }), null);
  const fleet = grid.fleet([unit], [at(0, 0)]);
  assert.deepEqual([fleet.step(), fleet.goals], [[way[1]], [way[2]]]);
  assert.deepEqual(grid.plan([unit], [at(0, 0)])?.cells.flat(), way);
});

test("a mistake is named in the caller's terms", () => {
  const grid = row(0, 0, 1);
  const costs = { 0: 1 };
  const mistakes: [() => unknown, RegExp][] = [
    [() => Grid.fromRows([[0, 0], [0]], { costs }), /row 1 has 1 tiles, but row 0 has 2/],
    [() => Grid.fromRows([[0, 65536]], { costs }), /row 0, column 1 .* not 65536/],
    [() => Grid.fromRows([[0], [-1]], { costs }), /row 1, column 0 .* not -1/],
    [() => Grid.fromRows([0, 0] as never, { costs }), /row 0 must be an array/],
    [() => Grid.fromRows([], { costs }), /empty/],
    [() => Grid.fromRows([[0]], { costs: { 0: 0.333 } }), /tile 0 .*two decimals/],
    [() => Grid.fromRows([[0]], { costs: { 0: -1 } }), /tile 0 .*from 0/],
    [() => Grid.fromRows([[0]], { costs: { grass: 1 } as never }), /a tile in costs .* "grass"/],
    [() => Grid.fromRows([[0]], { costs: [0] }), /costs must be an object/],
    [() => Grid.fromRows([[0]], undefined as never), /in PathFinding.js 0 is open/],
    [() => new Grid([[0]] as never, 1, 1), /in PathFinding.js 0 is open/],
    [() => new Grid([0, 0], 1, 2).path([0, 0], [0, 1]), /is a wall.*in PathFinding.js 0 is open/],
    [() => grid.findPath(at(0, 0), at(2, 0)), /cell { x: 2, y: 0 } is a wall.*within/],
    [() => grid.findPath(at(2, 0), at(0, 0)), /cell { x: 2, y: 0 } is a wall.*wayOut/],
    [() => grid.findPath(at(0, 0), at(0, 2)), /{ x: 0, y: 2 } is outside .* 3 wide and 1 high/],
    [() => grid.findPath(at(0.5, 0), at(1, 0)), /whole numbers, not { x: 0.5, y: 0 }/],
    [() => grid.findPath([0, 0] as never, at(1, 0)), /start must be { x, y }/],
    [() => grid.indexOf(at(3, 0)), /outside/],
    [() => grid.fieldOfView(at(0, 0), { radius: -1 }), /radius/],
    [() => row(0).setPortal(at(0, 0), at(0, 0), 0.3), /multiple of 1\/2/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, { name: "Error", message });
});

test("a unit stops within reach of a wall, and finds its way out of one", () => {
  const grid = row(0, 0, 0, 1, 1);
  assert.deepEqual(grid.findPath(at(0, 0), at(3, 0), { within: 1 })?.at(-1), at(2, 0));
  assert.deepEqual(grid.flow(at(3, 0), { within: 2 }).walk(at(0, 0)), [at(0, 0), at(1, 0)]);
  assert.deepEqual(grid.wayOut(at(4, 0)), [at(4, 0), at(3, 0), at(2, 0)]);
  assert.equal(row(1).wayOut(at(0, 0)), null);
});

test("a field of view ends at walls and at its radius, and clears its output", () => {
  const grid = row(0, 0, 0, 1, 0);
  const out = grid.fieldOfView(at(0, 0));
  assert.deepEqual([...out], [1, 1, 1, 1, 0]);
  assert.equal(grid.fieldOfView(at(0, 0), { radius: 1, out }), out);
  assert.deepEqual([...out], [1, 1, 0, 0, 0]);
});

test("a portal is added, priced in cells, and removed", () => {
  const grid = Grid.fromRows([[0, 1, 0]], { costs: { 0: 1 }, octile: true });
  grid.setPortal(at(0, 0), at(2, 0), 3);
  assert.deepEqual(grid.portals(), [{ from: [0, 0], to: [0, 2], cost: 3 }]);
  assert.equal(grid.toCells(grid.distances(at(0, 0))[2]), 3);
  assert.equal(grid.findPath(at(2, 0), at(0, 0)), null);
  const copy = grid.clone();
  grid.setPortal(at(0, 0), at(2, 0), null);
  assert.equal(grid.findPath(at(0, 0), at(2, 0)), null);
  assert.equal(copy.findPath(at(0, 0), at(2, 0))?.length, 2);
});

test("a live map follows its edits", () => {
  const live = row(0, 0, 0, 0).live(at(0, 0));
  assert.equal(live.wouldCutOff(at(1, 0), at(3, 0)), true);
  live.setCost(at(3, 0), 0.5);
  assert.deepEqual(live.changed(), [at(3, 0)]);
  assert.deepEqual([...live.distances()], [0, 2, 4, 5]);
  live.setOpen(at(1, 0), false);
  assert.deepEqual([live.distance(at(2, 0)), live.path(at(2, 0))], [UNREACHED, null]);
  live.setSource(at(3, 0), true);
  assert.deepEqual(live.path(at(2, 0)), [at(3, 0), at(2, 0)]);
  live.setThinWall(at(2, 0), at(3, 0), true);
  assert.equal(live.distance(at(2, 0)), UNREACHED);
  live.free();
  assert.throws(() => live.distances(), /freed/);
});

const KINDS: [Record<number, number>, MoverOptions][] = [
  [{ 0: 1, 1: 1 }, {}],
  [{ 0: 1, 1: 0.25, 2: 3 }, { octile: true }],
  [
    { 0: 1, 1: 2, 2: 1.5 },
    { size: 2, moves: 8, wrap: "horizontal" },
  ],
  [
    { 0: 2, 2: 1 },
    {
      moves: [
        [0, 1],
        [1, -1],
      ],
    },
  ],
];

test("movers, their live maps and their saves equal grids made anew after each edit", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const random = seeded(seed);
    const rows = randomRows(random, 7, 9, [0, 0, 0, 0, 1, 2, 3]);
    for (const top of rows.slice(0, 2)) top.fill(0, 0, 2);
    const tiles = new TileMap(rows);
    const lives = KINDS.map(([costs, options]) => tiles.mover(costs, options).live([0, 0]));
    for (let edit = 0; edit < 12; edit++) {
      const [x, y, id] = [2 + random(7), random(7), random(4)];
      const loaded = TileMap.fromJSON(copied(tiles));
      rows[y][x] = id;
      for (const map of [tiles, loaded]) map.setTile({ x, y }, id);
      for (const [i, [costs, options]] of KINDS.entries()) {
        const expected = Grid.fromRows(rows, { costs, ...options }).distances([0, 0]);
        const grids = [tiles.movers[i], loaded.movers[i], Grid.fromJSON(copied(tiles.movers[i]))];
        for (const grid of grids)
          assert.deepEqual(grid.distances([0, 0]), expected, `seed ${seed}`);
        assert.deepEqual(lives[i].distances(), expected, `seed ${seed}`);
      }
    }
  }
});

test("an edit that is refused leaves the tiles, the movers and the live maps as they were", () => {
  const tiles = new TileMap([[0, 0, 0]]);
  const mover = tiles.mover({ 0: 1 });
  const lives = [mover.live(at(0, 0)), mover.live(at(2, 0))];
  const state = () => copied([tiles, mover, lives.map((live) => live.distances())]);
  const before = state();
  assert.throws(() => tiles.setTile([at(1, 0), at(3, 0)], 1), /{ x: 3, y: 0 } is outside/);
  assert.throws(() => tiles.setTile(at(1, 0), 65536), /from 0 to 65535/);
  assert.deepEqual(state(), before);
  for (const held of [...lives, mover]) held.free();
  tiles.setTile(at(2, 0), 1);
  assert.deepEqual([tiles.movers, tiles.tile(at(2, 0)), tiles.tile(at(3, 0))], [[], 1, null]);
});

test("a wall on a live map's source ends that map, and no other", () => {
  const tiles = new TileMap([[0, 0, 0]]);
  const mover = tiles.mover({ 0: 1 });
  const [left, right] = [mover.live(at(0, 0)), mover.live(at(2, 0))];
  tiles.setTile(at(2, 0), 1);
  assert.deepEqual([...left.distances()], [0, 1, UNREACHED]);
  assert.throws(() => right.distances(), /could not follow setTile.*{ x: 2, y: 0 }.*source/);
});

test("the samples of version 1 open, and mean what they meant", () => {
  const grid = Grid.fromJSON(sample("grid-1.json"));
  assert.deepEqual(copied(grid), sample("grid-1.json"));
  assert.deepEqual([...grid.distances(at(0, 0))], [0, 985, 8865, 1970, UNREACHED, 6895]);
  const tiles = TileMap.fromJSON(sample("tiles-1.json"));
  assert.deepEqual(copied(tiles.clone()), sample("tiles-1.json"));
  const [scout, tank] = tiles.movers;
  assert.deepEqual(scout.findPath(at(0, 0), at(3, 1)), [at(0, 0), at(3, 1)]);
  assert.deepEqual([...tank.toArray()], [1, 0, 0, 0, 0, 0, 0, 0]);
  tiles.setTile(at(2, 0), 0);
  assert.deepEqual([...tank.toArray()], [1, 1, 1, 0, 0, 0, 0, 0]);
});

test("what Rust saved opens here", () => {
  const { steps, wide, tiles } = sample("../../../gridwave-bfs/tests/it/games/version-1.json");
  for (const saved of [steps, wide]) assert.deepEqual(copied(Grid.fromJSON(saved)), saved);
  const { movers } = TileMap.fromJSON(tiles);
  assert.equal(movers[0].cost(at(0, 0)), 1);
  assert.deepEqual(copied(movers[1]), tiles.movers[1].grid);
});

test("a damaged save is refused, and the error names the place", () => {
  const grid = (change: object) => () => Grid.fromJSON({ ...sample("grid-1.json"), ...change });
  const tiles = (change: object) => () =>
    TileMap.fromJSON({ ...sample("tiles-1.json"), ...change });
  const [mover] = sample("tiles-1.json").movers;
  const damages: [() => unknown, RegExp][] = [
    [() => Grid.fromJSON("{}"), /JSON.parse/],
    [() => Grid.fromJSON(sample("tiles-1.json")), /must have the field "rows"/],
    [grid({ version: 2, more: 1 }), /version 2, but this gridwave reads only 1/],
    [grid({ colour: 1 }), /no field "colour"/],
    [grid({ shape: [1, 2, 3] }), /shape must be \[rows, cols\]/],
    [grid({ shape: [60000, 60000] }), /shape/],
    [grid({ rows: ["...", ".x."] }), /row 1 has 'x' in column 1/],
    [grid({ rows: ["...\n..."] }), /2 rows, not 1/],
    [grid({ costs: [1, 1, 1, 1, 1, null] }), /value 5 of costs/],
    [grid({ costs: [1] }), /`costs`/],
    [grid({ parts: 0 }), /`parts`/],
    [grid({ portals: [[0, 6, 1]] }), /`portals`: entry 0/],
    [grid({ thin_walls: [[0]] }), /thin_walls\[0\]/],
    [tiles({ tiles: [0] }), /1 ids, which do not fill a 2x4 map/],
    [tiles({ tiles: [0, 0, 0, 0, 0, "0", 0, 0] }), /row 1, column 1/],
    [tiles({ movers: [mover, { ...mover, wrap: "up" }] }), /movers\[1\]: .*"up"/],
    [tiles({ movers: [{ ...mover, grid: sample("grid-1.json") }] }), /not of the map's size/],
  ];
  for (const [damage, message] of damages) assert.throws(damage, { name: "Error", message });
});

test("the tactics example plays", () => {
  const example = fileURLToPath(new URL("../examples/tactics.js", import.meta.url));
  assert.deepEqual(execFileSync(process.execPath, [example], { encoding: "utf8" }).split("\n"), [
    "scout: costs 5.0",
    "drone: costs 8.0",
    "tank: no way",
    "tank, over the new bridge: costs 7.0",
    "the lookout sees the enemy: false",
    "and with the wall down: true",
    "tank, after loading: costs 7.0",
    "",
  ]);
});
