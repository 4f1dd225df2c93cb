import { appendEventOrFail } from "../../project/event-log.ts";
import { newId } from "./ids.ts";
import { readEvents } from "./log.ts";
import type { Intake, Intervention } from "./schemas.ts";

interface Entries {
  intake: Intake;
  intervention: Intervention;
}

const PREFIXES: Record<keyof Entries, string> = { intake: "IN", intervention: "IV" };

/** Adds a record that never changes to the log. Writing it again with the same `seed` adds nothing to any view. */
export function addEntry<T extends keyof Entries>(
  root: string,
  type: T,
  fields: Omit<Entries[T], "id" | "created">,
  seed?: string,
): { id: string } {
  const entry = { id: newId(PREFIXES[type], seed), ...fields };
  appendEventOrFail(root, type, entry);
  return entry;
}

/** Oldest first. */
export function readEntries<T extends keyof Entries>(root: string, type: T): Entries[T][] {
  const entries = Array.from(readEvents(root, [type]), ({ time, data }) => Object.assign(data, { created: time }));
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()] as Entries[T][];
}
