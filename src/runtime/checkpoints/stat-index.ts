// Node needs three times as long as git to look at every file of a checkout. So beside a base listing we keep an index
// in git's format (version 2 of gitformat-index), and `git diff-files` tells which files may have changed since.
// We write it ourselves because git would read and hash every file to do so.
import { createHash } from "node:crypto";
import { type BigIntStats, existsSync, lstatSync, readFileSync } from "node:fs";
import { type Entry, isLink, isSaved, spaceOfFiles } from "./entry.ts";
import { keysChangedSince } from "./git-files.ts";
import { type Listing, MAX_DIFFERENCES } from "./listing.ts";
import { type Key, placeOf } from "./names.ts";
import type { Store } from "./store.ts";

/** What is known of a base listing without reading it. */
export interface BaseSummary {
  keys: readonly Key[];
  /** The disk space that its files would take. */
  bytes: number;
  /** Holds each file that has changed or is gone since, or that the base did not save. */
  suspects: ReadonlySet<Key>;
}

/** Git compares times in whole seconds, so it could miss a second change of a file that has only just changed. */
const SETTLED_MS = 2000;

/** Git counts an empty file as changed unless it has this id. No other file's id is looked at. */
const EMPTY_BLOB = Buffer.from("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "hex");
const HEADER_BYTES = 12;
const FIELD_BYTES = 62;
const MAX_NAME_LENGTH = 0xfff;
const MODES = { link: 0o120000n, program: 0o100755n, file: 0o100644n };
const SECOND_NS = 1_000_000_000n;

/** The names, among the store's objects, of a base's index and of the list of its keys. */
export function indexObjects(base: string): [index: string, keys: string] {
  return [`${base}.index`, `${base}.keys`];
}

/** Undefined where the base has no index that git can read. */
export async function summaryFromIndex(store: Store, base: string): Promise<BaseSummary | undefined> {
  const [indexFile = "", keysFile = ""] = indexObjects(base).map(store.objects.fileOf);
  if (!existsSync(indexFile) || !store.objects.has(base)) return undefined;

  try {
    const stored = readFileSync(keysFile, "latin1");
    const changed = keysChangedSince(store, indexFile);
    const { keys, bytes } = JSON.parse(stored);
    const suspects = new Set(await changed);

    // Git takes a missing index for an empty one, and another hook may have replaced the base just now.
    return existsSync(indexFile) ? { keys, bytes, suspects } : undefined;
  } catch {
    return undefined;
  }
}

/** Writes the index for the base of a listing that was found right at `checkedAt`, by Date.now(). */
export function writeIndex(store: Store, listing: Listing, checkedAt: number): void {
  // Git for Windows does not see a file's change time, and so would miss a change that keeps the size and the date.
  if (process.platform === "win32" || listing.base === undefined) return;

  const isTrusted = (entry: Entry): boolean =>
    isSaved(entry) && entry[4] < checkedAt - SETTLED_MS && !listing.differences.has(entry[0]);
  const base = listing.differences.size === 0 ? listing : store.listings.over(listing.base, new Map());
  const entries = [...base.all().values()].sort(([one], [other]) => (one < other ? -1 : 1));
  if (entries.filter((entry) => !isTrusted(entry)).length > MAX_DIFFERENCES) return;

  const header = Buffer.alloc(HEADER_BYTES, "DIRC");
  header.writeUInt32BE(2, 4);
  header.writeUInt32BE(entries.length, 8);

  const records = entries.map((entry) => recordOf(entry, isTrusted(entry) ? statsIfSame(store, entry) : undefined));
  const content = Buffer.concat([header, ...records]);
  const summary = { keys: entries.map(([key]) => key), bytes: spaceOfFiles(entries) };

  const [index, keys] = indexObjects(listing.base);
  store.objects.putAs(keys, Buffer.from(JSON.stringify(summary), "latin1"));
  store.objects.putAs(index, Buffer.concat([content, createHash("sha1").update(content).digest()]));
}

/** With nanoseconds, which some builds of git compare. */
function statsIfSame({ top }: Store, [key, , mode, size, changedAt, inode]: Entry): BigIntStats | undefined {
  try {
    const stats = lstatSync(placeOf(top, key), { bigint: true });
    const isSameFile = Number(stats.ino) === inode && Number(stats.size) === size && Number(stats.mode) === mode;
    return isSameFile && stats.ctimeMs <= changedAt ? stats : undefined;
  } catch {
    return undefined;
  }
}

/** Without `stats` the times are zero, and git names the file every time. */
function recordOf(entry: Entry, stats: BigIntStats | undefined): Buffer {
  const [key, , mode] = entry;
  const { ctimeNs = 0n, mtimeNs = 0n, dev = 0n, ino = 0n, uid = 0n, gid = 0n, size = 0n } = stats ?? {};
  const times = [ctimeNs, mtimeNs].flatMap((time) => [time / SECOND_NS, time % SECOND_NS]);
  const kind = isLink(entry) ? "link" : mode & 0o100 ? "program" : "file";

  // One to eight zero bytes end the name, and make the length a multiple of eight.
  const record = Buffer.alloc((FIELD_BYTES + key.length + 8) & ~7);
  let offset = 0;

  for (const field of [...times, dev, ino, MODES[kind], uid, gid, size]) {
    offset = record.writeUInt32BE(Number(BigInt.asUintN(32, field)), offset);
  }
  offset += EMPTY_BLOB.copy(record, offset);
  offset = record.writeUInt16BE(Math.min(key.length, MAX_NAME_LENGTH), offset);
  record.write(key, offset, "latin1");
  return record;
}
