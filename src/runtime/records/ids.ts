import { randomUUID } from "node:crypto";
import { HarnessError } from "../../project/errors.ts";
import { sha256 } from "../../project/hash.ts";
import { sameName } from "../../project/record-files.ts";

export function jsonHash(value: unknown): string {
  return sha256().update(JSON.stringify(value)).digest("hex");
}

/** An id that needs no counter, so branches and parallel writers never share one. The same `seed` gives the same id. */
export function newId(prefix: string, seed: unknown = randomUUID()): string {
  // A log holds far more traces than a repository holds of anything that people name.
  return `${prefix}-${jsonHash(seed).slice(0, prefix === "TR" ? 12 : 8)}`;
}

/** The record with an id, typed in any letter case. */
export function findById<T extends { id: string }>(records: readonly T[], id: string, noun: string): T {
  const found = records.find((record) => sameName(record.id, id));
  if (found) return found;

  const latest = records.slice(-5).map((record) => record.id);
  throw new HarnessError(`there is no ${noun} ${id}`, {
    remedy: latest.length === 0 ? "None is recorded yet." : `The latest are ${latest.join(", ")}.`,
  });
}
