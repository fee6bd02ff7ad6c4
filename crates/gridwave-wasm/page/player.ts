// The clock under the map: play, pause, step and scrub.

import { element, onClick } from "./dom.js";

/** A long search plays faster than this, so that it lasts no more than `LONGEST`. */
const TICKS_A_SECOND = 5;
const LONGEST = 7;
/** The seconds for which the last tick stays before the first comes again. */
const REST = 2;

export class Player {
  readonly #slider = element("tick", HTMLInputElement);
  #lastTick = 0;
  /** In ticks. While playing it has a fraction, and runs past the last tick. */
  #time = 0;
  /** The animation frame that is asked for while playing. */
  #frame: number | undefined;

  constructor(private readonly changed: () => void) {
    onClick("play", () => (this.#frame === undefined ? this.play() : this.stopAt(this.tick)));
    onClick("back", () => this.stopAt(this.tick - 1));
    onClick("step", () => this.stopAt(this.tick + 1));
    this.#slider.addEventListener("input", () => this.stopAt(this.#slider.valueAsNumber));
  }

  get tick(): number {
    return Math.min(Math.floor(this.#time), this.#lastTick);
  }

  /** Takes on a new answer, and stands still at one of its ticks. */
  load(lastTick: number, tick: number): void {
    this.#lastTick = lastTick;
    this.stopAt(tick);
  }

  stopAt(tick: number): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    this.#time = Math.max(0, Math.min(tick, this.#lastTick));
    this.#show();
  }

  play(): void {
    if (this.tick === this.#lastTick) this.#time = 0;
    const speed = Math.max(TICKS_A_SECOND, this.#lastTick / LONGEST);
    let before: number | undefined;
    const advance = (now: number) => {
      const shown = this.tick;
      this.#time += ((now - (before ?? now)) / 1000) * speed;
      if (this.#time > this.#lastTick + REST * speed) this.#time = 0;
      before = now;
      this.#frame = requestAnimationFrame(advance);
      if (this.tick !== shown) this.#show();
    };
    this.#frame = requestAnimationFrame(advance);
    this.#show();
  }

  #show(): void {
    this.#slider.max = String(this.#lastTick);
    this.#slider.value = String(this.tick);
    element("clock", HTMLElement).textContent = `Tick ${this.tick} of ${this.#lastTick}`;
    element("play", HTMLElement).textContent = this.#frame === undefined ? "Play" : "Pause";
    this.changed();
  }
}
