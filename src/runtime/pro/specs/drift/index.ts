import { statSync } from "node:fs";
import path from "node:path";
import { HarnessError } from "../../../../project/errors.ts";
import { git, splitNul, tryGit, uncommittedFiles } from "../../../../project/git.ts";
import { readText, toLf } from "../../../../project/text.ts";
import { languageOf } from "../../../source/scan.ts";
import type { Spec } from "../../../specs/parse.ts";
import { inspectSpec, latestSpecFiles, lookUpSpec, readSpec } from "../../../specs/read.ts";
import type { Task } from "../../../task-files/parse.ts";
import { isWorkRecord } from "../../../workflow/proof/tree.ts";
import { filesOfTask } from "../../../workflow/task/lane.ts";
import { activeTasks } from "../../../workflow/task/lifecycle.ts";
import { findTask, listTasks } from "../../../workflow/task/read.ts";
import { tasksOfTopic } from "../tasks.ts";
import { driftOfFile, type FileDrift, type Intent, type SourceChange } from "./file.ts";

const MAX_SOURCE_BYTES = 2 ** 20;
const SHOWN_AFTER_EDIT = 5;

export interface DriftOptions {
  spec?: string;
  task?: string;
  since?: string;
  /** Files to judge whole, changed or not. By default only the changes are judged. */
  files?: readonly string[];
}

export interface Drift {
  ok: boolean;
  specs: string[];
  tasks: string[];
  checked: number;
  /** Only the files that drift. */
  files: FileDrift[];
}

function specsOf(root: string, tasks: readonly Task[]): Spec[] {
  const files = new Set(tasks.flatMap(({ spec }) => (spec && lookUpSpec(root, spec)?.path) || []));
  return [...files].flatMap((file) => inspectSpec(root, file).spec ?? []);
}

/** With no task to go by: the one frozen spec that is not built yet. Among several, one's non-goal is another's goal. */
function specInHand(root: string): Spec[] {
  const tasks = listTasks(root);

  const open = latestSpecFiles(root).flatMap((file) => {
    const own = tasksOfTopic(root, tasks, file.topic);
    if (own.length > 0 && own.every(({ status }) => status === "done")) return [];

    const { spec, frozen } = inspectSpec(root, file.path);
    return spec && frozen ? spec : [];
  });
  return open.length === 1 ? open : [];
}

function currentIntent(root: string, tasks = activeTasks(root)): Intent {
  return { tasks, specs: tasks.length > 0 ? specsOf(root, tasks) : specInHand(root) };
}

function chosenIntent(root: string, options: DriftOptions): Intent {
  const named = options.task === undefined ? undefined : [findTask(root, options.task)];
  if (options.spec === undefined) {
    const intent = currentIntent(root, named);
    if (intent.specs.length + intent.tasks.length > 0) return intent;
  }

  const spec = readSpec(root, options.spec);
  return { specs: [spec], tasks: named ?? tasksOfTopic(root, activeTasks(root), spec.topic) };
}

/** Only source code is read: of any other file, the path says all that counts here. */
function changeOf(root: string, file: string, base: string | undefined): SourceChange {
  const size = statSync(path.join(root, file), { throwIfNoEntry: false })?.size ?? 0;
  if (!languageOf(file) || size > MAX_SOURCE_BYTES) {
    return { before: { path: file, text: "" }, after: { path: file, text: size > 0 ? "\n" : "" } };
  }

  const before = base && tryGit(root, ["cat-file", "blob", `${base}:./${file}`]);
  return {
    before: { path: file, text: toLf(before ?? "") },
    after: { path: file, text: readText(path.join(root, file)) ?? "" },
  };
}

function measure(root: string, intent: Intent, files: readonly string[], base?: string): Drift {
  const checked = [...new Set(files)].filter((file) => !isWorkRecord(file) && !file.startsWith(".harness/"));
  const drifting = checked
    .map((file) => driftOfFile(intent, changeOf(root, file, base)))
    .filter(({ findings }) => findings.length > 0);

  return {
    ok: drifting.length === 0,
    specs: intent.specs.map((spec) => spec.path),
    tasks: intent.tasks.map(({ id }) => id),
    checked: checked.length,
    files: drifting,
  };
}

export function findDrift(root: string, options: DriftOptions): Drift {
  const intent = chosenIntent(root, options);
  const { since, files = [] } = options;
  if (files.length > 0) return measure(root, intent, files);

  if (since === undefined) {
    const changed = [...intent.tasks.flatMap((task) => filesOfTask(root, task)), ...uncommittedFiles(root)];
    return measure(root, intent, changed, intent.tasks[0]?.fields.base?.match(/^[0-9a-f]{7,64}$/i)?.[0] ?? "HEAD");
  }

  const base = tryGit(root, ["merge-base", "--end-of-options", since, "HEAD"]);
  if (base === undefined) {
    throw new HarnessError(`git finds no commit that "${since}" shares with HEAD`, {
      remedy: "Name a branch or a commit, and fetch it if this clone is shallow.",
    });
  }
  const committed = splitNul(git(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", base, "--"]));
  return measure(root, intent, [...committed, ...uncommittedFiles(root)], base);
}

/** What to tell an agent that has just edited these files. For an ordinary edit, nothing. */
export function driftAfterEdit(root: string, files: readonly string[]): string[] {
  const intent = currentIntent(root);
  if (intent.specs.length + intent.tasks.length === 0) return [];

  const findings = measure(root, intent, files, "HEAD").files.flatMap((file) => file.findings);
  const shown = findings
    .filter(({ file }) => tryGit(root, ["check-ignore", "--", file]) === undefined)
    .slice(0, SHOWN_AFTER_EDIT)
    .map(({ file, line, message }) => `Drift: ${file}:${line}: ${message}.`);

  const advice = "Bring the change back in line, or ask the user whether the spec or the task should change.";
  return shown.length === 0 ? [] : [...shown, advice];
}
