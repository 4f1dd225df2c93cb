import { createHash, type Hash } from "node:crypto";

export function sha256(): Hash {
  return createHash("sha256");
}

/** Sixteen hex digits: enough to tell one repository's files or findings apart. */
export function shortHash(content: string | Buffer): string {
  return sha256().update(content).digest("hex").slice(0, 16);
}
