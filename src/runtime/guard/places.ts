import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { posix } from "node:path";
import { isOutputFolder } from "../../ecosystem/rebuilt.ts";
import { isKnown, SOME_NAME, UNKNOWN } from "./effect.ts";
import { hasWildcard, matchesName } from "./wildcard.ts";

/** The folders that rules care about. Every path in the guard has forward slashes, on Windows too: `C:/Users/me`. */
export interface Places {
  root: string;
  home: string;
  tmp: string;
}

const MAX_PATH_LENGTH = 4096;

export const TEMP_FOLDERS = [
  "/tmp",
  "/var/tmp",
  "/private/tmp",
  "/private/var/tmp",
  "/var/folders",
  "/private/var/folders",
];

/** Where a container's volumes are usually mounted. */
export const DATA_FOLDER = /^\/(data|mnt|srv|backups?|storage|bitnami|var\/lib\/(?!apt|dpkg)[^/]+)(\/|$)/;

function hasDrive(file: string): boolean {
  return file[1] === ":" && (file.length === 2 || file[2] === "/");
}

/** An absolute, normalised path. One that starts with UNKNOWN could be anywhere. */
export function resolvePath(cwd: string, file: string): string {
  let text = file.slice(0, MAX_PATH_LENGTH).replaceAll("\\", "/");
  if (hasDrive(cwd)) {
    const isOnSameDrive = file[0] === "\\" && file[1] !== "\\";
    // C:\ is /c in Git Bash, /mnt/c in WSL, /cygdrive/c in Cygwin, /c: in editors and \\?\C: in long paths.
    text = isOnSameDrive
      ? cwd.slice(0, 2) + text
      : text.replace(/^(?:\/mnt|\/cygdrive|\/\/\?)?\/([a-z]):?(?=\/|$)/i, "$1:");
  }

  const isAbsolute = text.startsWith("/") || hasDrive(text) || !isKnown(text.charAt(0));
  const whole = isAbsolute ? text : `${cwd}/${text}`;
  const head = hasDrive(whole) ? whole.slice(0, 2) : isKnown(whole.charAt(0)) ? "" : UNKNOWN;
  const rest = posix.normalize(`/${whole.slice(head.length)}`);
  return head + (rest.endsWith("/") ? rest.slice(0, -1) : rest) || "/";
}

/** In lower case, because macOS and Windows take `.ENV` for `.env`. */
export function segmentsOf(file: string): string[] {
  return file.toLowerCase().split("/").filter(Boolean);
}

export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

/** What `basename` prints: one name, even where the path stands for many. */
export function baseName(file: string): string {
  return nameOf(file).replace(/^[*\uFDD0]/, SOME_NAME);
}

export function parentOf(file: string): string {
  return resolvePath(file, "..");
}

/** The rest of `file` below `folder`: "" for the folder itself, undefined when it lies elsewhere. */
export function below(folder: string, file: string): string | undefined {
  const prefix = folder === "/" ? folder : `${folder}/`;
  return `${file}/`.toLowerCase().startsWith(prefix.toLowerCase()) ? file.slice(prefix.length) : undefined;
}

/** Whether a path, which may hold wildcards, names `file` or a folder above it. */
export function covers(pattern: string, file: string): boolean {
  const segments = segmentsOf(file);
  return segmentsOf(pattern).every(
    (each, index) => index < segments.length && matchesName(each, segments[index] ?? ""),
  );
}

export function isBuildOutput(folder: string): boolean {
  return isOutputFolder(segmentsOf(folder).at(-1) ?? "");
}

export function isInTemp(file: string, { home, tmp }: Places): boolean {
  // On Windows the temp folder is inside the home folder, and in a sandbox it can be the other way round.
  const temp = [tmp, ...TEMP_FOLDERS].find((folder) => below(folder, file) !== undefined);
  return temp !== undefined && !(below(home, file) !== undefined && below(temp, home) !== undefined);
}

/** Where a path leads once the links in the part of it that exists are followed. */
export function realPath(file: string): string {
  // /dev/fd and /proc would show the guard's own files.
  if (file.startsWith("/dev/") || file.startsWith("/proc/")) return file;

  let end = existsSync(file) ? file.length : 0;
  while (end < file.length) {
    const next = `${file}/`.indexOf("/", end + 1);
    if (!existsSync(file.slice(0, next))) break;
    end = next;
  }

  // A bare `C:` would stand for the current folder of that drive.
  const existing = file.slice(0, end);
  return existing.includes("/") ? resolvePath("/", realpathSync.native(existing) + file.slice(end)) : file;
}

export function statOf(file: string): Stats | undefined {
  return existsSync(file) ? statSync(file) : undefined;
}

/** The files on disk that a wildcard in the last segment names. */
export function filesMatching(pattern: string): string[] {
  const [folder, name] = [parentOf(pattern), nameOf(pattern).toLowerCase()];
  if (!hasWildcard(name)) return [];

  try {
    const entries = readdirSync(folder).filter((entry) => matchesName(name, entry.toLowerCase()));
    return entries.map((entry) => `${folder}/${entry}`);
  } catch {
    // The command could not list the folder either.
    return [];
  }
}

/** The files and folders on disk that a path names. */
export function filesAt(path: string): string[] {
  return existsSync(path) ? [path] : filesMatching(path);
}

/** A path as a message shows it. */
export function displayPath(file: string, { root, home }: Places): string {
  const [inRoot, inHome] = [below(root, file), below(home, file)];
  const shown = inRoot || (inHome === undefined ? file : `~/${inHome}`);
  return shown.replace(/[\uFDD0-\uFDD3]+/g, "…").slice(0, 200);
}
