import fs from "node:fs";
import path from "node:path";
import { HarnessError } from "../../project/errors.ts";
import { filesTouchedBy, isAltered, type Originals } from "./authorship.ts";
import type { Change } from "./change.ts";
import { scanWithoutSaving } from "./changes.ts";
import { type Entry, isFolder, isLink, isSaved, statsOf } from "./entry.ts";
import { leftOutOf } from "./git-files.ts";
import type { CheckpointLimits } from "./limits.ts";
import type { Listing } from "./listing.ts";
import { isOutside, isWithin, type Key, keyOf, nameOfKey } from "./names.ts";
import type { OwnFiles, SessionRecord } from "./sessions.ts";
import { type Checkpoint, checkpointIds, readCheckpoint, type Store } from "./store.ts";

/** The checkpoints of all checkouts since a session's last stop, oldest first. */
export interface Turn {
  checkpoints: Checkpoint[];
  cursor: number;
  /** False when the session is not on record, or some of these checkpoints were pruned or are damaged. */
  isWhole: boolean;
}

export interface OwnChanges extends OwnFiles {
  /** Some of them were made since the last stop. */
  areRecent: boolean;
}

export interface RecordedChange extends Change {
  /** Undefined for a file that did not exist, or was not saved. */
  readBefore(file: string): Buffer | undefined;
}

export function readTurn(store: Store, session: string, record: SessionRecord | undefined): Turn {
  const from = record?.cursor ?? 0;
  const ids = checkpointIds(store).filter((id) => id > from);
  const checkpoints = ids.toReversed().flatMap((id) => readCheckpoint(store, id) ?? []);
  const cursor = ids[0] ?? from;

  const isWhole = record
    ? checkpoints.length === cursor - from
    : checkpoints.some((checkpoint) => checkpoint.session === session);
  return { checkpoints, cursor, isWhole };
}

/** What differs now in the store's checkout by a session's doing. A change that was put back is none. */
export async function ownChanges(
  store: Store,
  session: string,
  turn: Turn,
  unsettled: OwnFiles | undefined,
  limits: CheckpointLimits,
): Promise<OwnChanges | undefined> {
  const here = turn.checkpoints.filter(({ checkout }) => checkout === store.checkout);
  const start = here.findIndex((checkpoint) => checkpoint.session === session);
  const first = here[start];
  const origin = unsettled ?? (first && { since: Date.parse(first.time), head: first.head });
  if (!origin) return undefined;

  const now = await scanWithoutSaving(store, limits);
  const touched = first ? filesTouchedBy(session, here.slice(start), store, now) : new Map();
  const recent = await stillAltered(store, touched, now);
  const before = await stillAltered(store, new Map([...touched, ...(unsettled?.before ?? [])]), now);

  return { since: origin.since, head: origin.head, before: [...before], areRecent: recent.size > 0 };
}

/** An edit may name a file that git ignores, which no listing has. Such a file is no part of the change. */
async function stillAltered(store: Store, originals: Originals, now: Listing): Promise<Originals> {
  const altered = [...originals].filter(([key, entry]) => !isOutside(key) && isAltered(entry, now.get(key)));
  const unlisted = altered.map(([key]) => key).filter((key) => !now.get(key));
  const gone = new Set(unlisted.filter((key) => statsOf(store.top, key)?.isFile() !== true));
  const ignored = await leftOutOf(store, now, [...gone]);

  return new Map(altered.filter(([key]) => now.get(key) || (gone.has(key) && !ignored.has(key))));
}

/** Those of the files that lie in the project at `root`, which may be a folder below the checkout's top. */
export function recordedChange(store: Store, root: string, { before, since, head }: OwnFiles): RecordedChange {
  const folder = keyOf(store.top, fs.realpathSync.native(root));
  const below = (key: Key): string => nameOfKey(folder === "." ? key : key.slice(folder.length + 1));
  const originals = new Map(before.filter(([key]) => isWithin(folder, key)).map(([key, entry]) => [below(key), entry]));

  function writeOriginal(place: string, entry: Entry): void {
    if (!isSaved(entry)) throw new HarnessError(`no checkpoint could save ${nameOfKey(entry[0])}`);

    const bytes = store.objects.get(entry[1]);
    fs.mkdirSync(path.dirname(place), { recursive: true });
    if (isLink(entry)) fs.symlinkSync(bytes, place);
    else fs.writeFileSync(place, bytes, { mode: entry[2] });
  }

  return {
    files: [...originals.keys()].sort(),
    base: head ?? "HEAD",
    since,
    readBefore(file) {
      const entry = originals.get(file);
      return entry && isSaved(entry) ? store.objects.get(entry[1]) : undefined;
    },
    async writeBefore(into, files) {
      for (const file of files) {
        const entry = originals.get(file);
        if (entry && !isFolder(entry)) writeOriginal(path.join(into, file), entry);
      }
    },
  };
}
