// The manual's table for moving over from PathFinding.js and easystar, on random maps.

import assert from "node:assert/strict";
import { test } from "node:test";
import EasyStar from "easystarjs";
import { Grid, init, type MoverOptions, type PathOptions, type Point } from "gridwave";
import PF from "pathfinding";
import { randomRows, seeded } from "./random.js";

await init();

const [HEIGHT, WIDTH] = [9, 14];

/** Runs `compare` on maps whose start and goal have the tile 0. It tells whether there was a way. */
function onRandomMaps(
  ids: number[],
  compare: (rows: number[][], start: Point, goal: Point, other: Point) => boolean,
): void {
  const outcomes = new Set<boolean>();
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed);
    const rows = randomRows(random, HEIGHT, WIDTH, ids);
    const points = [0, 10, 5].map((left) => ({ x: left + random(4), y: random(HEIGHT) }));
    for (const { x, y } of points) rows[y][x] = 0;
    outcomes.add(compare(rows, points[0], points[1], points[2]));
  }
  assert.equal(outcomes.size, 2, "some maps have a way, and some have none");
}

/** The peer's path must be legal here, and cost the same, or no less if it need not be the shortest. */
function agree(
  grid: Grid,
  ours: Point[] | null,
  theirs: Point[] | null,
  isShortest = true,
): boolean {
  assert.equal(ours === null, theirs === null);
  if (!ours || !theirs) return false;
  assert.deepEqual([ours[0], ours.at(-1)], [theirs[0], theirs.at(-1)]);
  const [least, found] = [grid.pathCost(ours), grid.pathCost(theirs)];
  assert.ok(isShortest ? least === found : least <= found, `${least} against ${found}`);
  return true;
}

const DIAGONALS: [keyof typeof PF.DiagonalMovement, MoverOptions][] = [
  ["Never", {}],
  ["OnlyWhenNoObstacles", { octile: true }],
  ["IfAtMostOneObstacle", { octile: true, moves: "8-no-squeeze" }],
  ["Always", { octile: true, moves: 8 }],
];

for (const [name, options] of DIAGONALS) {
  test(`PathFinding.js with DiagonalMovement.${name}`, () => {
    onRandomMaps([0, 0, 0, 1, 1], (matrix, start, goal, other) => {
      const [theirs, ours] = [
        new PF.Grid(matrix),
        Grid.fromRows(matrix, { costs: { 0: 1 }, ...options }),
      ];
      theirs.setWalkableAt(other.x, other.y, false);
      ours.setOpen(other, false);
      assert.equal(ours.isOpen({ x: 4, y: 1 }), theirs.isWalkableAt(4, 1));
      const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement[name] });
      const path = finder
        .findPath(start.x, start.y, goal.x, goal.y, theirs)
        .map(([x, y]) => ({ x, y }));
      return agree(ours, ours.findPath(start, goal), path.length > 0 ? path : null);
    });
  });
}

const SETTINGS: [string, (easy: EasyStar.js) => void, MoverOptions][] = [
  ["no diagonals", () => {}, {}],
  ["diagonals", (easy) => easy.enableDiagonals(), { octile: true, moves: 8 }],
  [
    "diagonals and no corner cutting",
    (easy) => {
      easy.enableDiagonals();
      easy.disableCornerCutting();
    },
    { octile: true },
  ],
];

for (const [name, configure, options] of SETTINGS) {
  test(`easystar with ${name}`, () => {
    onRandomMaps([0, 0, 2, 1, 1], (rows, start, goal, other) => {
      const easy = new EasyStar.js();
      easy.setGrid(rows);
      easy.setAcceptableTiles([0, 2]);
      easy.setTileCost(2, 2.5);
      easy.enableSync();
      configure(easy);
      const grid = Grid.fromRows(rows, { costs: { 0: 1, 2: 2.5 }, ...options });
      const query: PathOptions = {};
      // An avoided point shuts no corner there, so the two agree on it only where corners are free.
      if (other.y % 2 === 0 && name !== "diagonals and no corner cutting") {
        easy.avoidAdditionalPoint(other.x, other.y);
        query.blocked = [other];
      } else {
        easy.setAdditionalPointCost(other.x, other.y, 4);
        grid.setCost(other, 4);
      }
      let path: Point[] | null = null;
      easy.findPath(start.x, start.y, goal.x, goal.y, (found) => {
        path = found;
      });
      easy.calculate();
      // With diagonals its heuristic overestimates.
      return agree(grid, grid.findPath(start, goal, query), path, !options.octile);
    });
  });
}
