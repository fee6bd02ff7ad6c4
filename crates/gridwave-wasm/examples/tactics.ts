// A small tactics game: three kinds of unit on one map of tiles, with sight, edits and a save.

import { type Grid, init, type Point, TileMap } from "gridwave";

await init();

const [GRASS, FOREST, WATER, WALL, ROAD] = [0, 1, 2, 3, 4];
const tiles = new TileMap([
  [0, 0, 0, 1, 2, 0, 0, 3, 0, 0],
  [0, 0, 0, 1, 2, 0, 0, 3, 0, 0],
  [4, 4, 4, 4, 4, 4, 4, 4, 4, 4],
  [0, 0, 0, 0, 2, 0, 0, 0, 0, 0],
  [0, 0, 1, 0, 2, 0, 0, 0, 1, 0],
]);
const scout = tiles.mover({ [GRASS]: 1, [FOREST]: 2, [ROAD]: 0.5 }, { octile: true });
const tank = tiles.mover({ [GRASS]: 1, [ROAD]: 1 }, { size: 2 });
const drone = tiles.mover({ [GRASS]: 1, [FOREST]: 1, [WATER]: 1, [ROAD]: 1 }, { moves: 8 });

const camp = { x: 0, y: 2 };
const ford = { x: 4, y: 3 };
const enemy = { x: 9, y: 0 };
const cover = { x: 7, y: 0 };

/** Reports the way to where a unit has the enemy in range. */
function attack(name: string, unit: Grid, range: number): Point[] | null {
  const path = unit.findPath(camp, enemy, { within: range, blocked: enemy });
  console.log(
    `${name}: ${path ? `costs ${unit.toCells(unit.pathCost(path)).toFixed(1)}` : "no way"}`,
  );
  return path;
}

/** Only walls stop the drone, so its grid is also the one to see by. */
function sees(viewer: Point, target: Point): boolean {
  return drone.fieldOfView(viewer, { radius: 6 })[drone.indexOf(target)] === 1;
}

attack("scout", scout, 1);
attack("drone", drone, 1);
attack("tank", tank, 3);

// The road's bridge is too narrow for the tank, until it is widened.
tiles.setTile(ford, ROAD);
attack("tank, over the new bridge", tank, 3);

const lookout = { x: 5, y: 0 };
console.log(`the lookout sees the enemy: ${sees(lookout, enemy)}`);
if (tiles.tile(cover) === WALL) tiles.setTile(cover, GRASS);
console.log(`and with the wall down: ${sees(lookout, enemy)}`);

const save = JSON.stringify(tiles);
const [, loadedTank] = TileMap.fromJSON(JSON.parse(save)).movers;
attack("tank, after loading", loadedTank, 3);
