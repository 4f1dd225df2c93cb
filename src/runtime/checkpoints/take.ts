import path from "node:path";
import { isRebuiltFile } from "../../ecosystem/rebuilt.ts";
import { headOf } from "../../project/checkouts.ts";
import { type Entry, isFolder, isSaved, type Saving, saveEntry, statsOf, unsavedEntry } from "./entry.ts";
import { heldByGit } from "./git-files.ts";
import { type CheckpointLimits, MEGABYTE } from "./limits.ts";
import { isInGitFolder, isWithin, type Key, keyOf, nameOfKey } from "./names.ts";
import { diskSpace, writePrivately } from "./objects.ts";
import { needsPruning, prune } from "./prune.ts";
import { saveScan, scan } from "./scan.ts";
import { type Checkpoint, checkpointFile, readState, STORE_VERSION, type Store, spaceOf, writeState } from "./store.ts";
import { filesAt, type Target } from "./targets.ts";

export interface CheckpointRequest {
  session: string | null;
  /** Ends the sentence "It was taken …". It must hold no secret. */
  reason: string;
  /** The call may change files that it does not name. */
  whole: boolean;
  /** Files that are saved whatever they are, or noted as absent. */
  files?: readonly Key[];
  targets?: readonly Target[];
}

export interface TakenCheckpoint {
  checkpoint: Checkpoint;
  /** Files that the call would destroy, and that neither the checkpoint nor git could give back. */
  unsaved: string[];
}

/** Clients wait 20 seconds for a hook. What a first checkpoint of a large checkout has no time for, the next one saves. */
const SAVING_MS = 9000;
const MAX_REASON_LENGTH = 200;

export function savingWithin(limits: CheckpointLimits, put: Saving["put"]): Saving {
  return { put, fileBytes: limits.fileMb * MEGABYTE, deadline: Date.now() + SAVING_MS };
}

/** One checkpoint may fill a little under half of the store, so that pruning never has to drop the newest. */
export function roomWithin(limits: CheckpointLimits): number {
  return limits.totalMb * MEGABYTE * 0.45;
}

/** The caller is the store's only writer. */
export async function takeCheckpoint(
  store: Store,
  request: CheckpointRequest,
  limits: CheckpointLimits,
): Promise<TakenCheckpoint> {
  const { session, reason, whole, targets = [] } = request;
  const files = (request.files ?? []).filter((key) => !isInGitFolder(key));
  const state = readState(store);
  const saving = savingWithin(limits, store.objects.put);
  const addedBefore = store.objects.added();

  const scanned = whole ? await scan(store, state.listings[store.checkout], saving, roomWithin(limits)) : undefined;
  const isListed = (key: Key): boolean => scanned?.holds(key) ?? false;
  const savingNamed = { ...saving, deadline: saving.deadline + SAVING_MS / 3 };
  const named = saveNamed(store, { files, targets }, isListed, savingNamed, limits);

  const checkpoint: Checkpoint = {
    version: STORE_VERSION,
    id: state.nextId,
    time: new Date().toISOString(),
    checkout: store.checkout,
    session,
    reason: reason.replace(/\s+/g, " ").slice(0, MAX_REASON_LENGTH),
    head: headOf(store.top),
    listing: scanned && saveScan(store, scanned),
    named: [...named.entries.values()],
    absent: files.filter((key) => !isListed(key) && !named.entries.has(key)),
  };

  const next = {
    ...state,
    nextId: state.nextId + 1,
    count: state.count + 1,
    bytes: state.bytes + store.objects.added() - addedBefore + spaceOf(checkpoint),
    listings: checkpoint.listing ? { ...state.listings, [store.checkout]: checkpoint.listing } : state.listings,
  };
  writeState(store, next);
  writePrivately(checkpointFile(store, checkpoint.id), JSON.stringify(checkpoint));
  if (needsPruning(next, limits)) prune(store, next, limits);

  const unsaved = [...new Set([...named.endangered, ...unsavedAt(store.top, targets, scanned?.unsaved ?? [])])];
  const held = unsaved.length > 0 ? heldByGit(store) : undefined;
  return { checkpoint, unsaved: unsaved.filter((key) => !held?.has(key)).map(nameOfKey) };
}

interface Named {
  entries: Map<Key, Entry>;
  /** What would be destroyed, and was not saved. */
  endangered: Key[];
}

function saveNamed(
  { top }: Store,
  { files, targets }: { files: readonly Key[]; targets: readonly Target[] },
  isListed: (key: Key) => boolean,
  saving: Saving,
  limits: CheckpointLimits,
): Named {
  const named: Named = { entries: new Map(), endangered: [] };
  const isHeld = (key: Key): boolean => named.entries.has(key) || isListed(key);
  let room = roomWithin(limits);

  for (const key of files.filter((each) => !isHeld(each))) {
    const stats = statsOf(top, key);
    const entry = stats && saveEntry(top, key, stats, saving);
    if (entry) named.entries.set(key, entry);
    if (entry && !isSaved(entry) && !isFolder(entry) && !isRebuiltFile(key)) named.endangered.push(key);
  }

  for (const target of targets) {
    for (const [key, stats] of filesAt(top, target)) {
      if (isHeld(key)) continue;

      const isOver = diskSpace(stats.size) > room || Date.now() > saving.deadline;
      const entry = isOver ? unsavedEntry(key, stats) : saveEntry(top, key, stats, saving);
      named.entries.set(key, entry);

      if (isSaved(entry)) room -= diskSpace(stats.size);
      else if (target.destroyed && !stats.isDirectory()) named.endangered.push(key);
      // Walking on through a folder that cannot be saved whole would only use up the hook's time.
      if (isOver && !stats.isDirectory()) break;
    }
  }
  return named;
}

/** `filesAt` passes over folders with names such as `build`, in which git may list files all the same. */
function unsavedAt(top: string, targets: readonly Target[], unsaved: readonly Key[]): Key[] {
  const isAt = (key: Key, { path: place, only }: Target): boolean =>
    isWithin(keyOf(top, place), key) && (only?.(path.posix.basename(key)) ?? true);
  return unsaved.filter((key) => targets.some((target) => target.destroyed && isAt(key, target)));
}
