import { isRecord } from "../../../project/json/parse.ts";
import { sameName } from "../../../project/record-files.ts";
import { type LogEvent, readEvents } from "../log.ts";
import { AUDITED_TYPES, DEFAULT_LIMIT } from "./catalog.ts";
import { earliest, type View } from "./view.ts";

function resultOf({ data }: LogEvent): string {
  return String(data.decision ?? data.status ?? (data.ok ? "pass" : "fail"));
}

function toRow(event: LogEvent): object {
  const { time, type, data } = event;
  const gates = Object.entries(isRecord(data.gates) ? data.gates : {});
  const failedGates = gates.filter(([, status]) => status === "fail" || status === "error").map(([id]) => id);
  const failed = Array.isArray(data.failed) ? data.failed : failedGates;

  return {
    time,
    type,
    result: resultOf(event),
    actor: data.client,
    rule: data.rule ?? (failed.join(", ") || undefined),
    target: data.subject ?? data.scope ?? data.task,
    details: data,
  };
}

/** Counts all that match, and keeps only the latest, so memory does not grow with the log. */
export const audit: View = ({ root }, filters) => {
  const { type, result, limit = DEFAULT_LIMIT } = filters;
  const since = earliest(filters);
  const counts: Record<string, number> = {};
  let kept: LogEvent[] = [];

  for (const event of readEvents(root, type ? [type] : AUDITED_TYPES)) {
    const outcome = resultOf(event);
    if (event.time < since || (result && !sameName(outcome, result))) continue;

    const key = `${event.type} ${outcome}`;
    counts[key] = (counts[key] ?? 0) + 1;
    if (kept.push(event) > 2 * limit) kept = kept.slice(-limit);
  }

  const rows = kept.slice(-limit).reverse().map(toRow);
  return { rows, columns: ["time", "type", "result", "actor", "rule", "target"], summary: counts };
};
