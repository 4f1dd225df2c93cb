import { toLf } from "../../../project/text.ts";
import type { Scope, SourceFile } from "../gate.ts";

export const MAX_FILE_BYTES = 10 * 2 ** 20;
/** As in git, a file is binary if there is a NUL in this many bytes at its start. */
export const BINARY_PROBE_BYTES = 8000;

const decoder = new TextDecoder();

/** A text file that was left unread. */
export interface Unread {
  path: string;
  /** Such as "over 10 MB". */
  why: string;
}

/** The files of one scope. Symbolic links and submodules are not among `paths`. */
export interface Snapshot {
  scope: Scope;
  paths: readonly string[];
  deleted: readonly string[];
  allPaths(): ReadonlySet<string>;
  read(path: string): string | undefined;
  readBefore(path: string): string | undefined;
  /** These of `paths`, one at a time, less the binary ones. */
  files(paths: readonly string[]): Iterable<SourceFile | Unread>;
}

/** Undefined for a binary file. Of a file past the size limit, `bytes` need only hold the start. */
export function toFile(path: string, bytes: Buffer, size: number): SourceFile | Unread | undefined {
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return undefined;
  if (size > MAX_FILE_BYTES) return { path, why: `over ${MAX_FILE_BYTES / 2 ** 20} MB` };

  return { path, text: toLf(decoder.decode(bytes)) };
}

export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;

  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}
