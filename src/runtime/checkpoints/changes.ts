import { HarnessError } from "../../project/errors.ts";
import { memoised, once } from "../../project/memo.ts";
import { CLI } from "../../project/paths.ts";
import { type Entry, isFolder, isSame, isSaved, type Saving, saveEntry, statsOf } from "./entry.ts";
import { leftOutOf } from "./git-files.ts";
import type { CheckpointLimits } from "./limits.ts";
import type { Listing } from "./listing.ts";
import { foldersAbove, isOutside, isWithin, type Key, nameOfKey } from "./names.ts";
import { idOf } from "./objects.ts";
import { scan } from "./scan.ts";
import { type Checkpoint, checkpointsOf, readState, type Store } from "./store.ts";
import { roomWithin, savingWithin } from "./take.ts";

/** One difference between a checkpoint and now. An entry is left out where there is no such file. */
export interface Difference {
  key: Key;
  then?: Entry;
  now?: Entry;
}

export interface Comparison {
  /** Undefined when no checkpoint differs from now. */
  checkpoint?: Checkpoint;
  differences: Difference[];
}

interface Present {
  store: Store;
  listing: Listing;
  entryOf(key: Key): Entry | undefined;
  isChosen(key: Key): boolean;
}

/** Whether a restore could do anything about a difference. */
export function isRestorable({ then }: Difference): boolean {
  return then === undefined || isSaved(then) || isFolder(then);
}

/**
 * How the files at or below `keys` differ from the checkpoint `id`, or else from the newest one in which they do.
 * It writes nothing.
 */
export async function compare(
  store: Store,
  keys: readonly Key[],
  id: string | undefined,
  limits: CheckpointLimits,
): Promise<Comparison> {
  const present = await presentOf(store, keys, limits);
  const since: Checkpoint[] = [];
  const unchanged = new Set<string | undefined>();

  for (const checkpoint of checkpointsOf(store)) {
    since.push(checkpoint);
    if (String(checkpoint.id) === id)
      return { checkpoint, differences: await differencesFrom(since.reverse(), present) };
    if (id !== undefined) continue;

    // The later checkpoints are all as now, so this one has only itself to add.
    const own = unchanged.has(checkpoint.listing) ? { ...checkpoint, listing: undefined } : checkpoint;
    const differences = await differencesFrom([own], present);
    if (differences.some(isRestorable)) return { checkpoint, differences };
    unchanged.add(checkpoint.listing);
  }

  if (id === undefined) return { differences: [] };
  throw new HarnessError(`this checkout has no checkpoint ${id}`, { remedy: `See \`${CLI} undo list\`.` });
}

function hashingWithin(limits: CheckpointLimits): Saving {
  return { ...savingWithin(limits, idOf), deadline: Number.POSITIVE_INFINITY };
}

/** The checkout as it is now. Contents are hashed, and nothing is written. */
export async function scanWithoutSaving(store: Store, limits: CheckpointLimits): Promise<Listing> {
  const previous = readState(store).listings[store.checkout];
  return (await scan(store, previous, hashingWithin(limits), roomWithin(limits))).listing;
}

async function presentOf(store: Store, keys: readonly Key[], limits: CheckpointLimits): Promise<Present> {
  const { top } = store;
  const hashing = hashingWithin(limits);
  const listing = await scanWithoutSaving(store, limits);
  const isRealFolder = memoised((key: Key) => statsOf(top, key)?.isDirectory() === true);
  const byFoldedName = once(() => new Map([...listing.all().keys()].map((key) => [folded(key), key])));

  function entryOf(key: Key): Entry | undefined {
    const listed = listing.get(key);
    if (listed && isSaved(listed)) return listed;

    const stats = (isOutside(key) || foldersAbove(key).every(isRealFolder)) && statsOf(top, key);
    return stats && (listed || !isOtherSpelling(key, stats.ino)) ? saveEntry(top, key, stats, hashing) : undefined;
  }

  /** On macOS and Windows, a.js still seems to be there after it was renamed to A.js. */
  function isOtherSpelling(key: Key, inode: number): boolean {
    const twin = byFoldedName().get(folded(key));
    return twin !== undefined && statsOf(top, twin)?.ino === inode;
  }

  const asTyped = (key: Key): Key => (process.platform === "win32" ? folded(key) : key);
  const isChosen = (key: Key): boolean => keys.some((chosen) => isWithin(asTyped(chosen), asTyped(key)));
  return { store, listing, entryOf: memoised(entryOf), isChosen };
}

function folded(key: Key): string {
  return nameOfKey(key).toLowerCase();
}

/**
 * `since` starts with the checkpoint to go back to. A file that this one does not hold was as the first later one found
 * it, because each call that may change a file is preceded by a checkpoint that holds the file.
 */
async function differencesFrom(since: readonly Checkpoint[], present: Present): Promise<Difference[]> {
  const past = new Map<Key, Entry | undefined>();
  const namedLater = new Map<Key, Entry | undefined>();
  let whole: Listing | undefined;

  for (const { listing, named, absent } of since) {
    const into = whole ? namedLater : past;
    if (listing !== undefined) whole ??= present.store.listings.load(listing);

    for (const entry of named) if (!into.has(entry[0])) into.set(entry[0], entry);
    for (const key of absent) if (!into.has(key)) into.set(key, undefined);
  }

  if (whole) {
    for (const [key, entry] of whole.all()) if (!past.has(key)) past.set(key, entry);

    const newer = [...new Set([...present.listing.all().keys(), ...namedLater.keys()])].filter(
      (key) => !past.has(key) && present.isChosen(key),
    );
    const uncovered = await uncoveredBy(whole, newer, present.store);
    for (const key of newer) {
      if (!uncovered.has(key)) past.set(key, undefined);
      else if (namedLater.has(key)) past.set(key, namedLater.get(key));
    }
  }

  return [...past]
    .filter(([key]) => present.isChosen(key))
    .map(([key, then]) => ({ key, then, now: present.entryOf(key) }))
    .filter(differs)
    .sort((one, other) => (nameOfKey(one.key) < nameOfKey(other.key) ? -1 : 1));
}

/** A file that a listing lacks may have existed all the same: ignored, in a nested repository, or outside the checkout. */
async function uncoveredBy(listing: Listing, keys: readonly Key[], store: Store): Promise<Set<Key>> {
  const isNested = (key: Key): boolean =>
    foldersAbove(key).some((folder) => {
      const entry = listing.get(folder);
      return entry !== undefined && isFolder(entry);
    });

  const beyond = new Set(keys.filter((key) => isOutside(key) || isNested(key)));
  const within = keys.filter((key) => !beyond.has(key));
  return new Set([...beyond, ...(await leftOutOf(store, listing, within))]);
}

/** Folders are only ever put back where they are missing. One that is new goes with its last file. */
function differs({ then, now }: Difference): boolean {
  if (!then) return now !== undefined && !isFolder(now);
  if (!now) return true;
  return !(isFolder(then) && isFolder(now)) && !isSame(then, now);
}
