import type { GateStatus } from "../../gates/index.ts";
import type { GateEvent } from "../../gates/log.ts";

import { type LogEvent, readEvents } from "../../records/log.ts";
import { listProofs, type StepResult } from "../../workflow/proof/store.ts";

interface LastGateResult {
  id: string;
  status: GateStatus;
  count: number;
  rules: string[];
}

/** What the log and the stored proofs know of something that failed and has not passed since. */
export interface Failure {
  type: "gate" | "test" | "loop";
  time?: string;
  task?: string;
  gates?: LastGateResult[];
  /** The names of the steps of verify that failed, and what is stored of them. */
  failed?: string[];
  steps?: StepResult[];
  /** The same content has also passed. */
  unsteady?: boolean;
  iterations?: number;
}

interface LoggedResult extends Partial<GateEvent> {
  status?: string;
  task?: string;
  tree?: string;
  failed?: string[];
  iterations?: number;
}

/** Newest first, one of each type at most. */
export function standingFailures(root: string): Failure[] {
  const gates = new Map<string, LastGateResult & { time: string }>();
  const last = new Map<string, LogEvent<LoggedResult>>();
  const passedTrees = new Set<string | undefined>();

  for (const event of readEvents(root, ["gate", "verify", "loop"]) as Iterable<LogEvent<LoggedResult>>) {
    const { type, time, data } = event;
    last.set(type, event);

    for (const [id, status] of Object.entries(data.gates ?? {})) {
      if (status !== "skip") gates.set(id, { id, status, count: 0, rules: [], ...data.findings?.[id], time });
    }
    if (type === "verify" && data.ok) passedTrees.add(data.tree);
  }

  const failures: Failure[] = [];
  const failedGates = [...gates.values()].filter(({ status }) => status === "fail" || status === "error");
  const gateTimes = failedGates.map(({ time }) => time).sort();
  if (failedGates.length > 0) failures.push({ type: "gate", time: gateTimes.at(-1), gates: failedGates });

  const verify = last.get("verify");
  if (verify && !verify.data.ok) {
    const { task, tree, failed } = verify.data;
    const proof = listProofs(root).find((candidate) => candidate.tree === tree);
    const steps = proof?.steps.filter(({ status }) => status !== "pass");
    const test = { task, failed, steps, unsteady: passedTrees.has(tree) && Boolean(steps?.length) };
    failures.push({ type: "test", time: verify.time, ...test });

    const loop = last.get("loop");
    if (loop?.data.status === "limit") {
      failures.push({ type: "loop", time: loop.time, ...test, iterations: loop.data.iterations });
    }
  }

  return failures.reverse().sort((one, other) => (other.time ?? "").localeCompare(one.time ?? ""));
}
