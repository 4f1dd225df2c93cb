import type { Project } from "../../../project/config/index.ts";
import type { CommandKind } from "../../../project/config/workspaces.ts";
import { redactText } from "../../../project/redact.ts";
import type { Task } from "../../task-files/parse.ts";
import { criteriaOf } from "../criteria/of-task.ts";
import { isAccepted, readDecisions } from "../decisions.ts";
import { assessLane, type LaneAssessment } from "../task/lane.ts";
import { affectedBy } from "./affected.ts";
import { isCode } from "./tree.ts";
import { unverifiedFiles } from "./unverified.ts";

/** The quickest first. */
const VERIFIED_KINDS = ["lint", "typecheck", "test", "build"] as const satisfies readonly CommandKind[];

/** One command that has to succeed. */
export interface ProofStep {
  /** A command kind, or the id of the criterion or decision that it proves. */
  name: string;
  /** The folder that it runs in. */
  workspace: string;
  command: string;
}

/** What has to pass, besides the gates. */
export interface Requirement extends LaneAssessment {
  steps: ProofStep[];
  /** The project has no command for what this lane needs, so nothing can be proof. */
  unprovable: boolean;
}

export const NO_COMMANDS =
  "There is no command to run, and that is not proof. Add a test command to a workspace in .harness/config.yaml.";

/**
 * With no task, the normal lane applies. A task can add commands, but never replace the project's. By default the
 * commands are those that the change can affect; `workspaces` chooses by path instead.
 */
export function requirementOf(project: Project, task?: Task, workspaces?: readonly string[]): Requirement {
  const { root } = project;
  const lane: LaneAssessment = task ? assessLane(project, task) : { lane: "normal", files: [] };
  const changed = unverifiedFiles(root, lane.files);

  const changesCode = lane.files.length === 0 || changed.some(isCode);
  if (lane.lane === "tiny" && !changesCode && !workspaces) return { ...lane, steps: [], unprovable: false };

  const all = workspaces
    ? workspaceSteps(project).filter(({ workspace }) => workspaces.includes(workspace))
    : stepsFor(project, changed);
  const tests = all.filter(({ name }) => name === "test");
  const own = lane.lane === "tiny" && tests.length > 0 ? tests : all;
  const criteria = task ? criterionSteps(root, task) : [];
  const decisions = lane.lane === "high-risk" ? decisionSteps(root) : [];

  return { ...lane, steps: [...own, ...criteria, ...decisions], unprovable: own.length === 0 };
}

/** The commands that a change to these files can affect. If it seems to affect none, all of them run. */
export function stepsFor(project: Project, files: readonly string[]): ProofStep[] {
  const all = workspaceSteps(project);
  const isAffected = affectedBy(project, files);
  const affected = all.filter(({ workspace, name }) => isAffected(workspace, name));
  return affected.length > 0 ? affected : all;
}

/** Commands are compared in their redacted form, because that is how a proof stores them. */
export function isSameStep(one: ProofStep, other: ProofStep): boolean {
  return stepKey(one) === stepKey(other);
}

export function stepKey({ workspace, command }: ProofStep): string {
  return `${workspace}: ${redactText(command)}`;
}

export function workspaceSteps({ config }: Project): (ProofStep & { name: CommandKind })[] {
  return VERIFIED_KINDS.flatMap((name) =>
    config.workspaces.flatMap(({ path, commands }) => {
      const command = commands[name]?.trim();
      return command ? [{ name, workspace: path, command }] : [];
    }),
  );
}

function criterionSteps(root: string, task: Task): ProofStep[] {
  return criteriaOf(root, task).flatMap(({ id, command }) => (command ? [{ name: id, workspace: ".", command }] : []));
}

function decisionSteps(root: string): ProofStep[] {
  return readDecisions(root)
    .filter(isAccepted)
    .flatMap(({ id, verify }) => (verify ? [{ name: id, workspace: ".", command: verify }] : []));
}
