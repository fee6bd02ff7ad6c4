// Turns the pointer and the keyboard into edits of the map.

import type { Cell } from "gridwave";
import { radio } from "./dom.js";
import { type Marker, move, paint } from "./edits.js";
import type { History } from "./history.js";
import { canvas, cellSide, cellUnder, centreOf } from "./view.js";
import { GROUND, type World } from "./world.js";

type Tool = keyof typeof GROUND | "start" | "goal";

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
    this.#stroke = { pointer: event.pointerId, last, held: this.#markerAt(event) };
    this.cursor = undefined;
    if (!this.#stroke.held) this.#apply(last, last);
  }

  #drag(event: PointerEvent): void {
    canvas.classList.toggle("grab", this.#markerAt(event) !== undefined);
    if (event.pointerId !== this.#stroke?.pointer) return;
    const cell = cellUnder(this.history.now, event.offsetX, event.offsetY);
    this.#apply(this.#stroke.last, cell, this.#stroke.held);
    this.#stroke.last = cell;
  }

  #markerAt(event: PointerEvent): Marker | undefined {
    if (radio("job").value === "regions") return undefined;
    const reach = Math.max(cellSide() / 2, event.pointerType === "touch" ? 14 : 8);
    const isNear = (cell: Cell) => {
      const [x, y] = centreOf(cell);
      return Math.max(Math.abs(x - event.offsetX), Math.abs(y - event.offsetY)) < reach;
    };
    const lists = ["starts", "goals"] as const;
    const nearest = lists.map((list) => ({
      list,
      place: this.history.now[list].findIndex(isNear),
    }));
    return nearest.find(({ place }) => place >= 0);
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
    if (draws || event.shiftKey) this.#apply(cellUnder(world, x, y), this.cursor);
    else this.changed();
  }

  #apply(from: Cell, to: Cell, held?: Marker): void {
    const world = this.history.now;
    const tool = radio("tool").value as Tool;
    if (held || tool === "start" || tool === "goal") {
      this.history.stroke(
        move(world, held ?? { list: tool === "start" ? "starts" : "goals", place: 0 }, to),
      );
    } else {
      const reach = Math.floor(THINNEST / 2 / cellSide());
      this.history.stroke(
        paint(world, GROUND[tool], from, to, tool === "floor" ? 2 * reach : reach),
      );
    }
    this.changed();
  }
}
