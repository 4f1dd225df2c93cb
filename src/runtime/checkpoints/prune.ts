import fs from "node:fs";
import { recovering } from "../../project/errors.ts";
import { type CheckpointLimits, MAX_CHECKPOINTS, MEGABYTE } from "./limits.ts";
import { storedListing } from "./listing.ts";
import { indexObjects } from "./stat-index.ts";
import {
  type Checkpoint,
  checkpointFile,
  checkpointIds,
  readCheckpoint,
  type Store,
  type StoreState,
  spaceOf,
  writeState,
} from "./store.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

/** Pruning reads the whole store, so it makes room for many calls at once. */
const SHARE_KEPT = 0.8;

export function needsPruning({ bytes, count, prunedAt }: StoreState, { totalMb }: CheckpointLimits): boolean {
  return bytes > totalMb * MEGABYTE || count > MAX_CHECKPOINTS || Date.now() - prunedAt > DAY_MS;
}

/** Drops the oldest checkpoints until the rest are within the limits, and then the contents that only they held. */
export function prune(store: Store, state: StoreState, { totalMb, days }: CheckpointLimits): void {
  const sizes = store.objects.sizes();
  const ids = checkpointIds(store);
  const kept = new Set<string>();
  let count = 0;
  let bytes = 0;

  for (const id of ids) {
    const checkpoint = readCheckpoint(store, id);
    const objects = checkpoint ? objectsOf(store, checkpoint, kept) : [];
    const space = objects.reduce((sum, object) => sum + (sizes.get(object) ?? 0), checkpoint ? spaceOf(checkpoint) : 0);

    const isOld = checkpoint !== undefined && Date.now() - Date.parse(checkpoint.time) > days * DAY_MS;
    const isFull = bytes + space > totalMb * MEGABYTE * SHARE_KEPT || count >= MAX_CHECKPOINTS * SHARE_KEPT;
    if (count > 0 && (isOld || isFull)) break;

    for (const object of objects) kept.add(object);
    bytes += space;
    count++;
  }

  // In this order, a kill at any point leaves nothing that refers to what is gone.
  const listings = Object.fromEntries(Object.entries(state.listings).filter(([, id]) => kept.has(id)));
  writeState(store, { ...state, listings });
  for (const id of ids.slice(count).reverse()) fs.rmSync(checkpointFile(store, id));
  for (const object of sizes.keys()) if (!kept.has(object)) store.objects.remove(object);
  writeState(store, { ...state, listings, bytes, count, prunedAt: Date.now() });
}

/** The objects that a checkpoint needs, less those that are `known`. */
function objectsOf(store: Store, { listing, named }: Checkpoint, known: ReadonlySet<string>): string[] {
  const objects = new Set(named.map(([, object]) => object));

  for (let id = listing; id !== undefined && !known.has(id); ) {
    const { base, entries } = readOrNothing(store, id);
    for (const object of [id, ...indexObjects(id)]) objects.add(object);
    for (const [, object] of entries) objects.add(object);
    id = base;
  }
  return [...objects].filter((object) => !known.has(object));
}

/** A damaged listing must not keep the store from being pruned. */
function readOrNothing({ objects }: Store, id: string): ReturnType<typeof storedListing> {
  return recovering(
    () => storedListing(objects, id),
    () => ({ entries: [], removed: [] }),
  );
}
