import { existsSync } from "node:fs";
import path from "node:path";
import { changedFiles, defaultBranchOf } from "../../project/branches.ts";
import { configWith } from "../../project/config/index.ts";
import { describeError, HarnessError, recovering } from "../../project/errors.ts";
import { git } from "../../project/git.ts";
import { PATHS } from "../../project/paths.ts";
import { baseRulesAt } from "../gates/base-rules.ts";
import { readAcceptances, runGates } from "../gates/index.ts";
import { mergeBase } from "../gates/snapshot/working-tree.ts";
import { withoutRemedy } from "../gates/tests/remedy.ts";
import { readTask } from "../workflow/task/read.ts";
import { summariseTask, type TaskSummary } from "../workflow/task/summary.ts";
import { addedIgnoreComments } from "./comments.ts";
import { type SettingChange, settingChanges } from "./settings.ts";

/** What a reviewer should know of a change, and cannot easily see in its diff. */
export interface BranchReport {
  /** The ref that the change is measured from, and the merge base with it. */
  since: string;
  commit: string;
  tasks: TaskSummary[];
  tests: WeakenedTest[];
  accepted: AcceptedFinding[];
  settings: SettingChange[];
  /** Why a part of the report is incomplete. */
  unread: string[];
}

export interface WeakenedTest {
  rule: string;
  file: string;
  line: number;
  message: string;
  /** Absent until `accept` has recorded one. */
  reason?: string;
}

export interface AcceptedFinding {
  /** For a comment, the gates or rules that it names. */
  gate: string;
  file: string;
  line: number;
  message?: string;
  reason: string;
  /** "person", the title of an agent's client, or "comment". */
  by: string;
}

const TASK_FILE = new RegExp(`^${PATHS.tasks}/[^/]+\\.md$`);

/**
 * Reads files and runs none of the project's code. The branch's config and baseline are only described and never obeyed,
 * so the base's runtime can report on a branch that has stubbed or upgraded its own.
 */
export async function reportOn(root: string, ref = defaultBranchOf(root)): Promise<BranchReport> {
  if (ref === undefined) {
    throw new HarnessError("there is no default branch to compare with", { remedy: "Name one with --since <ref>." });
  }

  const commit = mergeBase(root, ref) ?? emptyTree(root);
  const changed = new Set(changedFiles(root, commit));
  const unread: string[] = [];

  /** One damaged file must not cost the reviewer the rest. */
  function noteUnread(error: unknown): never[] {
    unread.push(describeError(error).split("\n")[0] ?? "");
    return [];
  }

  const tasks = [...changed]
    .filter((file) => TASK_FILE.test(file) && existsSync(path.join(root, file)))
    .flatMap((file) => recovering(() => [summariseTask(root, readTask(root, file))], noteUnread));

  const recorded = recovering(() => readAcceptances(root), noteUnread)
    .filter(({ record }) => changed.has(record))
    .map(({ gate, file, line, message, reason, by }) => ({ gate, file, line, message, reason, by }));
  const commented = addedIgnoreComments(root, ref, commit).map(({ names, file, line, reason }) => {
    return { gate: names.join(", "), file, line, reason, by: "comment" };
  });

  const tests = await weakenedTests(root, ref).catch(noteUnread);
  const settings = settingChanges(root, commit);
  return {
    since: ref,
    commit,
    tasks,
    tests,
    accepted: [...recorded, ...commented],
    settings,
    unread: [...new Set(unread)],
  };
}

/** With the base's excludes, and whether or not the gate is on. */
async function weakenedTests(root: string, ref: string): Promise<WeakenedTest[]> {
  const rules = baseRulesAt(root, ref);
  const project = { root, config: "config" in rules ? rules.config : configWith({}) };

  const [gate] = (
    await runGates(project, {
      gates: ["tests"],
      scope: { kind: "since", ref },
      baseline: { entries: [], revision: "HEAD" },
    })
  ).gates;
  if (gate?.status === "error") throw new HarnessError(`the tests gate could not run: ${gate.reason}`);

  return (gate?.findings ?? []).map(({ rule, file, line, message, accepted }) => {
    return { rule, file, line, message: withoutRemedy(message), reason: accepted };
  });
}

/** What a change starts from when there is no earlier commit. */
function emptyTree(root: string): string {
  return git(root, ["hash-object", "-t", "tree", "--stdin"], { input: "" }).trim();
}
