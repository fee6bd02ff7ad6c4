/** Keeps the last result of `make` for as long as it is given the same arguments. */
export function memo<Given extends unknown[], T>(
  make: (...given: Given) => T,
  discard?: (old: T) => void,
): (...given: Given) => T {
  let last: { given: Given; result: T } | undefined;
  return (...given) => {
    if (last?.given.every((value, i) => value === given[i])) return last.result;
    const result = make(...given);
    if (last) discard?.(last.result);
    last = { given, result };
    return result;
  };
}
