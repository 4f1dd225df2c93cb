import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { errorCode } from "../../project/errors.ts";
import { memoised } from "../../project/memo.ts";
import { isInside, PATHS } from "../../project/paths.ts";
import { readText } from "../../project/text.ts";

const SKIPPED_FOLDERS = new Set(
  `.git node_modules dist build out coverage target vendor __pycache__ .venv venv .tox .next .nuxt .cache .turbo .idea
   .nx .pnp .parcel-cache .angular .pytest_cache .mypy_cache .ruff_cache`.split(/\s+/),
);
const YARN_CACHE = /(^|\/)\.yarn\/(cache|unplugged)$/;
const MAX_FILES = 1_000_000;
const MAX_FILE_BYTES = 512 * 1024;

/** Something that the walk could not see, so that the score may be wrong. */
export interface ScanGap {
  code: "file-limit" | "unreadable-path";
  path: string;
}

export interface Scan {
  /** Sorted, and relative to the root. Ignored and untracked files count. */
  files: string[];
  gaps: ScanGap[];
}

/** The read-only view that checks get. */
export interface ScannedFiles {
  has(file: string): boolean;
  matching(pattern: RegExp): string[];
  /** Empty for a file that is missing, unreadable or too large. */
  text(file: string): string;
}

export function scanRepository(root: string): Scan {
  const realRoot = realpathSync(root);
  const scan: Scan = { files: [], gaps: [] };

  function walk(folder: string, ancestors: readonly string[]): void {
    const real = ancestors.at(-1) ?? realRoot;

    for (const entry of list(real, folder)) {
      if (scan.files.length > MAX_FILES) return;

      const file = folder + entry.name;
      const target = entry.isSymbolicLink() ? follow(path.join(real, entry.name)) : undefined;
      const kind = target?.stats ?? entry;
      if (kind.isFile()) scan.files.push(file);
      if (!kind.isDirectory() || isSkipped(entry.name, file)) continue;

      const inner = target?.path ?? path.join(real, entry.name);
      if (!ancestors.includes(inner)) walk(`${file}/`, [...ancestors, inner]);
    }
  }

  function list(real: string, folder: string): Dirent[] {
    try {
      return readdirSync(real, { withFileTypes: true });
    } catch (error) {
      if (errorCode(error) !== "ENOENT") scan.gaps.push({ code: "unreadable-path", path: folder || "." });
      return [];
    }
  }

  /** A link that dangles or leaves the repository is nothing that a clone would have. */
  function follow(link: string) {
    try {
      const target = realpathSync(link);
      return isInside(realRoot, target) ? { path: target, stats: statSync(target) } : undefined;
    } catch {
      return undefined;
    }
  }

  walk("", [realRoot]);
  if (scan.files.length > MAX_FILES) scan.gaps.push({ code: "file-limit", path: "." });
  scan.files.sort();
  return scan;
}

function isSkipped(name: string, folder: string): boolean {
  return SKIPPED_FOLDERS.has(name) || folder === PATHS.local || YARN_CACHE.test(folder);
}

export function openScanned(root: string, scan: Scan, overlay: ReadonlyMap<string, string> = new Map()): ScannedFiles {
  const present = new Set([...scan.files, ...overlay.keys()]);
  const files = present.size === scan.files.length ? scan.files : [...present].sort();

  return {
    has: (file) => present.has(file),
    matching: memoised((pattern: RegExp) => files.filter((file) => pattern.test(file))),
    text: memoised((file) => (present.has(file) ? smallText(path.join(root, file)) : ""), new Map(overlay)),
  };
}

function smallText(file: string): string {
  try {
    return statSync(file).size > MAX_FILE_BYTES ? "" : (readText(file) ?? "");
  } catch {
    return "";
  }
}
