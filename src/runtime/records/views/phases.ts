import { sameName } from "../../../project/record-files.ts";
import { type LogEvent, readEvents } from "../log.ts";
import { share, sum } from "../measures.ts";
import type { Filters } from "./catalog.ts";
import { earliest, type View } from "./view.ts";

/** One run of a phase. */
interface PhaseRun {
  phase: string;
  spec?: string;
  time: string;
  durationMs?: number;
  /** Absent for a run that ended with no verdict. */
  ok?: boolean;
}

interface PhaseEvent extends Partial<PhaseRun> {
  action?: "start" | "end" | "pass" | "fail";
}

export interface PhaseMetrics {
  phase: string;
  spec?: string;
  count: number;
  timed: number;
  meanMs: number | null;
  p50Ms: number | null;
  p95Ms: number | null;
  /** The runs that ended in a pass or a failure. The failure rate is of these alone. */
  judged: number;
  failed: number;
  failureRate: number | null;
}

/** Runs are counted as they are read, since keeping them would cost more than reading them. */
interface Tally extends Pick<PhaseMetrics, "phase" | "spec" | "count" | "judged" | "failed"> {
  times: number[];
}

/** Commands that are phases by themselves, by the type of their events. */
const OWN_PHASES: Record<string, string> = { gate: "check", verify: "verify", loop: "loop" };

/** A run's time is from its start to its end in the log, so nobody has to report it. */
function* readRuns(root: string): Generator<PhaseRun> {
  const started = new Map<string, string>();
  const events = readEvents(root, ["phase", ...Object.keys(OWN_PHASES)]) as Iterable<LogEvent<PhaseEvent>>;

  for (const { type, time, data } of events) {
    const { phase = OWN_PHASES[type] ?? type, spec, action, durationMs, ok } = data;
    const key = `${phase}:${spec}`;

    if (type !== "phase") yield { phase, spec, time, durationMs, ok };
    else if (action === "start") started.set(key, time);
    else {
      const start = started.get(key);
      const elapsed = start === undefined ? undefined : Date.parse(time) - Date.parse(start);
      started.delete(key);
      yield { phase, spec, time, durationMs: elapsed, ok: action === "end" ? undefined : action === "pass" };
    }
  }
}

function percentile(sorted: Float64Array, fraction: number): number | null {
  return sorted[Math.round(fraction * (sorted.length - 1))] ?? null;
}

function metrics({ count, judged, failed, times, ...name }: Tally): PhaseMetrics {
  const durations = Float64Array.from(times).sort();

  return {
    ...name,
    count,
    timed: durations.length,
    meanMs: durations.length === 0 ? null : Math.round(sum(times) / durations.length),
    p50Ms: percentile(durations, 0.5),
    p95Ms: percentile(durations, 0.95),
    judged,
    failed,
    failureRate: share(failed, judged),
  };
}

export function phaseMetrics(root: string, filters: Filters): PhaseMetrics[] {
  const since = earliest(filters);
  const tallies = new Map<string, Tally>();

  for (const { phase, spec, time, durationMs, ok } of readRuns(root)) {
    if (time < since || (filters.phase && !sameName(phase, filters.phase))) continue;

    const key = filters.bySpec ? `${phase}:${spec}` : phase;
    const name = filters.bySpec ? { phase, spec } : { phase };
    const tally: Tally = tallies.get(key) ?? { ...name, count: 0, judged: 0, failed: 0, times: [] };
    tallies.set(key, tally);

    tally.count++;
    if (durationMs !== undefined) tally.times.push(durationMs);
    if (ok !== undefined) tally.judged++;
    if (ok === false) tally.failed++;
  }
  return [...tallies.values()].map(metrics);
}

export const phases: View = ({ root }, filters) => ({ rows: phaseMetrics(root, filters) });
