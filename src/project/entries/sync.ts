import { isDeepStrictEqual } from "node:util";
import type { Json } from "../json/parse.ts";
import type { Entry } from "../manifest.ts";
import { type Container, type Draft, openDraft } from "./draft.ts";
import type { Editor, KeyPath } from "./editor.ts";
import { additionsTo, mentions, mergeValues, withAdditions } from "./values.ts";

/** What we added to a file. Store it, and pass it to the next sync. */
export interface Ownership {
  entries?: Entry[];
  containers?: Container[];
}

export interface SyncOptions {
  /** Put our entries back as we write them, even where the user edited or deleted them. */
  reset?: boolean;
  /** Put back only those that are missing. */
  restore?: boolean;
  /** Whether an entry that is already there, with no record, is ours. */
  adopts?(entry: Entry): boolean;
}

export interface Synced {
  text: string;
  ownership: Ownership;
  notices: string[];
  /** Something that the user typed was replaced or removed. */
  discardsEdits: boolean;
}

interface Found {
  at: KeyPath;
  value: Json;
}

interface Sync extends SyncOptions {
  draft: Draft;
  notices: string[];
  discardsEdits: boolean;
}

/**
 * Makes `wanted` our entries in a user's file: adds the new, updates the changed and removes the rest of `owned`.
 * With nothing wanted, the text is again what it was before the first sync.
 */
export function syncEntries(
  editor: Editor,
  text: string,
  wanted: readonly Entry[],
  owned: Ownership = {},
  options: SyncOptions = {},
): Synced {
  const sync: Sync = {
    ...options,
    draft: openDraft(editor, text, owned.containers),
    notices: [],
    discardsEdits: false,
  };
  const before = owned.entries ?? [];
  const byIdentity = new Map(wanted.map((entry) => [identity(entry), entry]));

  for (const entry of before.filter((old) => !byIdentity.has(identity(old)))) retire(sync, entry);

  const entries = [...byIdentity].flatMap(([id, entry]) => {
    const previous = before.filter((old) => identity(old) === id);
    return (previous.length > 0 ? update(sync, entry, previous) : introduce(sync, entry)) ? [entry] : [];
  });

  const containers = sync.draft.tidy((at) =>
    entries.some((entry) => isDeepStrictEqual(entry.at.slice(0, at.length), at)),
  );
  const ownership = { entries, containers: containers.length > 0 ? containers : undefined };
  return { text: sync.draft.text(), ownership, notices: sync.notices, discardsEdits: sync.discardsEdits };
}

/** Whether every one of `entries` is in the text as we wrote it. */
export function holdsEntries(editor: Editor, text: string, entries: readonly Entry[]): boolean {
  const draft = openDraft(editor, text);
  return entries.every((entry) => isAsWritten(locate(draft, entry), entry));
}

function identity(entry: Entry): string {
  if ("item" in entry) return JSON.stringify([entry.at, entry.marker ?? { item: entry.item }]);
  return JSON.stringify("prefix" in entry ? [entry.at, { prefix: entry.prefix }] : [entry.at]);
}

function contentOf(entry: Entry): Json {
  if ("item" in entry) return entry.item;
  return "prefix" in entry ? entry.prefix : entry.value;
}

function markerOf(entry: Entry): string | undefined {
  return "item" in entry ? entry.marker : undefined;
}

function isAsWritten(found: Found | undefined, entry: Entry): boolean {
  return found !== undefined && ("prefix" in entry || isDeepStrictEqual(found.value, contentOf(entry)));
}

function locate(draft: Draft, entry: Entry): Found | undefined {
  const value = draft.get(entry.at);
  if (value === undefined) return undefined;
  if ("value" in entry) return { at: entry.at, value };
  if ("prefix" in entry) return mentions(value, entry.prefix) ? { at: entry.at, value } : undefined;
  if (!Array.isArray(value)) return undefined;

  const { item, marker } = entry;
  const equal = value.findLastIndex((candidate) => isDeepStrictEqual(candidate, item));
  const index = equal === -1 && marker ? value.findIndex((candidate) => mentions(candidate, marker)) : equal;
  return index === -1 ? undefined : { at: [...entry.at, index], value: value[index] as Json };
}

function add({ draft, notices }: Sync, entry: Entry): boolean {
  const existing = draft.get(entry.at);
  if ("prefix" in entry && typeof existing === "string") {
    draft.replace(entry.at, entry.prefix + existing);
    return true;
  }

  if ("item" in entry && entry.joinsLone) draft.makeList(entry.at);

  const keyed = { key: entry.at.at(-1), value: contentOf(entry), first: "first" in entry };
  const added =
    "item" in entry
      ? draft.add(entry.at, { value: entry.item })
      : existing === undefined && draft.add(entry.at.slice(0, -1), keyed);

  if (!added) {
    notices.push(
      `${entry.at.join(".")} has a form we cannot add to. Add this there: ${JSON.stringify(contentOf(entry))}`,
    );
  }
  return added;
}

/** An entry that we have no record of. Returns whether it is ours now. */
function introduce(sync: Sync, entry: Entry): boolean {
  const found = locate(sync.draft, entry);
  if (!found) return add(sync, entry);
  if (sync.adopts?.(entry)) return update(sync, entry, [entry]);

  if (!isAsWritten(found, entry)) sync.notices.push(`your own ${entry.at.join(".")} stays in place of ours`);
  return false;
}

/** `previous` has two records of the entry when two branches that both changed it were merged. */
function update(sync: Sync, entry: Entry, previous: readonly Entry[]): boolean {
  const found = previous.map((old) => locate(sync.draft, old)).find(Boolean) ?? locate(sync.draft, entry);
  if (!found) return sync.reset || sync.restore ? add(sync, entry) : true;
  if (isAsWritten(found, entry)) return true;

  const base = previous.find((old) => isAsWritten(found, old)) ?? (previous[0] as Entry);
  const next = sync.reset
    ? withAdditions(contentOf(entry), additionsTo(found.value, markerOf(entry)))
    : (mergeValues(contentOf(base), found.value, contentOf(entry)) ?? found.value);

  if (!isDeepStrictEqual(next, found.value)) {
    sync.discardsEdits ||= Boolean(sync.reset) && !isAsWritten(found, base);
    sync.draft.replace(found.at, next);
  } else if (!isDeepStrictEqual(contentOf(base), contentOf(entry))) {
    sync.notices.push(`your edit to ${entry.at.join(".")} stays in place of our new value; --force takes ours`);
  }
  return true;
}

function retire(sync: Sync, entry: Entry): void {
  const found = locate(sync.draft, entry);
  if (!found) return;

  const theirs = remainder(found, entry);
  if (theirs === undefined) sync.draft.remove(found.at);
  else if (theirs !== found.value) sync.draft.replace(found.at, theirs);
  else sync.notices.push(`${entry.at.join(".")} stays, because you edited it`);

  sync.discardsEdits ||= theirs === undefined && !isAsWritten(found, entry);
}

/** What belongs to the user in an entry that is going. An edited hook goes all the same: it would call nothing. */
function remainder(found: Found, entry: Entry): Json | undefined {
  if ("prefix" in entry) return String(found.value).replace(entry.prefix, "") || undefined;
  if (isAsWritten(found, entry)) return undefined;
  if ("value" in entry) return found.value;

  const additions = additionsTo(found.value, entry.marker);
  return Object.keys(additions).length > 0 ? { ...(found.value as Record<string, Json>), ...additions } : undefined;
}
