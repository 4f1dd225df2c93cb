import type { CheckReport, GateStatus, Scope } from "../gates/index.ts";

export interface GateOutcome {
  id: string;
  status: GateStatus;
  /** How many are not in the baseline, and their rules. */
  findings: number;
  rules: string[];
}

/** What the log keeps of a run of the gates, which began at the time `started`. */
export function gateEvent({ ok, gates }: CheckReport, scope: Scope, started: number): object {
  const outcomes = gates.map(({ id, status, findings }): GateOutcome => {
    const rules = findings.filter(({ baselined }) => !baselined).map(({ rule }) => rule);
    return { id, status, findings: rules.length, rules: [...new Set(rules)] };
  });
  return { ok, scope: scope.kind, gates: outcomes, durationMs: Date.now() - started };
}
