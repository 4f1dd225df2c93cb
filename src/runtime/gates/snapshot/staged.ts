import { spawnSync } from "node:child_process";
import path from "node:path";
import { HarnessError } from "../../../project/errors.ts";
import { git, gitEnvironment, splitNul } from "../../../project/git.ts";
import { once } from "../../../project/memo.ts";
import { withInput } from "../../../project/streams.ts";
import { readText, toLf } from "../../../project/text.ts";
import type { SourceFile } from "../../source/file.ts";
import { type Changes, diff, readAt, requireRepository } from "./git.ts";
import { BINARY_PROBE_BYTES, MAX_FILE_BYTES, type Snapshot, toFile, type Unread } from "./snapshot.ts";

/** What the next commit changes, as the index has it. */
export function stagedSnapshot(root: string): Snapshot {
  const { blobs, deleted } = stagedChanges(root);

  /** A supporting file that the commit does not touch is read from disk, which saves a git process for each. */
  function read(file: string): string | undefined {
    const blob = blobs.get(file);
    if (blob === undefined) return deleted.includes(file) ? undefined : readText(path.join(root, file));

    return toLf(git(root, ["cat-file", "blob", blob])).replace(/^\uFEFF/, "");
  }

  return {
    scope: { kind: "staged" },
    paths: [...blobs.keys()],
    deleted,
    allPaths: once(() => new Set(splitNul(git(root, ["ls-files", "-z"])))),
    read,
    readBefore: (file) => readAt(root, "HEAD", file),
    files: (paths) => readBlobs(root, paths, blobs),
  };
}

function stagedChanges(root: string): Changes {
  try {
    return diff(root, "--cached");
  } catch (error) {
    requireRepository(root, "--staged");
    throw error;
  }
}

/** One git process serves a usual commit. A larger one takes another for each full buffer, which bounds the memory. */
function* readBlobs(
  root: string,
  paths: readonly string[],
  blobs: ReadonlyMap<string, string>,
): Generator<SourceFile | Unread> {
  let output: Buffer = Buffer.alloc(0);

  for (const [index, file] of paths.entries()) {
    let blob = firstBlob(output);
    if (!blob) {
      output = catFile(
        root,
        paths.slice(index).map((each) => blobs.get(each)),
      );
      blob = firstBlob(output);
    }
    if (!blob) throw new HarnessError("git could not read its staged content", { file });

    output = output.subarray(blob.end);
    const read = toFile(file, blob.bytes, blob.size);
    if (read) yield read;
  }
}

/** As much as fits of what git prints for these blobs: for each, a line that ends with its size, its bytes and a line end. */
function catFile(root: string, ids: readonly (string | undefined)[]): Buffer {
  const options = { cwd: root, env: gitEnvironment(root), maxBuffer: 3 * MAX_FILE_BYTES };
  const result = withInput(`${ids.join("\n")}\n`, (input) =>
    spawnSync("git", ["cat-file", "--batch"], { ...options, ...input }),
  );
  return result.stdout ?? Buffer.alloc(0);
}

/** Undefined where the output was cut off before enough of the blob. */
function firstBlob(output: Buffer): { bytes: Buffer; size: number; end: number } | undefined {
  const start = output.indexOf("\n") + 1;
  const size = Number(output.toString("latin1", 0, start).split(" ")[2]);
  const needed = size > MAX_FILE_BYTES ? BINARY_PROBE_BYTES : size;

  if (Number.isNaN(size) || output.length < start + needed) return undefined;
  return { bytes: output.subarray(start, start + needed), size, end: start + size + 1 };
}
