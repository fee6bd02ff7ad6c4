// Where a world comes from: the office, a generator or a file.

import { type Cell, Grid, generate, read, type Site } from "gridwave";
import OFFICE from "../../../maps/office.txt?raw";
import { largest } from "./jobs/answer.js";
import { cellAt, GROUND, indexOf, MOST_CELLS, type World } from "./world.js";

const LARGEST_FILE = 64 << 20;

export type Kind = Parameters<typeof generate>[0] | "empty";

export function office(): World {
  return fromSite(read(OFFICE));
}

export function generated(kind: Kind, rows: number, cols: number): World {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const scale = Math.ceil(cols / 100);
  const width = { maze: scale, rooms: cols < 30 ? 4 : 3 + 4 * scale }[kind as string];
  return unmarked(
    kind === "empty"
      ? new Grid(new Uint8Array(rows * cols).fill(1), rows, cols)
      : generate(kind, rows, cols, { seed, width }),
  );
}

/** The file's world, and any warnings about how it was read. */
export async function fromFile(file: File): Promise<[World, string[]]> {
  if (file.size > LARGEST_FILE) throw new Error(`it is larger than ${LARGEST_FILE >> 20} MB`);
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (!picture && /^image\/(png|jpeg|gif|webp|bmp|tiff|svg)/.test(file.type)) {
    throw new Error("this browser cannot read the picture");
  }
  const contents = picture ? pixelsOf(picture) : await file.arrayBuffer();
  const site = read(contents, { maxCells: MOST_CELLS });
  return [fromSite(withThickWalls(site)), site.warnings];
}

/** The page draws walls as cells, so a maze of thin walls is spread out to make room for them. */
function withThickWalls(site: Site): Site {
  const thinWalls = site.grid.thinWalls();
  if (thinWalls.length === 0) return site;
  const rows = 2 * site.grid.rows + 1;
  const cols = 2 * site.grid.cols + 1;
  if (rows * cols > MOST_CELLS) {
    throw new Error(`the maze is over the limit of ${MOST_CELLS} cells`);
  }
  const cells = site.grid.toArray();
  const isOpen = (row: number, col: number) => cells[row * site.grid.cols + col] === 1;
  const open = new Uint8Array(rows * cols).map((_, index) => {
    const [row, col] = cellAt({ cols }, index);
    const isRim = row === 0 || col === 0 || row === rows - 1 || col === cols - 1;
    if (isRim || (row % 2 === 0 && col % 2 === 0)) return 0;
    return Number(isOpen((row - 1) >> 1, (col - 1) >> 1) && isOpen(row >> 1, col >> 1));
  });
  for (const [a, b] of thinWalls) open[(a[0] + b[0] + 1) * cols + a[1] + b[1] + 1] = 0;
  site.grid.free();

  const spread = (list: Cell[]) => list.map(([row, col]): Cell => [2 * row + 1, 2 * col + 1]);
  return {
    ...site,
    grid: new Grid(open, rows, cols),
    sources: spread(site.sources),
    goals: spread(site.goals),
    hazards: spread(site.hazards),
  };
}

function pixelsOf(picture: ImageBitmap): ImageData {
  const { width, height } = picture;
  if (width * height > MOST_CELLS) {
    throw new Error(`a ${height}x${width} picture is over the limit of ${MOST_CELLS} cells`);
  }
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.drawImage(picture, 0, 0);
  return pen.getImageData(0, 0, width, height);
}

function unmarked(grid: Grid): World {
  return fromSite({ grid, sources: [], goals: [], hazards: [], warnings: [] });
}

/** Frees the site's grid. */
function fromSite(site: Site): World {
  const { grid } = site;
  const isMarked = site.sources.length + site.goals.length + site.hazards.length > 0;
  const { sources, goals } = isMarked ? site : someMarkers(grid);
  const ground = grid.toArray().map((open) => (open ? GROUND.floor : GROUND.wall));
  const world = { rows: grid.rows, cols: grid.cols, ground, starts: sources, goals };
  for (const cell of site.hazards) ground[indexOf(world, cell)] = GROUND.fire;
  grid.free();
  return world;
}

/** A start and a goal that lie far apart in the largest region. */
function someMarkers(grid: Grid): Record<"sources" | "goals", Cell[]> {
  const { count, labels, areas } = grid.regions();
  if (count === 0) return { sources: [], goals: [] };
  const corner = cellAt(grid, labels.indexOf(areas.indexOf(largest(areas)) + 1));
  const distances = grid.distances(corner);
  const goal = cellAt(grid, distances.indexOf(largest(distances)));
  const path = grid.path(corner, goal, { straight: true }) ?? [corner];
  return { sources: [path[Math.floor(path.length / 5)]], goals: [goal] };
}
