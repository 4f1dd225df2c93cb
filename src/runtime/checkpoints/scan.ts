import type { Stats } from "node:fs";
import { memoised, once } from "../../project/memo.ts";
import {
  changeTime,
  type Entry,
  isFolder,
  isSaved,
  isUnchanged,
  type Saving,
  saveEntry,
  spaceOfFiles,
  statsOf,
  unsavedEntry,
} from "./entry.ts";
import { listKeys } from "./git-files.ts";
import { type Listing, MAX_DIFFERENCES } from "./listing.ts";
import { foldersAbove, type Key } from "./names.ts";
import { diskSpace } from "./objects.ts";
import { type BaseSummary, indexObjects, summaryFromIndex, writeIndex } from "./stat-index.ts";
import type { Store } from "./store.ts";

export interface Scan {
  listing: Listing;
  /** Whether the listing has this file's content. It answers without reading the base. */
  holds(key: Key): boolean;
  /** Files whose content the listing lacks. */
  unsaved: Key[];
  /** By Date.now(). */
  startedAt: number;
  /** No index could spare this scan most of its work. */
  wasSlow: boolean;
}

/** What an earlier scan found. */
interface Previous extends BaseSummary {
  listing: Listing;
  /** The base's keys, for `lookAt` to tick off. The set is made while git is still listing the files. */
  unlisted: Set<Key>;
  /** The listing's base has been read. */
  isRead: boolean;
}

/**
 * The checkout as it is now. Only files that changed since the listing `previousId` are read. When time or `roomBytes`
 * runs out, the files that changed longest ago go unsaved: git is the most likely to have those.
 */
export async function scan(
  store: Store,
  previousId: string | undefined,
  saving: Saving,
  roomBytes: number,
): Promise<Scan> {
  const startedAt = Date.now();
  const [listed, previous] = await Promise.all([listKeys(store), previousScan(store, previousId)]);
  const { base } = previous.listing;
  const { differences, changed } = await lookAt(store, listed, previous);

  const mayBeCrowded = previous.bytes + spaceOfFiles([...differences.values()]) > roomBytes;
  const crowdedOut = mayBeCrowded ? oldestPast(roomBytes, store.listings.over(base, differences), saving) : [];
  for (const [key, , ...rest] of crowdedOut) {
    differences.set(key, [key, "", ...rest]);
    changed.delete(key);
  }

  for (const [key, stats] of [...changed].sort(([, one], [, other]) => changeTime(other) - changeTime(one))) {
    differences.set(key, saveEntry(store.top, key, stats, saving));
  }

  const unsaved = [...differences].filter(([, entry]) => entry && !isSaved(entry) && !isFolder(entry));
  if (previous.isRead) dropUnchanged(differences, store.listings.over(base, new Map()));

  const listing = store.listings.over(base, differences);
  const inBase = once(() => new Set(previous.keys));
  const holds = (key: Key): boolean =>
    previous.isRead || differences.has(key) ? Boolean(listing.get(key)?.[1]) : inBase().has(key);
  return { listing, holds, unsaved: unsaved.map(([key]) => key), startedAt, wasSlow: previous.isRead };
}

/** Gives the stored listing's id, and leaves what makes the next scan quick. */
export function saveScan(store: Store, { listing, startedAt, wasSlow }: Scan): string {
  const keepsBase = listing.base !== undefined && listing.differences.size <= MAX_DIFFERENCES;
  const stored = keepsBase ? listing : store.listings.rebase(listing);

  if (!keepsBase && listing.base !== undefined) indexObjects(listing.base).forEach(store.objects.remove);
  if (!keepsBase || wasSlow) writeIndex(store, stored, startedAt);
  return store.listings.save(stored);
}

async function previousScan(store: Store, id: string | undefined): Promise<Previous> {
  try {
    if (id !== undefined) return await recall(store, store.listings.load(id));
  } catch {
    // The previous listing only saves work, so where it is damaged everything is read again.
  }
  return recall(store, store.listings.over(undefined, new Map()));
}

async function recall(store: Store, listing: Listing): Promise<Previous> {
  const summary = listing.base === undefined ? undefined : await summaryFromIndex(store, listing.base);
  if (summary && summary.suspects.size <= MAX_DIFFERENCES) {
    return { ...summary, listing, unlisted: new Set(summary.keys), isRead: false };
  }

  const base = store.listings.over(listing.base, new Map()).all();
  const keys = [...base.keys()];
  const read = { keys, bytes: spaceOfFiles([...base.values()]), suspects: new Set(keys) };
  return { ...read, ...summary, listing, unlisted: new Set(keys), isRead: true };
}

interface Look {
  /** From the base. The entries of files that have to be read are not saved yet. */
  differences: Map<Key, Entry | undefined>;
  /** The files that have to be read. */
  changed: Map<Key, Stats>;
}

async function lookAt(store: Store, listed: readonly Key[], previous: Previous): Promise<Look> {
  const { differences, changed }: Look = { differences: new Map(), changed: new Map() };
  const { suspects, unlisted } = previous;
  const known = previous.isRead ? previous.listing : previous.listing.differences;
  const isRealFolder = memoised((key: Key) => statsOf(store.top, key)?.isDirectory() === true);

  function note(key: Key, stats: Stats): void {
    const entry = known.get(key);
    const isKnown = entry !== undefined && isSaved(entry) && isUnchanged(entry, stats);

    unlisted.delete(key);
    if (!isKnown) changed.set(key, stats);
    if (!isKnown || previous.listing.differences.has(key)) {
      differences.set(key, isKnown ? entry : unsavedEntry(key, stats));
    }
  }

  async function visit(keys: readonly Key[]): Promise<void> {
    for (const listedKey of keys.filter((key) => suspects.has(key) || !unlisted.delete(key))) {
      // Where a link has replaced a tracked folder, git still lists the folder's files, and they seem to be there.
      const key = listedKey.replace(/\/$/, "");
      const stats = foldersAbove(key).every(isRealFolder) ? statsOf(store.top, key) : undefined;
      if (!stats || (stats.isDirectory() && !statsOf(store.top, `${key}/.git`))) continue;

      // Git ends the name of an untracked repository with a slash. Its files are its own affair, unlike a submodule's.
      if (stats.isDirectory() && key === listedKey) await visit(await listKeys(store, key));
      else note(key, stats);
    }
  }

  await visit(listed);
  for (const key of unlisted) differences.set(key, undefined);
  return { differences, changed };
}

/** A file that cannot be saved is looked at every time, and would otherwise count as a difference every time. */
function dropUnchanged(differences: Look["differences"], base: Listing): void {
  for (const [key, entry] of differences) {
    if (entry && String(entry) === String(base.get(key))) differences.delete(key);
  }
}

function oldestPast(roomBytes: number, listing: Listing, { fileBytes }: Saving): Entry[] {
  const entries = [...listing.all().values()].filter((entry) => entry[3] <= fileBytes);
  const past: Entry[] = [];
  let bytes = spaceOfFiles(entries);

  for (const entry of entries.sort((one, other) => one[4] - other[4])) {
    if (bytes <= roomBytes) break;
    past.push(entry);
    bytes -= diskSpace(entry[3]);
  }
  return past;
}
