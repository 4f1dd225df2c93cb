import path from "node:path";
import { assertKnownVersion } from "../../project/errors.ts";
import { EVENT_LOG, EVENT_VERSION } from "../../project/event-log.ts";
import { isRecord, recordOf, strictJson } from "../../project/json/parse.ts";
import { type LinePosition, readLines } from "./lines.ts";

export interface LogEvent<Data = Record<string, unknown>> {
  type: string;
  time: string;
  data: Data;
}

export const DAY_MS = 86_400_000;

const LINE_START = `{"version":${EVENT_VERSION},"type":"`;

/** The events of the given types, or all of them, oldest first. */
export function* readEvents(root: string, types?: readonly string[], cursor?: LinePosition): Generator<LogEvent> {
  const unwanted = (type: string): boolean => types !== undefined && !types.includes(type);
  const words = types?.map((type) => `${type}"`);

  for (const line of readLines(path.join(root, EVENT_LOG), cursor, words)) {
    // Parsing is most of the cost, and our own lines give their type before they are parsed.
    const typeEnd = line.startsWith(LINE_START) ? line.indexOf('"', LINE_START.length) : -1;
    if (typeEnd !== -1 && unwanted(line.slice(LINE_START.length, typeEnd))) continue;

    // A line whose writer was killed is no JSON, and is passed over.
    const event = recordOf(strictJson(line));
    assertKnownVersion(EVENT_LOG, event.version, EVENT_VERSION);
    if (isEvent(event) && !unwanted(event.type)) yield event;
  }
}

function isEvent(value: unknown): value is LogEvent {
  return isRecord(value) && typeof value.type === "string" && typeof value.time === "string" && isRecord(value.data);
}

/** The time `days` ago, in the form that the log's times have and sort by. */
export function daysAgo(days: number): string {
  return new Date(Math.max(0, Date.now() - days * DAY_MS)).toISOString();
}
