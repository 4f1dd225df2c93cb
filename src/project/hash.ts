import type { Hash } from "node:crypto";

/** Loading crypto takes a few milliseconds, so it waits for a command that hashes something. */
export function sha256(): Hash {
  return process.getBuiltinModule("node:crypto").createHash("sha256");
}

/** Sixteen hex digits: enough to tell one repository's files or findings apart. */
export function shortHash(content: string | Buffer): string {
  return sha256().update(content).digest("hex").slice(0, 16);
}
