import fs from "node:fs";
import path from "node:path";
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { HarnessError } from "../../project/errors.ts";
import { sha256 } from "../../project/hash.ts";
import { replaceFile } from "../../project/rename.ts";

/** Contents by their hash. They are compressed, which also keeps them out of an agent's `grep -r`. */
export interface Objects {
  /** Gives the content's id. */
  put(bytes: Buffer): string;
  /** Stores bytes as they are, under a name that starts with the id of the content that they belong to. */
  putAs(name: string, bytes: Buffer): void;
  has(id: string): boolean;
  get(id: string): Buffer;
  fileOf(id: string): string;
  /** The disk space that `put` has taken so far. */
  added(): number;
  /** The disk space of every file in the store, by the object's id. What a killed writer left is listed too. */
  sizes(): Map<string, number>;
  remove(id: string): void;
}

const BLOCK_BYTES = 4096;

export function diskSpace(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}

export function idOf(bytes: Buffer): string {
  return sha256().update(bytes).digest("hex").slice(0, 32);
}

/** Writes by rename, for the owner alone. */
export function writePrivately(file: string, content: Buffer | string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.tmp`;
  replaceFile(file, draft, () => fs.writeFileSync(draft, content, { mode: 0o600 }));
}

export function openObjects(folder: string): Objects {
  const fileOf = (id: string): string => path.join(folder, id.slice(0, 1), id);
  let added = 0;

  // A power cut can leave an empty file under a finished name.
  const has = (id: string): boolean => Boolean(fs.statSync(fileOf(id), { throwIfNoEntry: false })?.size);

  function putAs(name: string, bytes: Buffer): void {
    writePrivately(fileOf(name), bytes);
    added += diskSpace(bytes.length);
  }

  function put(bytes: Buffer): string {
    const id = idOf(bytes);
    if (!has(id)) putAs(id, deflateRawSync(bytes, { level: constants.Z_BEST_SPEED }));
    return id;
  }

  function get(id: string): Buffer {
    try {
      const bytes = inflateRawSync(fs.readFileSync(fileOf(id)));
      if (idOf(bytes) === id) return bytes;
    } catch {
      // Missing and damaged come to the same.
    }
    throw new HarnessError("a part of this checkpoint is missing or damaged", {
      file: fileOf(id),
      remedy: "Choose another checkpoint with --to.",
    });
  }

  function sizes(): Map<string, number> {
    const shards = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
    const ids = shards.flatMap((shard) => fs.readdirSync(path.join(folder, shard)));
    return new Map(ids.map((id) => [id, diskSpace(fs.statSync(fileOf(id)).size)]));
  }

  const remove = (id: string): void => fs.rmSync(fileOf(id), { force: true });
  return { put, putAs, has, get, fileOf, added: () => added, sizes, remove };
}
