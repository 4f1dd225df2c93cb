import { lstatSync, readFileSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import path from "node:path";
import { errorCode } from "../../project/errors.ts";
import { splitNul, tryGit } from "../../project/git.ts";
import type { Manifest } from "../../project/manifest.ts";
import { memoised, once } from "../../project/memo.ts";
import { isInside, relativeTo } from "../../project/paths.ts";
import { plainText } from "../../project/text.ts";

/** A file, or with `link` a symlink, whose bytes are then empty. */
export interface FileState {
  bytes: Buffer;
  executable?: boolean;
  link?: string;
}

/** The path that a write really lands on, or why none may. */
type Location = { target: string } | { obstacle: string };

/** The repository as this run first saw it. */
export interface DiskView {
  root: string;
  /** Follows symlinks, as long as they stay in the repository. `ownLink` leaves a link at the very end alone. */
  locate(file: string, ownLink?: boolean): Location;
  locateFolder(folder: string): Location;
  read(target: string): FileState | undefined;
  /** Every target that was asked for so far, be it there or not. */
  pathsRead(): string[];
}

/** The repository before this run. */
export interface Repository {
  disk: DiskView;
  /** As git lists them. */
  files: readonly string[];
  manifest?: Manifest;
}

export function openDiskView(root: string): DiskView {
  const realRoot = statOf(root) ? realpathSync(root) : root;
  const files = new Map<string, FileState | undefined>();
  const read = memoised((target: string) => readState(path.join(realRoot, target)), files);
  const locateFolder = memoised(
    (folder: string): Location => (folder === "." ? { target: "." } : step(folder, "folder", false)),
  );
  const plainLinks = once(() => linksCheckedOutAsFiles(realRoot));

  function step(file: string, kind: "file" | "folder", ownLink: boolean): Location {
    const name = path.posix.basename(file);
    const climbs = name === ".." || name.includes(path.sep) || path.isAbsolute(file);
    if (climbs) return { obstacle: `${file} is outside the repository` };

    const parent = locateFolder(path.posix.dirname(file));
    if ("obstacle" in parent) return parent;

    const plain = path.join(realRoot, parent.target, name);
    let absolute = plain;
    let stats = statOf(absolute);
    const plainLink =
      stats?.isFile() && holdsOnlyAPath(absolute, stats) && plainLinks().has(relativeTo(realRoot, absolute));
    if ((plainLink || stats?.isSymbolicLink()) && !ownLink) {
      const real = resolveLink(plainLink ? path.resolve(absolute, "..", readFileSync(absolute, "utf8")) : absolute);
      if (real === undefined) return { obstacle: `${file} is a link to nothing` };
      if (!isInside(realRoot, real)) return { obstacle: `${file} links out of the repository` };

      absolute = real;
      stats = statOf(real);
    }

    if (stats && stats.isDirectory() !== (kind === "folder")) return { obstacle: `${file} is not a ${kind}` };
    return { target: absolute === plain ? path.posix.join(parent.target, name) : relativeTo(realRoot, absolute) };
  }

  return {
    root: realRoot,
    locate: (file, ownLink = false) => step(file, "file", ownLink),
    locateFolder,
    read,
    pathsRead: () => [...files.keys()],
  };
}

/** Where a write to a path would land. Undefined when something is in the way. */
export function targetOf(disk: DiskView, file: string, ownLink = false): string | undefined {
  const location = disk.locate(file, ownLink);
  return "target" in location ? location.target : undefined;
}

/** The file that a path leads to, if it is in the repository. */
export function readThrough(disk: DiskView, file: string): FileState | undefined {
  const target = targetOf(disk, file);
  return target === undefined ? undefined : disk.read(target);
}

export function textThrough(disk: DiskView, file: string): string | undefined {
  const state = readThrough(disk, file);
  return state && plainText(state.bytes);
}

export function readState(absolute: string): FileState | undefined {
  const stats = statOf(absolute);
  if (stats?.isSymbolicLink()) return { bytes: Buffer.alloc(0), link: readlinkSync(absolute) };
  return stats?.isFile() ? { bytes: readFileSync(absolute), executable: (stats.mode & 0o100) !== 0 } : undefined;
}

export function isSameState(a: FileState | undefined, b: FileState | undefined): boolean {
  return a && b ? a.link === b.link && a.bytes.equals(b.bytes) : a === b;
}

function holdsOnlyAPath(file: string, { size }: Stats): boolean {
  return size > 0 && size < 512 && !readFileSync(file).includes("\n");
}

/** Without symlinks, as by default on Windows, git writes a file that names the target. To edit it breaks the link. */
function linksCheckedOutAsFiles(root: string): Set<string> {
  if (tryGit(root, ["config", "--type=bool", "core.symlinks"]) !== "false") return new Set();

  const tracked = splitNul(tryGit(root, ["ls-files", "-z", "--stage"]) ?? "");
  return new Set(tracked.flatMap((line) => /^120000 .*?\t(.*)/s.exec(line)?.[1] ?? []));
}

function statOf(absolute: string): Stats | undefined {
  try {
    return lstatSync(absolute, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

function resolveLink(absolute: string): string | undefined {
  try {
    return realpathSync(absolute);
  } catch {
    return undefined;
  }
}
