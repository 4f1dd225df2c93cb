import fs from "node:fs";
import path from "node:path";
import { checkoutAt, vaultOf } from "../../project/checkouts.ts";
import { assertKnownVersion } from "../../project/errors.ts";
import { isRecord, strictJson } from "../../project/json/parse.ts";
import { exclusively } from "../../project/lock.ts";
import { readText } from "../../project/text.ts";
import type { Entry } from "./entry.ts";
import { type Listings, openListings } from "./listing.ts";
import type { Key } from "./names.ts";
import { diskSpace, type Objects, openObjects, writePrivately } from "./objects.ts";

export const STORE_VERSION = 1;

/** A clone's checkpoints, as one of its checkouts sees them. All checkouts share the contents and the limits. */
export interface Store {
  folder: string;
  top: string;
  /** Tells this checkout from the clone's others. It stays the same when the clone is moved. */
  checkout: string;
  /** Undefined where the project is not a git repository yet. */
  gitFolder?: string;
  objects: Objects;
  listings: Listings;
}

export interface Checkpoint {
  version: number;
  /** Counts up from 1. */
  id: number;
  time: string;
  checkout: string;
  /** Null for one that no agent's call caused. */
  session: string | null;
  /** Starts with "before" for one that a call caused. */
  reason: string;
  /** The commit that was checked out, where git's files tell. */
  head?: string;
  /** The id of the whole checkout's listing. A call that names its files needs none. */
  listing?: string;
  /** What the call named and the listing lacks. */
  named: Entry[];
  /** Files that the call named, and that did not exist. */
  absent: Key[];
}

export interface StoreState {
  version: number;
  nextId: number;
  /** Disk space and checkpoints, as counted at the last pruning and since. */
  bytes: number;
  count: number;
  prunedAt: number;
  /** Each checkout's latest listing, which tells the next checkpoint what it need not read again. */
  listings: Record<string, string>;
}

export function openStore(root: string): Store {
  const real = fs.realpathSync.native(root);
  const { top = real, gitFolder, commonFolder } = checkoutAt(real) ?? {};
  const folder = path.join(vaultOf(real), "checkpoints");
  const checkout = gitFolder === undefined || gitFolder === commonFolder ? "." : path.basename(gitFolder);
  const objects = openObjects(path.join(folder, "objects"));

  return { folder, top, checkout, gitFolder, objects, listings: openListings(objects) };
}

/** Runs `work` as the only writer. Every file is written by rename, so readers need no lock, and a kill breaks nothing. */
export function writing<T>(store: Store, work: () => Promise<T>): Promise<T> {
  fs.mkdirSync(store.folder, { recursive: true, mode: 0o700 });
  return exclusively({ root: "", folder: path.join(store.folder, "lock"), busy: "a checkpoint is being taken" }, work);
}

export function readState(store: Store): StoreState {
  const known = readStored<StoreState>(path.join(store.folder, "state.json"));
  const nextId = known?.nextId ?? (checkpointIds(store)[0] ?? 0) + 1;
  return known ?? { version: STORE_VERSION, nextId, bytes: 0, count: 0, prunedAt: 0, listings: {} };
}

export function writeState(store: Store, state: StoreState): void {
  writePrivately(path.join(store.folder, "state.json"), JSON.stringify(state));
}

export function checkpointFile(store: Store, id: number): string {
  return path.join(store.folder, "log", `${id}.json`);
}

export function spaceOf(checkpoint: Checkpoint): number {
  return diskSpace(JSON.stringify(checkpoint).length);
}

/** Of every checkout, newest first. */
export function checkpointIds(store: Store): number[] {
  const log = path.dirname(checkpointFile(store, 0));
  const names = fs.existsSync(log) ? fs.readdirSync(log) : [];
  return names
    .filter((name) => name.endsWith(".json"))
    .map((name) => Number.parseInt(name, 10))
    .sort((one, other) => other - one);
}

export function readCheckpoint(store: Store, id: number): Checkpoint | undefined {
  return readStored<Checkpoint>(checkpointFile(store, id));
}

/** This checkout's checkpoints, newest first. Each is read when its turn comes. */
export function* checkpointsOf(store: Store): Generator<Checkpoint> {
  for (const id of checkpointIds(store)) {
    const checkpoint = readCheckpoint(store, id);
    if (checkpoint?.checkout === store.checkout) yield checkpoint;
  }
}

export function readStored<T>(file: string): T | undefined {
  const value = strictJson(readText(file) ?? "");
  if (!isRecord(value)) return undefined;

  assertKnownVersion(file, value.version, STORE_VERSION);
  return value as T;
}
