const DEPTH = 100;

/** A value, with those before it and those that were undone. */
export class History<T> {
  readonly past: T[] = [];
  readonly future: T[] = [];
  #joinsLast = false;

  constructor(public now: T) {}

  /** Makes a change that is undone by itself. */
  push(value: T): void {
    this.endStroke();
    this.stroke(value);
    this.endStroke();
  }

  /** Makes a change that is undone together with all others up to {@link endStroke}. */
  stroke(value: T): void {
    if (value === this.now) return;
    if (!this.#joinsLast && this.past.push(this.now) > DEPTH) this.past.shift();
    this.future.length = 0;
    this.#joinsLast = true;
    this.now = value;
  }

  endStroke(): void {
    this.#joinsLast = false;
  }

  undo(): void {
    this.#move(this.past, this.future);
  }

  redo(): void {
    this.#move(this.future, this.past);
  }

  #move(from: T[], to: T[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.now);
    this.now = value;
    this.endStroke();
  }
}
