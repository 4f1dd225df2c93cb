import { groupsOf } from "../../../project/collections.ts";
import { sameId } from "../ids.ts";
import { type LogEvent, readEvents } from "../log.ts";
import type { Filters } from "./catalog.ts";
import { earliest, share, type View } from "./view.ts";

/** One run of a phase. */
interface Run {
  phase: string;
  spec?: string;
  time: string;
  durationMs?: number;
  /** Absent for a run that ended with no verdict. */
  ok?: boolean;
}

interface PhaseEvent extends Partial<Run> {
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

/** Commands that are phases by themselves, by the type of their events. */
const OWN_PHASES: Record<string, string> = { gate: "check", verify: "verify", loop: "loop" };

/** A run's time is from its start to its end in the log, so nobody has to report it. */
function* readRuns(root: string): Generator<Run> {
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

function metrics(runs: readonly Run[]): Omit<PhaseMetrics, "phase"> {
  const durations = Float64Array.from(runs.flatMap((run) => run.durationMs ?? [])).sort();
  const total = durations.reduce((sum, duration) => sum + duration, 0);
  const judged = runs.filter((run) => run.ok !== undefined);
  const failed = judged.filter((run) => !run.ok).length;

  return {
    count: runs.length,
    timed: durations.length,
    meanMs: durations.length === 0 ? null : Math.round(total / durations.length),
    p50Ms: percentile(durations, 0.5),
    p95Ms: percentile(durations, 0.95),
    judged: judged.length,
    failed,
    failureRate: share(failed, judged.length),
  };
}

export function phaseMetrics(root: string, filters: Filters): PhaseMetrics[] {
  const since = earliest(filters);
  const runs = [...readRuns(root)].filter(
    ({ phase, time }) => time >= since && (!filters.phase || sameId(phase, filters.phase)),
  );

  const groups = groupsOf(runs, ({ phase, spec }) => (filters.bySpec ? `${phase}:${spec}` : phase));
  return groups.map((group) => {
    const [{ phase, spec }] = group;
    return { phase, ...(filters.bySpec && { spec }), ...metrics(group) };
  });
}

export const phases: View = ({ root }, filters) => ({ rows: phaseMetrics(root, filters) });
