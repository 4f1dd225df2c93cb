interface Memory<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** Computes once for each key. */
export function memoised<K, V>(compute: (key: K) => V, known: Memory<K, V> = new Map()): (key: K) => V {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** Computes once for each object, and forgets the result with the object. */
export function perObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return memoised(compute, new WeakMap());
}

/** Computes on first use. */
export function once<T>(compute: () => T): () => T {
  const remembered = memoised(compute);
  return () => remembered(undefined);
}
