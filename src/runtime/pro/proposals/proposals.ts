import * as z from "zod/mini";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { CLI } from "../../../project/paths.ts";
import { type AuditFinding, auditRepository } from "../../audit/index.ts";
import { addRecord, type Filed, readRecord, readRecords, updateRecord } from "../../records/committed/folders.ts";
import { decimal, list, oneOf, text } from "../../records/fields.ts";
import { newId } from "../../records/ids.ts";
import { rounded } from "../../records/measures.ts";
import { RESPONSIBILITIES, type Responsibility, RISKS } from "../../records/schemas.ts";
import { findSignals, type Observations, observe, type Signal, strengthOf } from "./signals.ts";

const proposalSchema = z.object({
  title: text,
  status: z.prefault(oneOf(["draft", "approved", "rejected", "applied", "archived"]), "draft"),
  // Leaving the risk out must not be a way around the audit.
  risk: z.prefault(oneOf(RISKS), "high"),
  component: z.optional(oneOf(RESPONSIBILITIES)),
  confidence: z.optional(oneOf(RISKS)),
  signal: z.optional(text),
  evidence: z.optional(list),
  action: z.optional(text),
  predicted: z.optional(text),
  validation: z.optional(text),
  rollback: z.optional(text),
  approvedBy: z.optional(text),
  applied: z.optional(text),
  before: z.optional(decimal(0)),
  outcome: z.optional(text),
});

export const PROPOSALS = { noun: "proposal", path: ".harness/proposals", prefix: "PROP", schema: proposalSchema };

export type ImprovementProposal = Filed<typeof proposalSchema>;
type Draft = z.output<typeof proposalSchema>;

export interface Comparison {
  id: string;
  verdict: "too-early" | "met" | "missed" | "worse";
  predicted?: string;
  before: number;
  after: number;
  traces?: number;
}

/** Fewer traces than this say nothing about a rate. */
const TRACES_TO_JUDGE = 5;
const PREDICTED_SHARE = 0.5;
const REVERT_ABOVE = 1.2;

const ENFORCING: Responsibility[] = ["verification", "permissions", "observability"];
const STRUCTURAL = /\b(architectur|invariant|validation|hook|lane|guard|gate|permission)|(agents|claude)\.md/i;

function riskOf({ key, component, title }: Signal): Draft["risk"] {
  if (key.startsWith("entropy:")) return "low";
  return ENFORCING.includes(component) || STRUCTURAL.test(title) ? "high" : "medium";
}

function draftFor(signal: Signal, seen: Observations): Draft & { id: string } {
  const { key, title, ...details } = signal;
  const id = newId(PROPOSALS.prefix, key);
  const { value, traces } = strengthOf(key, seen);
  const most = value * PREDICTED_SHARE;
  const [measure, target] =
    traces === undefined ? ["The count", Math.floor(most)] : ["Sightings per trace", rounded(most)];

  return {
    id,
    title,
    status: "draft",
    risk: riskOf(signal),
    signal: key,
    ...details,
    predicted: `${measure}: from ${value} to at most ${target}.`,
    validation: `${CLI} propose outcome ${id}`,
    rollback: "Revert the commit that made the change.",
  };
}

/** Drafts for the signals that have no proposal yet, whatever became of it. With `commit`, they are written. */
export function propose(project: Project, { commit = false }): (Draft & { id: string })[] {
  const seen = observe(project);
  const existing = readRecords(project.root, PROPOSALS);
  const drafts = findSignals(seen)
    .map((signal) => draftFor(signal, seen))
    .filter((draft) => !existing.some(({ id, signal }) => id === draft.id || signal === draft.signal));

  return commit ? drafts.map(({ id, ...draft }) => addRecord(project.root, PROPOSALS, draft, id)) : drafts;
}

export function proposalIn(
  root: string,
  id: string,
  status: readonly ImprovementProposal["status"][],
): ImprovementProposal {
  const proposal = readRecord(root, PROPOSALS, id);
  if (status.includes(proposal.status)) return proposal;

  throw new HarnessError(`its status is ${proposal.status}, and this needs ${status.join(" or ")}`, {
    file: proposal.path,
    remedy: "A proposal goes from draft to approved (by a person), then applied, then archived.",
  });
}

/** The high findings of the audit, for a proposal that they block. */
export function auditObstacles(root: string, { risk }: ImprovementProposal): AuditFinding[] {
  return risk === "high" ? auditRepository(root).findings.filter(({ severity }) => severity === "high") : [];
}

/** Marks the moment from which the effect is measured. The change itself is a person's or an agent's to make. */
export function markApplied(project: Project, { id, signal }: ImprovementProposal): ImprovementProposal {
  const before = signal === undefined ? {} : { before: strengthOf(signal, observe(project)).value };
  return updateRecord(project.root, PROPOSALS, id, { status: "applied", applied: new Date().toISOString(), ...before });
}

function verdictOf(before: number, after: number, traces = TRACES_TO_JUDGE): Comparison["verdict"] {
  if (traces < TRACES_TO_JUDGE) return "too-early";
  if (after <= before * PREDICTED_SHARE) return "met";
  return after > before * REVERT_ABOVE ? "worse" : "missed";
}

/** Compares the effect with the prediction. Once there is a verdict, it is recorded and the proposal is archived. */
export function compareOutcome(project: Project, reference: string): Comparison {
  const { id, path, signal, before, applied, predicted } = proposalIn(project.root, reference, ["applied", "archived"]);
  if (signal === undefined || before === undefined) {
    throw new HarnessError("it has no signal to measure", { file: path, remedy: "Type its `outcome` into the file." });
  }

  const { value: after, traces } = strengthOf(signal, observe(project), applied);
  const verdict = verdictOf(before, after, traces);
  const outcome = `${verdict}: from ${before} to ${after}.`;
  if (verdict !== "too-early") updateRecord(project.root, PROPOSALS, id, { status: "archived", outcome });

  return { id, verdict, predicted, before, after, traces };
}
