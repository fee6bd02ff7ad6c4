/** Gives whole numbers below a limit, the same on every run. */
export function seeded(seed: number): (limit: number) => number {
  let state = 7919 * seed;
  return (limit) => {
    state = (state * 48271) % 0x7fffffff;
    return state % limit;
  };
}

export function randomRows(
  random: (limit: number) => number,
  height: number,
  width: number,
  ids: number[],
): number[][] {
  const row = () => Array.from({ length: width }, () => ids[random(ids.length)]);
  return Array.from({ length: height }, row);
}
