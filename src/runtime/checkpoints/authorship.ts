import { type Entry, isFolder, isSame } from "./entry.ts";
import { keysToCompare, type Listing } from "./listing.ts";
import type { Key } from "./names.ts";
import type { Checkpoint, Store } from "./store.ts";

/** Files as they were before a session changed them. Null where there was none. */
export type Originals = Map<Key, Entry | null>;

/** A time in which whatever changes in the checkout is taken for the session's doing. */
interface Interval {
  from: Listing;
  /** By Date.now(). An edit's checkpoint ends it, though only the next listing shows what changed. */
  until: number;
  /** A call of the session opened it, and not just its start. */
  byCall: boolean;
}

/** Nested repositories are listed as folders, and what happens in them is their own affair. */
export function isAltered(before: Entry | null | undefined, now: Entry | undefined): boolean {
  if (before && now) return before !== now && !(isFolder(before) && isFolder(now)) && !isSame(before, now);

  const only = before ?? now;
  return only !== undefined && !isFolder(only);
}

function isBeforeCall({ reason }: Checkpoint): boolean {
  return reason.startsWith("before ");
}

/**
 * The files that a session may have changed: those that its edits named, and those that changed after one of its
 * whole checkpoints and before its next, unless another session's edit named them. `checkpoints` are oldest first.
 */
export function filesTouchedBy(
  session: string,
  checkpoints: readonly Checkpoint[],
  store: Store,
  now: Listing,
): Originals {
  const originals: Originals = new Map();
  /** What other sessions are about to edit, as it was then. */
  const theirs: Originals = new Map();
  let interval: Interval | undefined;

  function claim(key: Key, original: Entry | null | undefined): void {
    if (!originals.has(key)) originals.set(key, original ?? null);
  }

  function claimIfAltered({ from, until }: Interval, key: Key, entry: Entry | undefined): void {
    const changedAt = entry?.[4] ?? 0;
    if (isAltered(from.get(key), entry) && changedAt <= until && !theirs.has(key)) claim(key, from.get(key));
  }

  function advanceTo(listing: Listing): void {
    if (interval)
      for (const key of keysToCompare(interval.from, listing)) claimIfAltered(interval, key, listing.get(key));
    for (const [key, entry] of theirs) if (isAltered(entry, listing.get(key))) theirs.delete(key);

    interval = interval?.until === Number.POSITIVE_INFINITY ? { ...interval, from: listing } : undefined;
  }

  for (const checkpoint of checkpoints) {
    const isOwn = checkpoint.session === session;
    const named: [Key, Entry | undefined][] = [
      ...checkpoint.named.map((entry): [Key, Entry] => [entry[0], entry]),
      ...checkpoint.absent.map((key): [Key, undefined] => [key, undefined]),
    ];

    if (checkpoint.listing !== undefined) {
      const listing = store.listings.load(checkpoint.listing);
      advanceTo(listing);

      if (isOwn) {
        const byCall = isBeforeCall(checkpoint) || interval?.byCall === true;
        interval = { from: listing, until: Number.POSITIVE_INFINITY, byCall };
      } else if (isBeforeCall(checkpoint) && !interval?.byCall) {
        // This session has run nothing yet, and someone else's command is about to.
        interval = undefined;
      }
    } else if (isOwn) {
      for (const [key, entry] of named) {
        if (interval) claimIfAltered(interval, key, entry);
        claim(key, entry);
      }
      if (interval) interval.until = Math.min(interval.until, Date.parse(checkpoint.time));
    } else {
      for (const [key, entry] of named) {
        if (interval) claimIfAltered(interval, key, entry);
        theirs.set(key, entry ?? null);
      }
    }
  }

  advanceTo(now);
  return originals;
}
