import { existsSync } from "node:fs";
import path from "node:path";
import { BUILT_IN_PACKS, builtInPack } from "../../project/config/answers.ts";
import { HarnessError } from "../../project/errors.ts";
import type { Manifest } from "../../project/manifest.ts";
import { memoised, once } from "../../project/memo.ts";
import { isInside, relativeTo, resolveIn, toPosix } from "../../project/paths.ts";
import { type DiskView, textThrough } from "../reconcile/disk.ts";
import { copyPath, lostCopy, packCopiedTo, parseCopy, printCopy, sourceOfCopy } from "./copy.ts";
import { areSameFiles, type Fetched, fetchPack } from "./fetch.ts";
import { parseSource } from "./source.ts";

/** A team's pack as it is pinned, with the text of its committed copy. */
interface Pinned extends Fetched {
  copy: string;
}

/** The team's packs that one run can reach: the committed copies, and the sources. */
export interface PackStore {
  /** Takes a pack's name, folder or URL as typed, and returns the source that the config stores. */
  sourceFor(typed: string): string;
  /** Goes to the source only for a pack that is new, or to `update` it. */
  pinned(source: string, update: boolean): Promise<Pinned>;
}

export function openPackStore(disk: DiskView, files: readonly string[], manifest: Manifest | undefined): PackStore {
  const { root } = disk;
  /** Credentials that were typed into a URL serve this run only. */
  const typedUrls = new Map<string, string>();
  const fetchOnce = memoised((source: string) => fetchPack(root, parseSource(typedUrls.get(source) ?? source)));

  // Each copy names its source, which helps where the manifest is being rebuilt, or knows only one of two merged branches.
  const known = once(() => [
    ...(manifest?.packs ?? []),
    ...files.flatMap((file) => {
      const name = packCopiedTo(file);
      const source = name && sourceOfCopy(textThrough(disk, file) ?? "");
      return name && source ? [{ name, source }] : [];
    }),
  ]);

  function sourceFor(typed: string): string {
    const named = builtInPack(typed) ?? known().find(({ name }) => name === typed.toLowerCase())?.source;
    if (named !== undefined) return named;

    const { text, place, ref, url } = parseSource(typed);
    if (url !== undefined) {
      typedUrls.set(text, typed);
      return text;
    }

    const folder = [resolveIn(root, path.resolve(place)), path.resolve(root, place)].find((candidate) =>
      existsSync(candidate),
    );
    if (folder === undefined && !/[/\\]/.test(place)) {
      const names = new Set([...BUILT_IN_PACKS, ...known().map(({ name }) => name)]);
      throw new HarnessError(`there is no pack or folder called "${place}"`, {
        remedy: `Valid values: ${[...names].join(", ")}, a folder, a git URL, or none.`,
      });
    }
    return storedFolder(root, folder ?? path.resolve(place), place) + (ref === undefined ? "" : `#${ref}`);
  }

  async function pinned(source: string, update: boolean): Promise<Pinned> {
    const { text } = parseSource(source);
    const name = known().find((pack) => pack.source === text)?.name;
    const held = name === undefined ? undefined : readCopy(disk, name, text);

    if (name !== undefined && !update) {
      if (held) return held;
      throw lostCopy(copyPath(name));
    }

    // A new commit with the same files does not move the pin, or every repository that uses the pack would change.
    const fetched = await fetchOnce(source);
    const gainsCommit = !held?.commit && fetched.commit !== undefined;
    return held && areSameFiles(held.files, fetched.files) && !gainsCommit
      ? held
      : { ...fetched, copy: printCopy(text, fetched) };
  }

  return { sourceFor, pinned };
}

function readCopy(disk: DiskView, name: string, source: string): Pinned | undefined {
  const copy = textThrough(disk, copyPath(name)) ?? "";
  const fetched = sourceOfCopy(copy) === source ? parseCopy(copy, copyPath(name)) : undefined;
  return fetched && { ...fetched, copy };
}

/** A relative folder is stored as seen from the repository, and starts with a dot to tell it from our own packs. */
function storedFolder(root: string, folder: string, typed: string): string {
  if (path.isAbsolute(typed) && !isInside(root, folder)) return toPosix(folder);

  const relative = relativeTo(root, folder);
  return /^\.\.?(\/|$)/.test(relative) || path.isAbsolute(relative) ? relative : `./${relative}`;
}
