// Turns the pointer and the keyboard into edits of the map.

import type { Cell } from "gridwave";
import { radio } from "./dom.js";
import { type Marker, move, paint } from "./edits.js";
import type { History } from "./history.js";
import { canvas, cellSide, cellUnder, centreOf } from "./view.js";
import { GROUND, type Settings, shows, type Tool, type World } from "./world.js";

const ARROWS: Record<string, Cell | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The least width of a stroke, in CSS pixels. */
const THINNEST = 4;

export class Input {
  /** The keyboard's place on the map, while it has one. */
  cursor: Cell | undefined;
  #stroke: { pointer: number; last: Cell; held: Marker | undefined } | undefined;

  /** `changed` is called when the world or the cursor may have changed. */
  constructor(
    private readonly history: History<World>,
    private readonly changed: () => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId !== this.#stroke?.pointer) return;
      this.#stroke = undefined;
      history.endStroke();
    });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("keyup", (event) => event.shiftKey || history.endStroke());
    canvas.addEventListener("blur", () => {
      this.cursor = undefined;
      changed();
    });
  }

  #press(event: PointerEvent): void {
    if (event.button !== 0 || this.#stroke) return;
    canvas.setPointerCapture(event.pointerId);
    const last = cellUnder(this.history.now, event.offsetX, event.offsetY);
    this.#stroke = { pointer: event.pointerId, last, held: markerFor(this.history.now, last) };
    this.cursor = undefined;
    this.#apply(last, last, this.#stroke.held);
  }

  #drag(event: PointerEvent): void {
    if (event.pointerId !== this.#stroke?.pointer) return;
    const cell = cellUnder(this.history.now, event.offsetX, event.offsetY);
    this.#apply(this.#stroke.last, cell, this.#stroke.held);
    this.#stroke.last = cell;
  }

  #key(event: KeyboardEvent): void {
    const world = this.history.now;
    const draws = event.key === " " || event.key === "Enter";
    const arrow = draws ? [0, 0] : ARROWS[event.key];
    if (!arrow || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const [x, y] = centreOf(this.cursor ?? world.starts[0] ?? [0, 0]);
    const stride = Math.max(cellSide(), THINNEST);
    this.cursor = cellUnder(world, x + arrow[1] * stride, y + arrow[0] * stride);
    const from = cellUnder(world, x, y);
    if (draws || event.shiftKey) this.#apply(from, this.cursor, markerFor(world, from));
    else this.changed();
  }

  #apply(from: Cell, to: Cell, held: Marker | undefined): void {
    const world = this.history.now;
    const tool = radio("tool").value as Tool;
    if (held) {
      this.history.stroke(move(world, held, to));
    } else if (tool !== "start" && tool !== "goal") {
      const reach = Math.floor(THINNEST / 2 / cellSide()) * (tool === "floor" ? 2 : 1);
      const spared = shows(radio("job").value as Settings["job"], "fire") ? 0 : GROUND.fire;
      this.history.stroke(paint(world, { kind: GROUND[tool], reach, spared }, from, to));
    }
    this.changed();
  }
}

/** The marker that the chosen tool would move to `cell`: the nearest of its kind. A brush has none. */
function markerFor(world: World, [row, col]: Cell): Marker | undefined {
  const tool = radio("tool").value as Tool;
  if (tool !== "start" && tool !== "goal") return undefined;
  const list = tool === "start" ? "starts" : "goals";
  const away = world[list].map((cell) => Math.hypot(cell[0] - row, cell[1] - col));
  return { list, place: away.reduce((best, far, place) => (far < away[best] ? place : best), 0) };
}
