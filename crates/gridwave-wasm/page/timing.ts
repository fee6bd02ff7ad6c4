/** A browser's clock is coarse, so a batch of calls lasts at least this many milliseconds. */
const BATCH = 10;

/** The milliseconds of one call, in the quickest batch within `budget` milliseconds. */
export function bestTime(run: () => void, budget: number): number {
  const end = performance.now() + budget;
  let best = Infinity;
  for (let calls = 1; best === Infinity || performance.now() < end; ) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) run();
    const time = performance.now() - start;
    if (time < BATCH) calls *= 2;
    else best = Math.min(best, time / calls);
  }
  return best;
}

export function duration(milliseconds: number): string {
  const digits = (value: number) => Number(value.toPrecision(3));
  return milliseconds < 1 ? `${digits(1000 * milliseconds)} µs` : `${digits(milliseconds)} ms`;
}
