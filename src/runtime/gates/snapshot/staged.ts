import { spawn } from "node:child_process";
import path from "node:path";
import { HarnessError } from "../../../project/errors.ts";
import { git, splitNul } from "../../../project/git.ts";
import { readText, toLf } from "../../../project/text.ts";
import type { SourceFile } from "../gate.ts";
import { type Changes, diff, fromRoot, readAt, requireRepository } from "./git.ts";
import { BINARY_PROBE_BYTES, MAX_FILE_BYTES, once, type Snapshot, toFile, type Unread } from "./snapshot.ts";

const NEWLINE = 0x0a;

/** What the next commit changes, as the index has it. */
export function stagedSnapshot(root: string): Snapshot {
  const { blobs, deleted } = stagedChanges(root);

  /** A supporting file that the commit does not touch is read from disk, which saves a git process for each. */
  function read(file: string): string | undefined {
    const blob = blobs.get(file);
    if (blob === undefined) return deleted.includes(file) ? undefined : readText(path.join(root, file));

    return toLf(git(root, ["cat-file", "blob", blob], fromRoot(root))).replace(/^\uFEFF/, "");
  }

  return {
    scope: { kind: "staged" },
    paths: [...blobs.keys()],
    deleted,
    allPaths: once(() => new Set(splitNul(git(root, ["ls-files", "-z"], fromRoot(root))))),
    read,
    readBefore: (file) => readAt(root, "HEAD", file),
    files: (paths) => (paths.length === 0 ? [] : readBlobs(root, paths, blobs)),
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

/** Streams the blobs through one git process, so that memory holds one file however large the commit. */
async function* readBlobs(
  root: string,
  paths: readonly string[],
  blobs: ReadonlyMap<string, string>,
): AsyncGenerator<SourceFile | Unread> {
  const env = { ...process.env, ...fromRoot(root).env };
  const child = spawn("git", ["cat-file", "--batch"], { cwd: root, env, stdio: ["pipe", "pipe", "ignore"] });
  // If git fails, its output ends early, and that is what gets reported.
  child.on("error", () => {});
  child.stdin.on("error", () => {}).end(paths.map((file) => `${blobs.get(file)}\n`).join(""));

  const output = byteReader(child.stdout);

  try {
    for (const file of paths) {
      const size = Number((await output.line()).split(" ")[2]);
      if (Number.isNaN(size)) throw new HarnessError("git could not read its staged content", { file });

      const kept = size > MAX_FILE_BYTES ? BINARY_PROBE_BYTES : size;
      const read = toFile(file, await output.take(size + "\n".length, kept), size);
      if (read) yield read;
    }
  } finally {
    child.stdout.destroy();
  }
}

interface ByteReader {
  line(): Promise<string>;
  /** Moves on by `count` bytes, and returns the first `kept` of them. */
  take(count: number, kept: number): Promise<Buffer>;
}

function byteReader(stream: AsyncIterable<Buffer>): ByteReader {
  const chunks = stream[Symbol.asyncIterator]();
  let pending: Buffer = Buffer.alloc(0);

  async function nextChunk(): Promise<Buffer> {
    const { done, value } = await chunks.next();
    if (done) throw new HarnessError("git stopped before it had given every staged file");
    return value;
  }

  async function take(count: number, kept: number): Promise<Buffer> {
    const taken = Buffer.allocUnsafe(kept);

    for (let done = 0; done < count; ) {
      if (pending.length === 0) pending = await nextChunk();

      const part = pending.subarray(0, count - done);
      if (done < kept) part.copy(taken, done);
      done += part.length;
      pending = pending.subarray(part.length);
    }
    return taken;
  }

  async function line(): Promise<string> {
    while (!pending.includes(NEWLINE)) pending = Buffer.concat([pending, await nextChunk()]);

    const length = pending.indexOf(NEWLINE);
    return (await take(length + 1, length)).toString();
  }

  return { line, take };
}
