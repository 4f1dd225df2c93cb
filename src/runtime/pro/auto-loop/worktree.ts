import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { HarnessError } from "../../../project/errors.ts";
import { folderInRepository, git, splitNul, tryGit } from "../../../project/git.ts";
import { relativeTo } from "../../../project/paths.ts";
import { runProgram, tail } from "../../process/run.ts";
import { redact } from "./redact.ts";
import { type AutoLoop, timeLeft } from "./run.ts";
import { BRANCH_PREFIX, branchOf, fixedIssues, type State } from "./state.ts";

/** Git refuses to remove or prune a locked worktree, and the reason tells ours from any other. */
const LOCK_REASON = "harness auto-loop";

function topOf(root: string): string {
  return path.resolve(git(root, ["rev-parse", "--show-toplevel"]).trim());
}

/** Beside the repository, where no test runner or linter of the main checkout comes across it. */
export function worktreeFolder(root: string): string {
  return `${topOf(root)}.auto-loop`;
}

/** The harness's root in the worktree, which in a monorepo may lie below the top. */
export function worktreeRoot(root: string): string {
  return path.resolve(worktreeFolder(root), folderInRepository(root));
}

function isOurs(root: string, folder: string): boolean {
  const entries = git(root, ["worktree", "list", "--porcelain"]).split("\n\n");
  const locked = entries.filter((entry) => entry.split("\n").includes(`locked ${LOCK_REASON}`));
  return locked.some((entry) => path.resolve(/^worktree (.*)/.exec(entry)?.[1] ?? "") === folder);
}

export function hasWorktree(root: string): boolean {
  return isOurs(root, worktreeFolder(root));
}

export function isInWorktree(root: string): boolean {
  return isOurs(root, topOf(root));
}

/** For git commands that reach the network or run the project's hooks. Returns what went wrong, if anything did. */
export async function timedGit(
  run: AutoLoop,
  cwd: string,
  args: string[],
  input?: string,
): Promise<string | undefined> {
  const env = { GIT_TERMINAL_PROMPT: "0" };
  const { status, stdout, stderr } = await runProgram("git", args, { cwd, env, input, timeoutMs: timeLeft(run) });
  if (status === 0) return undefined;

  timeLeft(run);
  return `git ${args[0]} failed: ${tail(redact(`${stdout}${stderr}`), 30)}`;
}

/** Origin's commit, not the local one, so that the pull request holds nothing but the fixes. */
export async function fetchBase(run: AutoLoop): Promise<NonNullable<State["base"]>> {
  const { root } = run.project;
  const branch =
    run.state.settings.base ??
    tryGit(root, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])?.replace(/^origin\//, "") ??
    git(root, ["branch", "--show-current"]).trim();

  const tracking = `refs/remotes/origin/${branch}`;
  const failure = await timedGit(run, root, ["fetch", "--quiet", "origin", `+refs/heads/${branch}:${tracking}`]);
  if (failure) throw new HarnessError(failure, { remedy: "Name a branch of origin with --base." });

  return { branch, commit: git(root, ["rev-parse", tracking]).trim() };
}

/** The last commit that the state knows of. Anything after it is unverified. */
export function lastCommit(state: State): string {
  const commit = fixedIssues(state).at(-1)?.commit ?? state.base?.commit;
  if (commit === undefined) throw new HarnessError("the run has no base commit");
  return commit;
}

export function addWorktree({ project: { root }, state }: AutoLoop): void {
  const folder = worktreeFolder(root);
  removeWorktree(root);
  if (existsSync(folder)) {
    throw new HarnessError(`${folder} is in the way of the worktree`, { remedy: "Move or rename that folder." });
  }

  const lock = ["--lock", "--reason", LOCK_REASON];
  git(root, ["worktree", "add", "--quiet", ...lock, "-B", branchOf(state), folder, lastCommit(state)]);
}

export function removeWorktree(root: string): void {
  if (!hasWorktree(root)) return;

  // Git will not remove one whose creation was cut short, unless its folder is gone.
  const folder = worktreeFolder(root);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  git(root, ["worktree", "remove", "--force", "--force", folder]);
}

export function untrackedPaths(folder: string): string[] {
  const untracked = ["--others", "--exclude-standard", "--directory", "--no-empty-directory"];
  return splitNul(git(folder, ["ls-files", "-z", ...untracked]));
}

function allButLeftovers({ leftovers = [] }: State): string[] {
  return ["--", ".", ...leftovers.map((file) => `:(exclude,literal)${file}`)];
}

/** Puts the branch at the last verified commit, whatever the agent did to it. The files stay as they are. */
function rewind(folder: string, state: State): void {
  rmSync(path.resolve(folder, git(folder, ["rev-parse", "--git-path", "index.lock"]).trim()), { force: true });
  git(folder, ["symbolic-ref", "HEAD", `refs/heads/${branchOf(state)}`]);
  git(folder, ["reset", "--quiet", "--mixed", lastCommit(state), "--"]);
}

export function discardChanges({ project, state }: AutoLoop): void {
  const folder = worktreeFolder(project.root);
  rewind(folder, state);
  git(folder, ["reset", "--quiet", "--hard"]);
  git(folder, ["clean", "--quiet", "--force", "-d", ...allButLeftovers(state)]);
}

/** Stages all that differs from the last verified commit, and lists it relative to the harness's root. */
export function stageChanges({ project, state }: AutoLoop): string[] {
  const folder = worktreeFolder(project.root);
  rewind(folder, state);
  git(folder, ["add", "--all", ...allButLeftovers(state)]);

  const root = worktreeRoot(project.root);
  const files = splitNul(git(folder, ["diff", "--cached", "--name-only", "--no-renames", "-z"]));
  return files.map((file) => relativeTo(root, path.join(folder, file)));
}

/** Our branches. One with commits that origin lacks is somebody's work, and has to stay. */
export function listBranches(root: string): { name: string; unpushed: boolean }[] {
  const names = git(root, ["for-each-ref", "--format=%(refname:lstrip=2)", `refs/heads/${BRANCH_PREFIX}`]);

  return (names.match(/.+/g) ?? []).map((name) => ({
    name,
    unpushed: tryGit(root, ["rev-list", "-1", `refs/heads/${name}`, "--not", "--remotes=origin"]) !== "",
  }));
}

/** False when git refuses, as it does for a branch that is checked out. */
export function deleteBranch(root: string, name: string): boolean {
  return tryGit(root, ["branch", "--delete", "--force", name]) !== undefined;
}
