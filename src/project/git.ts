import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { HarnessError } from "./errors.ts";
import { memoised } from "./memo.ts";
import { withInput } from "./streams.ts";

export interface GitOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
}

/**
 * In a linked worktree git gives hooks a GIT_DIR, which makes any folder we start git in the top of the tree. Git finds
 * the repository by itself wherever there is a .git above us. GIT_INDEX_FILE stays: it is the index being committed.
 */
export function gitEnvironment(cwd: string): NodeJS.ProcessEnv {
  if (process.env.GIT_DIR === undefined || !isBelowGitFolder(cwd)) return process.env;
  return { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
}

/** Whether the files say that `start` is in a repository, be git able to open it or not. */
function isBelowGitFolder(start: string): boolean {
  for (let folder = path.resolve(start); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const entry = path.join(folder, ".git");
    if (existsSync(path.join(entry, "HEAD")) || statSync(entry, { throwIfNoEntry: false })?.isFile()) return true;
  }
  return false;
}

/** Undefined outside a repository. Inside one, a failure is an error with git's cause, and never taken for "outside". */
function askRepository(folder: string, args: readonly string[]): string | undefined {
  return existsSync(folder) && isBelowGitFolder(folder) ? git(folder, args) : tryGit(folder, args);
}

/** What git has answered, while `rememberingGit` is at work. */
let answers: Map<string, SpawnSyncReturns<string>> | undefined;

/** Starts git once for each question that `work` asks, however often. `work` must not change the repository. */
export async function rememberingGit<T>(work: () => Promise<T>): Promise<T> {
  answers = new Map();
  try {
    return await work();
  } finally {
    answers = undefined;
  }
}

function answerOf(cwd: string, args: readonly string[], options: GitOptions): SpawnSyncReturns<string> {
  if (!answers || options.env || options.input !== undefined) return spawnGit(cwd, args, options);
  return memoised(() => spawnGit(cwd, args, options), answers)([cwd, ...args].join("\0"));
}

function spawnGit(cwd: string, args: readonly string[], options: GitOptions): SpawnSyncReturns<string> {
  const env = { ...gitEnvironment(cwd), ...options.env };
  const result = withInput(options.input, (input) =>
    spawnSync("git", args, { cwd, env, ...input, encoding: "utf8", maxBuffer: 2 ** 29 }),
  );

  // Git will not work in another user's repository, which is never a "no". In any language it names this setting.
  if (result.status === 128 && result.stderr.includes("safe.directory")) {
    const [cause, ...remedy] = result.stderr
      .trim()
      .replace(/^fatal: /, "")
      .split(/\s*\n\s*/);
    // On one line, because hooks and summaries show only the first.
    throw new HarnessError(`git refuses to work here: ${cause}. ${remedy.join(" ")}`);
  }
  return result;
}

/** What git printed. A failure is an error with git's own message. */
export function git(cwd: string, args: readonly string[], options: GitOptions = {}): string {
  const result = answerOf(cwd, args, options);
  if (result.status === 0) return result.stdout;

  if (result.error) {
    throw new HarnessError(`git could not run: ${result.error.message}`, { remedy: "Install git and put it on PATH." });
  }
  throw new HarnessError(`git ${args[0]} failed: ${result.stderr.trim()}`);
}

/** What git printed, less the final newline, or undefined when it failed. For questions whose answer may be "no". */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): string | undefined {
  const result = answerOf(cwd, args, options);
  return result.status === 0 ? result.stdout.replace(/\r?\n$/, "") : undefined;
}

/** The items of output that git wrote with -z. */
export function splitNul(output: string): string[] {
  return output.split("\0").filter((item) => item !== "");
}

export function isRepository(folder: string): boolean {
  return askRepository(folder, ["rev-parse", "--is-inside-work-tree"])?.trim() === "true";
}

/** The way from the top of the repository to the root, which may be a folder below it. Empty, or ends with "/". */
export function folderInRepository(root: string): string {
  return tryGit(root, ["rev-parse", "--show-prefix"]) ?? "";
}

/** Tracked files and untracked ones that are not ignored, relative to `root`. A tracked file may be gone from disk. */
export function listFiles(root: string): string[] {
  const output = askRepository(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  return [...new Set(output === undefined ? walk(root, "") : splitNul(output))].sort();
}

/** Each tracked file after its tag in `git ls-files -t`. One that is gone from disk comes a second time, with "R". */
export function taggedFiles(root: string): [tag: string, file: string][] {
  const entries = splitNul(tryGit(root, ["ls-files", "-z", "-t", "--cached", "--deleted"]) ?? "");
  return entries.map((entry) => [entry.charAt(0), entry.slice("H ".length)]);
}

/** Files that differ from the last commit, staged or not, and new ones. */
export function uncommittedFiles(root: string): string[] {
  const changed = tryGit(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", "HEAD", "--"]);
  const added = tryGit(root, [
    "ls-files",
    "-z",
    "--others",
    "--exclude-standard",
    ...(changed === undefined ? ["--cached"] : []),
  ]);
  return splitNul(`${changed ?? ""}${added ?? ""}`);
}

export function commitThatAdded(root: string, file: string): string | undefined {
  return tryGit(root, ["log", "-1", "--format=%H", "--diff-filter=A", "--", `:(literal)${file}`]) || undefined;
}

/** The files of the commits that `range` picks. A merge has those that it changed by itself, as in resolving a conflict. */
export function filesInLog(root: string, range: readonly string[]): string[] | undefined {
  const output = tryGit(root, [
    "log",
    "-c",
    "--no-renames",
    "--relative",
    "--name-only",
    "--format=",
    "-z",
    ...range,
    "--",
  ]);
  return output === undefined ? undefined : splitNul(output);
}

const NEVER_SOURCE = new Set([".git", "node_modules", ".venv", "venv", "__pycache__", "target", ".next"]);

function walk(root: string, folder: string): string[] {
  return readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return [folder + entry.name];
    return NEVER_SOURCE.has(entry.name) ? [] : walk(root, `${folder}${entry.name}/`);
  });
}
