import { rmSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import { listRecords } from "../../../project/record-files.ts";
import { isSameStep, type ProofStep, type Requirement } from "./steps.ts";

const PROOFS = `${PATHS.local}/proofs`;
const KEPT_PROOFS = 20;

const stepResult = z.object({
  name: z.string(),
  workspace: z.string(),
  command: z.string(),
  status: z.enum(["pass", "fail", "timeout", "skip"]),
  durationMs: z.number(),
  /** The end of what it printed, unless it passed. For a step that was skipped, one line that says why. */
  output: z.optional(z.string()),
  /** All that fails in it also failed without the change. */
  failedBefore: z.optional(z.boolean()),
});

const proofSchema = z.object({
  /** The hash of the working tree that all of this holds for. */
  tree: z.string(),
  at: z.string(),
  /** Absent while only commands have run on this content. */
  gatesPassed: z.optional(z.boolean()),
  steps: z.array(stepResult),
  /** Files that appeared while the commands ran and that git does not ignore, such as a coverage report. */
  outputs: z.array(z.string()),
});
const store = localStore(1, proofSchema);

export type StepResult = z.output<typeof stepResult>;
export type Proof = z.output<typeof proofSchema>;
export type ProofState = "fresh" | "stale" | "failed" | "missing";

/** Newest first. A damaged one proves nothing, and is left out. */
export function listProofs(root: string): Proof[] {
  return listRecords(root, PROOFS, /\.json$/)
    .flatMap((file) => store.read(root, file) ?? [])
    .sort((one, other) => other.at.localeCompare(one.at));
}

export function saveProof(root: string, proof: Omit<Proof, "at">): void {
  store.write(root, `${PROOFS}/${proof.tree}.json`, { at: new Date().toISOString(), ...proof });

  for (const { tree } of listProofs(root).slice(KEPT_PROOFS)) {
    rmSync(path.join(root, PROOFS, `${path.basename(tree)}.json`), { force: true });
  }
}

export function readProof(root: string, tree: string): Proof | undefined {
  return store.read(root, `${PROOFS}/${tree}.json`);
}

/** Whether all that is required has passed on this very content. `tree` is the hash from `takeSnapshot`. */
export function proofState(root: string, tree: string, { steps, unprovable }: Requirement): ProofState {
  const proof = readProof(root, tree);
  if (unprovable) return "missing";
  if (!proof) return listProofs(root).length > 0 ? "stale" : "missing";

  const statuses = steps.map((step) => resultOf(proof, step)?.status ?? "skip");
  if (proof.gatesPassed === false || statuses.includes("fail") || statuses.includes("timeout")) return "failed";
  return proof.gatesPassed && !statuses.includes("skip") ? "fresh" : "missing";
}

/**
 * The steps that fail as they did without the change, if nothing else stands between this content and proof; else none.
 * `verify` finds that out when it is given the task. Such work is not verified, and closes only with a recorded reason.
 */
export function oldFailuresOnly(root: string, tree: string, { steps, unprovable }: Requirement): StepResult[] {
  const proof = readProof(root, tree);
  if (unprovable || !proof?.gatesPassed) return [];

  const open = steps.map((step) => resultOf(proof, step)).filter((result) => result?.status !== "pass");
  const old = open.flatMap((result) => (result?.failedBefore ? [result] : []));
  return old.length === open.length ? old : [];
}

function resultOf({ steps }: Proof, step: ProofStep): StepResult | undefined {
  return steps.find((result) => isSameStep(result, step));
}
