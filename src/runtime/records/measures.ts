/** Every measure is given to four decimals, and compared with its limit as given. */
export function rounded(value: number): number {
  return Number(value.toFixed(4));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** What two sets share, of all that they hold. Two empty sets are the same. */
export function jaccard(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  const all = new Set([...one, ...other]).size;
  return all === 0 ? 1 : (one.size + other.size - all) / all;
}

/** A share of nothing is not known. */
export function share(part: number, whole: number): number | null {
  return whole === 0 ? null : rounded(part / whole);
}
