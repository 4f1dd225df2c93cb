import type { Project } from "../../project/config/index.ts";
import { appendEvent } from "../../project/event-log.ts";
import type { CheckReport, GateStatus, Scope } from "./index.ts";

export interface GateOutcome {
  id: string;
  status: GateStatus;
  /** How many are not in the baseline, and their rules. */
  findings: number;
  rules: string[];
}

interface GateRun {
  scope: Scope;
  /** When it began, in milliseconds since the epoch. */
  started: number;
  client?: string;
}

/** Puts a run of the gates in the log, which only Pro keeps. */
export function logGateRun(
  { root, config }: Project,
  { ok, gates }: CheckReport,
  { scope, started, client }: GateRun,
): void {
  if (config.track !== "pro") return;

  const outcomes = gates.map(({ id, status, findings }): GateOutcome => {
    const rules = findings.filter(({ baselined }) => !baselined).map(({ rule }) => rule);
    return { id, status, findings: rules.length, rules: [...new Set(rules)] };
  });
  appendEvent(root, "gate", { client, ok, scope: scope.kind, gates: outcomes, durationMs: Date.now() - started });
}
