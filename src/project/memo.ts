/** Computes once for each key. */
export function memoised<K, V>(compute: (key: K) => V, known = new Map<K, V>()): (key: K) => V {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/**
 * Remembers only the latest key, for files that stream past one at a time. A WeakMap would hold each file until the
 * next full collection.
 */
export function forLatest<K, V>(compute: (key: K) => V): (key: K) => V {
  let latest: { key: K; value: V } | undefined;

  return (key) => {
    if (latest === undefined || latest.key !== key) latest = { key, value: compute(key) };
    return latest.value;
  };
}

/** Computes on first use. */
export function once<T>(compute: () => T): () => T {
  const remembered = forLatest(compute);
  return () => remembered(undefined);
}
