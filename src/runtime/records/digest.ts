import { closeSync, existsSync, openSync, readSync } from "node:fs";
import path from "node:path";
import { EVENT_LOG } from "../../project/event-log.ts";
import { strictJson } from "../../project/json/parse.ts";
import { PATHS } from "../../project/paths.ts";
import { writeRecord } from "../../project/record-files.ts";
import { readText } from "../../project/text.ts";
import { jsonHash } from "./ids.ts";
import { learningIdentity } from "./learnings.ts";
import { type LogEvent, readEvents } from "./log.ts";
import type { Learning } from "./schemas.ts";
import { advanceHeads, type ChainedTrace } from "./traces/chain.ts";

/** The little that hooks need from the log. It is cached, so that a hook reads only what was appended since. */
export interface Digest {
  heads: string[];
  /** The revisions of handoffs that are traces already. */
  revisions: string[];
  /** The latest traces, among which a session looks for its own when it stops. */
  latest: Pick<ChainedTrace, "id" | "summary">[];
  learnings: Record<string, Learning>;
}

interface CachedDigest extends Digest {
  offset: number;
  /** Of the bytes just before `offset`, to notice a log that was replaced or edited. */
  seal: string;
}

const CACHE = `${PATHS.local}/cache/events-digest-2.json`;
const LATEST_TRACES = 50;
const SEALED_BYTES = 1024;

function sealAt(log: string, offset: number): string {
  const bytes = Buffer.alloc(Math.min(offset, SEALED_BYTES));
  const descriptor = openSync(log, "r");
  try {
    readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length);
    return jsonHash(bytes.toString("base64"));
  } finally {
    closeSync(descriptor);
  }
}

function take(digest: Digest, heads: Set<string>, { type, time, data }: LogEvent<unknown>): void {
  if (type === "learning") {
    const learning = { ...(data as Learning), created: time };
    digest.learnings[learningIdentity(learning)] = learning;
    return;
  }

  const trace = data as ChainedTrace;
  advanceHeads(heads, trace);
  digest.latest.push({ id: trace.id, summary: trace.summary });
  if (trace.revision) digest.revisions.push(trace.revision);
}

export function readDigest(root: string): Digest {
  const log = path.join(root, EVENT_LOG);
  const empty: CachedDigest = { heads: [], revisions: [], latest: [], learnings: {}, offset: 0, seal: "" };
  if (!existsSync(log)) return empty;

  const cached = strictJson(readText(path.join(root, CACHE)) ?? "") as CachedDigest | undefined;
  const digest = cached?.offset && cached.seal === sealAt(log, cached.offset) ? cached : empty;

  const start = digest.offset;
  const heads = new Set(digest.heads);
  for (const event of readEvents(root, ["trace", "learning"], digest)) take(digest, heads, event);
  digest.heads = [...heads];
  digest.latest = digest.latest.slice(-LATEST_TRACES);

  if (digest.offset > start) save(root, { ...digest, seal: sealAt(log, digest.offset) });
  return digest;
}

function save(root: string, digest: CachedDigest): void {
  try {
    writeRecord(root, CACHE, JSON.stringify(digest));
  } catch {
    // Without the cache, the next reader starts from the top of the log.
  }
}
