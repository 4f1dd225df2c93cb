import path from "node:path";
import picomatch from "picomatch";
import { readText } from "../../project/text.ts";

/** A read-only view of the repository. Paths are relative to its root, which is ".". */
export interface Tree {
  files: readonly string[];
  /** The package manager to assume where the files name none. */
  usersManager?: string;
  has(file: string): boolean;
  /** The names of the files directly in a folder. */
  namesIn(folder: string): readonly string[];
  folders(): string[];
  read(file: string): string | undefined;
}

export function openTree(root: string, files: readonly string[]): Tree {
  const listed = new Set(files);
  const texts = new Map<string, string | undefined>();
  const names = new Map<string, string[]>();
  for (const file of files) {
    const folder = parentOf(file);
    if (!names.has(folder)) names.set(folder, []);
    names.get(folder)?.push(file.slice(file.lastIndexOf("/") + 1));
  }

  function read(file: string): string | undefined {
    if (!listed.has(file)) return undefined;
    if (!texts.has(file)) texts.set(file, readText(path.join(root, file)));
    return texts.get(file);
  }

  return {
    files,
    has: (file) => listed.has(file),
    namesIn: (folder) => names.get(folder) ?? [],
    folders: () => [...names.keys()],
    read,
  };
}

export function parentOf(file: string): string {
  const slash = file.lastIndexOf("/");
  return slash === -1 ? "." : file.slice(0, slash);
}

export function within(folder: string, file: string): string {
  return folder === "." ? file : `${folder}/${file}`;
}

/** A folder and those above it, nearest first. */
export function upFrom(folder: string): string[] {
  return folder === "." ? ["."] : [folder, ...upFrom(parentOf(folder))];
}

/** A glob that is relative to a folder, made relative to the root. */
export function globWithin(folder: string, glob: string): string {
  return within(folder.replace(/[*?()[\]{}!+@]/g, "\\$&"), glob);
}

const patterns = new Map<string, RegExp>();

export function matches(glob: string, file: string): boolean {
  if (!/[*{]/.test(glob)) return glob === file;

  const pattern = patterns.get(glob) ?? picomatch.makeRe(glob, { dot: true });
  patterns.set(glob, pattern);
  return pattern.test(file);
}
