// Draws a world and an answer, and knows where each cell is on the screen.

import type { Cell } from "gridwave";
import { element, make } from "./dom.js";
import type { Answer } from "./jobs/answer.js";
import { memo } from "./memo.js";
import { css, darker, INK, isDark, KINDS, NONE } from "./palette.js";
import { cellAt, GROUND, indexOf, type Settings, shows, type World } from "./world.js";

/** The least side of a cell that has room for a number, in CSS pixels. */
const ROOM_FOR_NUMBERS = 14;
const LARGEST_CELL = 64;
/** The height that the header and the controls take from the window. */
const SURROUNDINGS = 290;

export interface Scene {
  world: World;
  settings: Settings;
  answer: Answer;
  tick: number;
  cursor: Cell | undefined;
}

export const canvas = element("map", HTMLCanvasElement);
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
/** A pixel for each cell. */
const raster = make("canvas");
/** The cells at the size of the map on the screen. */
const backdrop = make("canvas");
let image = new ImageData(1, 1);
let side = 1;
/** How far the odd rows lie to the right, in cells. */
let stagger = 0;

/** The side of a cell, in CSS pixels. */
export function cellSide(): number {
  return side;
}

export function centreOf([row, col]: Cell): [x: number, y: number] {
  return [(col + 0.5 + stagger * (row % 2)) * side, (row + 0.5) * side];
}

/** The nearest cell to a point of the canvas. */
export function cellUnder(world: World, x: number, y: number): Cell {
  const within = (value: number, count: number) =>
    Math.max(0, Math.min(count - 1, Math.floor(value)));
  const row = within(y / side, world.rows);
  return [row, within(x / side - stagger * (row % 2), world.cols)];
}

export function draw(scene: Scene): void {
  fit(scene);
  const { world, settings, answer, tick } = scene;
  const showsFire = shows(settings.job, "fire");
  const pixels = colourCells(world.ground, world.cols, showsFire, answer.colour, tick);
  scaleCells(pixels, canvas.width, canvas.height, stagger);
  pen.clearRect(0, 0, (world.cols + 1) * side, (world.rows + 1) * side);
  pen.drawImage(backdrop, 0, 0, canvas.width / devicePixelRatio, canvas.height / devicePixelRatio);
  if (side >= 8) drawCellBorders(world);
  const route = answer.route(tick);
  drawRoute(route);
  if (side >= ROOM_FOR_NUMBERS) drawNumbers(scene, pixels, route);
  if (shows(settings.job, "start")) drawMarkers(scene);
  drawUnits(answer.units?.(tick) ?? []);
  if (scene.cursor) drawCursor(scene.cursor);
}

