import { forLatest, once } from "../../project/memo.ts";
import type { Entry } from "./entry.ts";
import type { Key } from "./names.ts";
import type { Objects } from "./objects.ts";

/** Undefined stands for a file that is gone. */
type Differences = ReadonlyMap<Key, Entry | undefined>;

/**
 * Every file of a checkout that git does not ignore, at one moment. It is kept as its differences from a base, which
 * names every file and is read only when the differences do not answer.
 */
export interface Listing {
  /** The id of the base. A checkout's first listing has none yet. */
  base?: string;
  differences: Differences;
  get(key: Key): Entry | undefined;
  all(): ReadonlyMap<Key, Entry>;
}

export interface Listings {
  load(id: string): Listing;
  over(base: string | undefined, differences: Differences): Listing;
  /** Gives the id to load it by. */
  save(listing: Listing): string;
  /** The same files, as a new base with no differences. */
  rebase(listing: Listing): Listing;
}

interface StoredListing {
  base?: string;
  entries: Entry[];
  removed: Key[];
}

/** Past this many differences it is cheaper to store a new base once than to repeat them with every call. */
export const MAX_DIFFERENCES = 300;

export function storedListing(objects: Objects, id: string): StoredListing {
  return JSON.parse(objects.get(id).toString("latin1"));
}

export function openListings(objects: Objects): Listings {
  const put = (stored: StoredListing): string => objects.put(Buffer.from(JSON.stringify(stored), "latin1"));
  const readBase = forLatest((id: string | undefined) => byKey(id ? storedListing(objects, id).entries : []));

  function over(base: string | undefined, differences: Differences): Listing {
    const inBase = once(() => readBase(base));
    const get = (key: Key): Entry | undefined => (differences.has(key) ? differences : inBase()).get(key);
    return { base, differences, get, all: once(() => applied(differences, inBase())) };
  }

  function load(id: string): Listing {
    const { base, entries, removed } = storedListing(objects, id);
    return over(base, new Map([...byKey(entries), ...removed.map((key) => [key, undefined] as const)]));
  }

  function save({ base, differences }: Listing): string {
    const entries = [...differences.values()].filter((entry) => entry !== undefined);
    return put({ base, entries, removed: [...differences.keys()].filter((key) => !differences.get(key)) });
  }

  function rebase({ all }: Listing): Listing {
    const base = put({ entries: [...all().values()], removed: [] });
    return { base, differences: new Map(), get: (key) => all().get(key), all };
  }

  return { load, over, save, rebase };
}

/** The files in which two listings may differ. */
export function keysToCompare(one: Listing, other: Listing): Set<Key> {
  const sides = [one, other].map((listing) => (one.base === other.base ? listing.differences : listing.all()));
  return new Set(sides.flatMap((side) => [...side.keys()]));
}

function byKey(entries: readonly Entry[]): Map<Key, Entry> {
  return new Map(entries.map((entry) => [entry[0], entry]));
}

function applied(differences: Differences, base: ReadonlyMap<Key, Entry>): Map<Key, Entry> {
  const all = new Map(base);

  for (const [key, entry] of differences) {
    if (entry) all.set(key, entry);
    else all.delete(key);
  }
  return all;
}
