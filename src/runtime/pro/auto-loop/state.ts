import { randomBytes } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { HarnessError } from "../../../project/errors.ts";
import { localStore } from "../../../project/local-store.ts";
import type { Lock } from "../../../project/lock.ts";
import { CLI, PATHS } from "../../../project/paths.ts";
import { today } from "../../../project/record-files.ts";
import { findingSchema, STOP_REASONS } from "./answers.ts";
import { type Settings, settingsSchema } from "./settings.ts";

const FOLDER = `${PATHS.local}/auto-loop`;
export const BRANCH_PREFIX = "auto-loop/";
export const AUTO_LOOP_COMMAND = `${CLI} auto-loop`;
export const STEPS = ["analyse", "file", "select", "fix", "verify", "push", "pull-request", "finish"] as const;

const CURRENT = `${FOLDER}/state.json`;

const commit = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));

const findingRecord = z.extend(findingSchema, {
  status: z.enum(["new", "filed", "duplicate", "over-limit"]),
  issue: z.optional(z.int()),
});

const issueRecord = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string(),
  status: z.enum(["waiting", "fixed", "failed", "skipped"]),
  /** What was done, or why nothing was. */
  note: z.optional(z.string()),
  commit: z.optional(commit),
  /** What a person has decided about it. */
  answers: z.array(z.object({ question: z.string(), answer: z.string() })),
});

const interventionRecord = z.object({
  reason: z.enum(STOP_REASONS),
  question: z.string(),
  options: z.array(z.string()),
  /** Absent when the question is about the worktree as a whole. */
  issue: z.optional(z.int()),
});

const stateSchema = z.object({
  id: z.string().check(z.regex(/^[\w-]+$/)),
  settings: settingsSchema,
  /** The first step that has not finished. */
  step: z.enum(STEPS),
  /** The branch of origin that the work starts from. */
  base: z.optional(z.object({ branch: z.string(), commit })),
  /** Set once the worktree is ready: what installing and testing leave there, which no fix may commit. */
  leftovers: z.optional(z.array(z.string())),
  /** A person said to go on although verify fails before any change. */
  startsRed: z.optional(z.boolean()),
  sessions: z.optional(z.object({ read: z.int(), leftOut: z.record(z.string(), z.int()) })),
  findings: z.array(findingRecord),
  issues: z.array(issueRecord),
  intervention: z.optional(interventionRecord),
  pullRequest: z.optional(z.string()),
});
const store = localStore(1, stateSchema);

export type State = z.output<typeof stateSchema>;
export type AutoLoopStep = State["step"];
export type FindingRecord = z.output<typeof findingRecord>;
export type IssueRecord = z.output<typeof issueRecord>;
export type AutoLoopIntervention = z.output<typeof interventionRecord>;

export function newState(settings: Settings): State {
  const id = `${today()}-${randomBytes(3).toString("hex")}`;
  return { id, settings, step: settings.fixOnly ? "select" : "analyse", findings: [], issues: [] };
}

/** The unfinished run, if there is one. */
export function readAutoLoopState(root: string): State | undefined {
  if (!existsSync(path.join(root, CURRENT))) return undefined;

  const state = store.read(root, CURRENT);
  if (state) return state;

  throw new HarnessError("it is damaged", {
    file: CURRENT,
    remedy: `Run \`${AUTO_LOOP_COMMAND} --cleanup\` and start again. No issue will be filed twice.`,
  });
}

export function saveState(root: string, state: State): void {
  store.write(root, CURRENT, state);
}

/** Whether there was a run to forget. */
export function forgetState(root: string, { dryRun = false } = {}): boolean {
  const existed = existsSync(path.join(root, CURRENT));
  if (!dryRun) rmSync(path.join(root, CURRENT), { force: true });
  return existed;
}

export function fileOfRun({ id }: State, name: string): string {
  return `${FOLDER}/${id}/${name}`;
}

export function branchOf({ id }: State): string {
  return BRANCH_PREFIX + id;
}

export function fixedIssues({ issues }: State): IssueRecord[] {
  return issues.filter(({ status }) => status === "fixed");
}

/** A client that outlived a killed run holds this lock too, since it may still be editing the worktree. */
export function runLock(root: string): Lock {
  return { root, folder: `${FOLDER}/running`, busy: "auto-loop, or a client that it started, is still running here" };
}
