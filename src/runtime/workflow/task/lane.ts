import path from "node:path";
import { pathMatcher } from "../../../ecosystem/globs.ts";
import type { Project } from "../../../project/config/index.ts";
import { commitThatAdded, tryGit, uncommittedFiles } from "../../../project/git.ts";
import { PATHS } from "../../../project/paths.ts";
import { slug, writeRecord } from "../../../project/record-files.ts";
import { readText } from "../../../project/text.ts";
import type { Task } from "../../task-files/parse.ts";
import { LANES, type Lane, wordFor } from "../../task-files/words.ts";
import { committedSince, latestWork } from "../proof/commits.ts";
import { isCode, isWorkRecord } from "../proof/tree.ts";

const TINY_CODE_FILES = 2;

export interface LaneAssessment {
  lane: Lane;
  /** Why it is higher than the task says. */
  raisedBecause?: string;
  /** The changed files that it was judged by. */
  files: string[];
}

/** Kept outside the task, which is shared: it says that the work began in this checkout, and in which lane. */
function startMarker(task: Task): string {
  return `${PATHS.local}/started/${slug(task.id)}`;
}

export function markStarted(root: string, task: Task): void {
  writeRecord(root, startMarker(task), task.lane);
}

/** Undefined for a task that was not started in this checkout. */
export function laneAtStart(root: string, task: Task): Lane | undefined {
  return wordFor(LANES, readText(path.join(root, startMarker(task))));
}

/** The commit that `task start` noted, unless it has been amended away and collected since. */
function recordedBase(root: string, task: Task): string | undefined {
  const base = /^[0-9a-f]{7,64}$/i.exec(task.fields.base ?? "")?.[0];
  return base && tryGit(root, ["rev-parse", "--verify", "--quiet", `${base}^{commit}`]);
}

/** The commit that the work builds on. Without a Base, the commit that added the task may hold the work too. */
export function baseOf(root: string, task: Task): string {
  const recorded = recordedBase(root, task);
  if (recorded) return recorded;

  const added = commitThatAdded(root, task.path);
  if (!added) return "HEAD";
  return tryGit(root, ["rev-parse", "--verify", "--quiet", `${added}^`]) ?? added;
}

/** What was committed on this branch since the task began, and what is not committed yet. */
export function filesOfTask(root: string, task: Task): string[] {
  const files = [...committedSince(root, baseOf(root, task)), ...uncommittedFiles(root)];
  return [...new Set(files)].filter((file) => !isWorkRecord(file)).sort();
}

/** A task may be opened after its work was committed. So where it shows no change, or its Base is lost, the latest work counts. */
function filesToJudge(root: string, task: Task): string[] {
  const files = filesOfTask(root, task);
  const isBaseLost = task.fields.base !== undefined && recordedBase(root, task) === undefined;
  return files.length > 0 && !isBaseLost ? files : [...new Set([...files, ...latestWork(root)])];
}

/** The lane that applies. What a task touches can raise it, and editing the task cannot lower it. */
export function assessLane({ root, config }: Project, task: Task): LaneAssessment {
  const files = filesToJudge(root, task);
  const code = files.filter(isCode);
  const isRisky = pathMatcher(config.riskyPaths, { broadly: true });
  const risky = files.find((file) => isRisky(file));
  const started = laneAtStart(root, task);

  const floors: [Lane | undefined, string][] = [
    [risky === undefined ? undefined : "high-risk", `it changes ${risky}, which is in riskyPaths`],
    [started, `it was started as ${started}`],
    [code.length > TINY_CODE_FILES ? "normal" : undefined, `it changes more than ${TINY_CODE_FILES} code files`],
  ];
  const [lane = task.lane, raisedBecause] =
    floors.find(([floor]) => floor !== undefined && LANES.indexOf(floor) > LANES.indexOf(task.lane)) ?? [];

  return { lane, raisedBecause, files };
}
