// Times the installed package against a tuned queue and against PathFinding.js.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Cell, Grid, generate, init } from "gridwave";
import PF from "pathfinding";
import { Queue } from "../page/queue.js";
import { bestTime, duration } from "../page/timing.js";

/** The milliseconds for which a contender is run again and again on one map. */
const TURN = 150;

/** Each contender's milliseconds for a query, with gridwave first. */
type Times = Record<string, number>;

function maps(folder: string | undefined): [string, Grid][] {
  if (folder === undefined) {
    return (["random", "rooms", "caves", "maze"] as const).map((kind) => [
      kind,
      generate(kind, 512, 512),
    ]);
  }
  const names = readdirSync(folder).filter((name) => name.endsWith(".map"));
  return names.sort().map((name) => [name, Grid.parse(readFileSync(join(folder, name), "utf8"))]);
}

/** Cells of the largest region, the same on every run. */
function picks(grid: Grid, count: number): Cell[] {
  const { labels, areas } = grid.regions();
  const label = areas.indexOf(areas.reduce((a, b) => Math.max(a, b))) + 1;
  const region = [...labels.keys()].filter((index) => labels[index] === label);
  let state = 1;
  return Array.from({ length: count }, () => {
    state = (state * 48271) % 0x7fffffff;
    const index = region[state % region.length];
    return [Math.floor(index / grid.cols), index % grid.cols];
  });
}

function time<T>(queries: T[], run: (query: T) => unknown): number {
  return bestTime(() => queries.forEach(run), TURN) / queries.length;
}

function distances(grid: Grid): Times {
  const sources = picks(grid, 4);
  const indices = sources.map(([row, col]) => row * grid.cols + col);
  const out = new Uint32Array(grid.rows * grid.cols);
  const queue = new Queue(grid.toArray(), grid.rows, grid.cols);
  const forms = queue.forms("4");
  for (const form of forms) {
    form(indices[0]);
    assert.ok(queue.agreesWith(grid.distances(sources[0])));
  }
  return {
    gridwave: time(sources, (source) => grid.distances(source, { out })),
    "tuned queue": Math.min(...forms.map((form) => time(indices, form))),
  };
}

function length(cells: number[][]): number {
  const steps = cells.slice(1).map(([a, b], i) => Math.hypot(a - cells[i][0], b - cells[i][1]));
  return steps.reduce((sum, step) => sum + step, 0);
}

function path(walls: Grid): Times {
  const { rows, cols } = walls;
  const open = walls.toArray();
  const grid = new Grid(open, rows, cols, { octile: true });
  const ends = picks(grid, 12);
  const pairs = ends.slice(0, 6).map((start, i) => [start, ends[6 + i]]);
  const lengths = pairs.map(([start, goal]) => length(grid.path(start, goal) ?? []));

  const blocked = Array.from({ length: rows }, (_, row) =>
    Array.from(open.subarray(row * cols, (row + 1) * cols), (isOpen) => 1 - isOpen),
  );
  const peer = (finder: PF.Finder) => {
    let total = 0;
    for (const [i, [start, goal]] of pairs.entries()) {
      // A search spoils its grid. Making the next one is not counted, which favours the peer.
      const fresh = new PF.Grid(blocked);
      const began = performance.now();
      const found = finder.findPath(start[1], start[0], goal[1], goal[0], fresh);
      total += performance.now() - began;
      assert.ok(Math.abs(length(found) - lengths[i]) < 1e-3);
    }
    return total / pairs.length;
  };
  const options = {
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  };
  return {
    gridwave: time(pairs, ([start, goal]) => grid.path(start, goal)),
    "PathFinding.js A*": peer(new PF.AStarFinder(options)),
    "its jump points": peer(PF.JumpPointFinder(options)),
  };
}

/** One map's figures, or the geometric means of several. */
function line(name: string, rows: Times[]): string {
  const mean = (contender: string) =>
    Math.exp(rows.reduce((sum, row) => sum + Math.log(row[contender]), 0) / rows.length);
  const others = Object.keys(rows[0]).slice(1);
  const ratios = others.map((other) => `${(mean(other) / mean("gridwave")).toFixed(2)}x ${other}`);
  return `${name.padEnd(44)} ${duration(mean("gridwave")).padStart(8)}  ${ratios.join(", ")}`;
}

await init();
const { values, positionals } = parseArgs({
  options: { maps: { type: "string" } },
  allowPositionals: true,
});
const all = maps(values.maps);
for (const [job, run] of Object.entries({ distances, path })) {
  const rows: Times[] = [];
  for (const [map, grid] of all) {
    const name = `${job}/${map}`;
    if (positionals.length > 0 && !positionals.some((filter) => name.includes(filter))) continue;
    rows.push(run(grid));
    console.log(line(name, rows.slice(-1)));
  }
  if (rows.length > 1) console.log(line(`${job}, mean`, rows));
}
