import * as z from "zod/mini";
import { optional, optionalWord, text, wholeNumber } from "../fields.ts";
import { RESPONSIBILITIES } from "../schemas.ts";

export const DEFAULT_LIMIT = 20;
export const AUDITED_TYPES = ["guard", "gate", "verify", "loop"] as const;

export const filterSchema = z.object({
  limit: optional(`how many of the latest to show (default ${DEFAULT_LIMIT})`, wholeNumber(1)),
  days: optional("only the last so many days", wholeNumber(1)),
  open: optional("only those that are proposed or accepted", z.boolean()),
  closed: optional("only those that are implemented or rejected", z.boolean()),
  capability: optional("only tools that provide this", text),
  responsibility: optionalWord(RESPONSIBILITIES),
  status: optionalWord(["present", "missing", "unknown"]),
  type: optionalWord(AUDITED_TYPES),
  result: optional("only this result, such as deny or fail", text),
  phase: optional("only this phase", text),
  bySpec: optional("a row for each phase and spec", z.boolean()),
});

export type Filters = z.output<typeof filterSchema>;

export const VIEWS = {
  matrix: { summary: "Each story's status and proof", filters: [] },
  backlog: { summary: "Improvements, with predicted and actual effect", filters: ["open", "closed"] },
  decisions: { summary: "Decision records and their last verification", filters: [] },
  intakes: { summary: "The latest requests and their lanes", filters: ["limit"] },
  traces: { summary: "The latest traces and their tiers", filters: ["limit", "days"] },
  friction: { summary: "What got in the way, by lane and kind of request", filters: ["limit", "days"] },
  stats: { summary: "Counts, and how many traces have tokens or were exported", filters: [] },
  tools: { summary: "Registered tools", filters: ["capability", "responsibility", "status"] },
  interventions: { summary: "Corrections, overrides, escalations and approvals", filters: ["limit", "days"] },
  audit: { summary: "What the guard, the gates and verify decided", filters: ["type", "result", "limit", "days"] },
  entropy: { summary: "How far the records have drifted, from 0 to 100", filters: [] },
  phases: { summary: "Count, p50, p95 and failure rate of each phase", filters: ["phase", "bySpec", "days"] },
  cost: { summary: "Tokens and cost by agent and lane", filters: ["days"] },
} satisfies Record<string, { summary: string; filters: (keyof Filters)[] }>;

export type ViewName = keyof typeof VIEWS;
