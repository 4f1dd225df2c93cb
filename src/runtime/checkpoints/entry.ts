import fs, { type Stats } from "node:fs";
import { errorCode, isAbsent } from "../../project/errors.ts";
import { type Key, placeOf } from "./names.ts";
import { diskSpace } from "./objects.ts";

/**
 * One file, link or folder as it was. `object` is empty where the content was not saved. `changedAt` and `inode` tell
 * later that the file is still the same, without reading it.
 */
export type Entry = [key: Key, object: string, mode: number, size: number, changedAt: number, inode: number];

/** How contents are saved, and until when. */
export interface Saving {
  put(bytes: Buffer): string;
  fileBytes: number;
  /** By Date.now(). */
  deadline: number;
}

const { S_IFMT, S_IFDIR, S_IFLNK } = fs.constants;
const QUIETLY = { throwIfNoEntry: false };

export function isSaved([, object]: Entry): boolean {
  return object !== "";
}

export function isFolder([, , mode]: Entry): boolean {
  return (mode & S_IFMT) === S_IFDIR;
}

export function isLink([, , mode]: Entry): boolean {
  return (mode & S_IFMT) === S_IFLNK;
}

/** Whether two entries stand for the same bytes and mode. What was not saved is known by its size and time. */
export function isSame(one: Entry, other: Entry): boolean {
  const [, object, mode, size, changedAt] = one;
  if (mode !== other[2]) return false;
  return isSaved(one) && isSaved(other) ? object === other[1] : size === other[3] && changedAt === other[4];
}

/** The most that these files can take in the store. */
export function spaceOfFiles(entries: readonly (Entry | undefined)[]): number {
  return entries.reduce((sum, entry) => sum + diskSpace(entry?.[3] ?? 0), 0);
}

export function changeTime({ ctimeMs, mtimeMs }: Stats): number {
  return Math.max(ctimeMs, mtimeMs);
}

export function isUnchanged([, , mode, size, changedAt, inode]: Entry, stats: Stats): boolean {
  return changedAt === changeTime(stats) && size === stats.size && mode === stats.mode && inode === stats.ino;
}

/** Undefined where there is nothing, or nothing that we may look at. A link is not followed. */
export function statsOf(top: string, key: Key): Stats | undefined {
  try {
    return fs.lstatSync(placeOf(top, key), QUIETLY);
  } catch (error) {
    if (isAbsent(error) || ["EACCES", "ELOOP", "ENAMETOOLONG"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function unsavedEntry(key: Key, stats: Stats): Entry {
  return [key, "", stats.mode, stats.size, changeTime(stats), stats.ino];
}

/** Saves a file's content, if that is possible within the limits. */
export function saveEntry(top: string, key: Key, stats: Stats, { put, fileBytes, deadline }: Saving): Entry {
  const now = Date.now();
  const bytes = stats.size > fileBytes || now > deadline ? undefined : contentOf(placeOf(top, key), stats);
  if (!bytes) return unsavedEntry(key, stats);

  // A second change within one tick of the file system's clock would leave the same time. Some tick every two seconds.
  const changedAt = changeTime(stats);
  const isSettled = now - changedAt > (changedAt % 1000 === 0 ? 2000 : 50);
  return [key, put(bytes), stats.mode, bytes.length, changedAt, isSettled ? stats.ino : -1];
}

function contentOf(place: string | Buffer, stats: Stats): Buffer | undefined {
  try {
    if (stats.isSymbolicLink()) return fs.readlinkSync(place, "buffer");
    return stats.isFile() ? fs.readFileSync(place) : undefined;
  } catch {
    // It is another user's, locked, or gone by now. The entry then says that it was not saved.
    return undefined;
  }
}