function fit({ world, settings }: Scene): void {
  stagger = settings.moves === "hex" ? 0.5 : 0;
  const across = element("frame", HTMLElement).clientWidth / (world.cols + stagger);
  const down = Math.max(innerHeight - SURROUNDINGS, 240) / world.rows;
  const room = Math.min(across, down, LARGEST_CELL) * devicePixelRatio;
  // Whole device pixels keep the cells even, but would waste much of the room for a large map.
  side = (room >= 12 ? Math.floor(room) : room) / devicePixelRatio;

  const width = Math.max(1, Math.round((world.cols + stagger) * side * devicePixelRatio));
  const height = Math.max(1, Math.round(world.rows * side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
}

const colourCells = memo(
  (
    ground: Uint8Array,
    cols: number,
    showsFire: boolean,
    colourOf: Answer["colour"],
    tick: number,
  ) => {
    const rows = ground.length / cols;
    if (image.width !== cols || image.height !== rows) {
      image = new ImageData(cols, rows);
      Object.assign(raster, { width: cols, height: rows });
    }
    const pixels = new Int32Array(image.data.buffer);
    const { wall, slow } = GROUND;
    const fire = showsFire ? GROUND.fire : 0;
    for (let i = 0; i < pixels.length; i++) {
      const kind = ground[i];
      const colour = kind & wall ? INK.wall : kind & fire ? INK.fire : colourOf(i, tick);
      if (kind & slow) pixels[i] = colour === NONE ? INK.slow : darker(colour);
      else pixels[i] = colour === NONE ? INK.floor : colour;
    }
    raster.getContext("2d")?.putImageData(image, 0, 0);
    return pixels;
  },
);

const scaleCells = memo((_pixels: Int32Array, width: number, height: number, stagger: number) => {
  const { width: cols, height: rows } = raster;
  const pen = Object.assign(backdrop, { width, height }).getContext(
    "2d",
  ) as CanvasRenderingContext2D;
  const side = width / (cols + stagger);
  pen.imageSmoothingEnabled = side < 2;
  if (stagger === 0) pen.drawImage(raster, 0, 0, width, height);
  for (let row = 0; stagger > 0 && row < rows; row++) {
    const [top, bottom] = [row, row + 1].map((edge) => Math.round((edge * height) / rows));
    pen.drawImage(
      raster,
      0,
      row,
      cols,
      1,
      stagger * (row % 2) * side,
      top,
      cols * side,
      bottom - top,
    );
  }
});

function drawCellBorders({ rows, cols }: World): void {
  pen.fillStyle = "#0000001a";
  for (let row = 0; row < rows; row++) {
    const left = stagger * (row % 2) * side;
    pen.fillRect(left, row * side, cols * side, 1);
    for (let col = 1; col < cols; col++) pen.fillRect(left + col * side, row * side, 1, side);
  }
}

function drawRoute(route: Cell[]): void {
  pen.beginPath();
  for (const cell of route) pen.lineTo(...centreOf(cell));
  pen.lineCap = "round";
  pen.lineJoin = "round";
  const width = Math.max(2.5, 0.16 * side);
  // A white edge sets it off from the fire.
  pen.lineWidth = 1.6 * width;
  pen.strokeStyle = "white";
  pen.stroke();
  pen.lineWidth = width;
  pen.strokeStyle = css(INK.path);
  pen.stroke();
}

function drawNumbers({ world, answer, tick }: Scene, pixels: Int32Array, route: Cell[]): void {
  const onRoute = new Set(route.map((cell) => indexOf(world, cell)));
  pen.font = `500 ${Math.max(9, 0.36 * side)}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pixels.forEach((colour, index) => {
    if (world.ground[index] & GROUND.wall || answer.colour(index, tick) === NONE) return;
    const label = answer.label(index, tick);
    if (label === "") return;
    const [x, y] = centreOf(cellAt(world, index));
    const hasBead = onRoute.has(index);
    if (hasBead) drawBead(x, y);
    pen.fillStyle = isDark(colour) && !hasBead ? "white" : css(INK.wall);
    pen.fillText(label, x, y + 0.02 * side, (hasBead ? 0.64 : 0.86) * side);
  });
}

/** A disc that keeps a number clear of the route. */
function drawBead(x: number, y: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(6.5, 0.35 * side), 0, 2 * Math.PI);
  pen.fillStyle = "white";
  pen.fill();
  pen.lineWidth = Math.max(1, 0.06 * side);
  pen.strokeStyle = css(INK.path);
  pen.stroke();
}

function drawMarkers({ world, answer, tick }: Scene): void {
  const radius = Math.max(6, 0.38 * side);
  const marker = (cell: Cell, colour: number, corner: number, letter: string) => {
    const [x, y] = centreOf(cell);
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, corner);
    pen.fillStyle = css(colour);
    pen.fill();
    pen.lineWidth = Math.max(1.5, radius / 8);
    pen.strokeStyle = "white";
    pen.stroke();
    pen.fillStyle = isDark(colour) ? "white" : css(INK.wall);
    pen.fillText(letter, x, y + 0.06 * radius);
  };
  pen.font = `700 ${1.2 * radius}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const walker = answer.walker?.(tick);
  if (walker) marker(walker, INK.path, radius, "");
  for (const cell of world.goals) marker(cell, INK.goal, radius / 4, "G");
  for (const cell of world.starts) marker(cell, INK.start, radius, "S");
}

function drawUnits(units: { cell: Cell; goal: Cell }[]): void {
  const radius = Math.max(3, 0.34 * side);
  const colourOf = (unit: number) => css(KINDS[unit % KINDS.length]);
  pen.lineWidth = Math.max(1, 0.08 * side);
  for (const [unit, { goal }] of units.entries()) {
    const [x, y] = centreOf(goal);
    pen.strokeStyle = colourOf(unit);
    pen.strokeRect(x - 1.2 * radius, y - 1.2 * radius, 2.4 * radius, 2.4 * radius);
  }
  pen.strokeStyle = css(INK.wall);
  pen.lineWidth = Math.max(0.5, 0.03 * side);
  pen.font = `600 ${radius}px system-ui, sans-serif`;
  const number = (unit: number, cell: Cell, colour: number) => {
    pen.fillStyle = isDark(colour) ? "white" : css(INK.wall);
    if (side >= 2 * ROOM_FOR_NUMBERS) pen.fillText(String(unit + 1), ...centreOf(cell));
  };
  for (const [unit, { goal }] of units.entries()) number(unit, goal, INK.floor);
  for (const [unit, { cell }] of units.entries()) {
    pen.beginPath();
    pen.arc(...centreOf(cell), radius, 0, 2 * Math.PI);
    pen.fillStyle = colourOf(unit);
    pen.fill();
    pen.stroke();
    number(unit, cell, KINDS[unit % KINDS.length]);
  }
}

function drawCursor(cell: Cell): void {
  const [x, y] = centreOf(cell);
  const size = Math.max(8, side);
  for (const [colour, width] of [
    ["black", 4],
    ["white", 2],
  ] as const) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.strokeRect(x - size / 2, y - size / 2, size, size);
  }
}
