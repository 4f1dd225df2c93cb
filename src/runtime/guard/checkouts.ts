import { spawnSync } from "node:child_process";
import { type Dirent, existsSync, readdirSync } from "node:fs";
import { checkoutAt } from "../../project/checkouts.ts";
import { splitNul } from "../../project/git.ts";
import { parseArguments } from "./arguments.ts";
import { type Command, isKnown } from "./effect.ts";
import {
  below,
  covers,
  isBuildOutput,
  isInTemp,
  nameOf,
  type Places,
  realPath,
  resolvePath,
  statOf,
} from "./places.ts";
import { parseGit } from "./shell/git.ts";

const GIT_SECONDS = 3;
const MAX_FOLDERS_SEARCHED = 2000;

/** What git printed, or undefined when it failed. It costs as much as the rest of a hook, so rules ask it last. */
export function askGit(cwd: string, ...args: string[]): string | undefined {
  // A file system monitor is a program that the repository names, and the repository may be a stranger's.
  const quiet = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
  const result = spawnSync("git", [...quiet, ...args], { cwd, timeout: GIT_SECONDS * 1000, encoding: "utf8" });
  return result.status === 0 ? result.stdout : undefined;
}

export function isIgnored(root: string, file: string): boolean {
  return askGit(root, "check-ignore", "--quiet", "--", file) !== undefined;
}

/** The top folder of the working tree that holds a path. */
export function topOf(file: string): string | undefined {
  const top = isKnown(file.charAt(0)) ? checkoutAt(file)?.top : undefined;
  return top && resolvePath("/", top);
}

/** A linked worktree or a submodule keeps its commits elsewhere, and has a file that says where. */
export function isClone(top: string): boolean {
  return statOf(`${top}/.git`)?.isDirectory() === true;
}

/** Whether a folder in the temp folder is apart from the project, which may itself lie there. */
export function isScratch(folder: string, places: Places): boolean {
  return isInTemp(folder, places) && below(places.root, folder) === undefined && !covers(folder, places.root);
}

/** What is in a folder and in those below it that are wanted, nearest first and up to a limit. Not in build output. */
export function entriesIn(top: string, isWanted: (name: string, depth: number) => boolean): Map<string, Dirent[]> {
  const depths = new Map([[top, 0]]);
  const found = new Map<string, Dirent[]>();

  for (const [folder, depth] of depths) {
    if (found.size === MAX_FOLDERS_SEARCHED) break;

    const entries = entriesOf(folder);
    found.set(folder, entries);
    for (const { name } of entries.filter((entry) => entry.isDirectory())) {
      if (!isBuildOutput(name) && isWanted(name, depth + 1)) depths.set(`${folder}/${name}`, depth + 1);
    }
  }
  return found;
}

/** The working trees at and below a folder. Those in build output are a tool's own. */
export function checkoutsIn(folder: string): string[] {
  const folders = isBuildOutput(folder) ? [folder] : [...entriesIn(folder, (name) => name !== ".git").keys()];
  return folders.filter((each) => existsSync(`${each}/.git`));
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // The command could not list the folder either.
    return [];
  }
}

/** Whether there are edits or new files at a path. When git cannot say, there may be. */
export function hasChanges(top: string, path = top): boolean {
  return askGit(top, "status", "--porcelain", "--untracked-files=normal", "--", path) !== "";
}

/** Whether a clone has commits or stashes that no remote has. */
export function hasUnpushedCommits(top: string): boolean {
  return askGit(top, "rev-list", "--max-count=1", "--all", "--not", "--remotes", "--tags") !== "";
}

/** The working trees that a `git worktree remove` names. The end of a path is enough for that. */
export function removedWorktrees(command: Command): string[] {
  const { verb, args, cwd } = parseGit(command);
  const [action, ...names] = verb === "worktree" ? parseArguments(args).operands : [];
  if (action !== "remove") return [];

  const listed = askGit(cwd, "worktree", "list", "--porcelain")?.match(/(?<=^worktree ).*/gm) ?? [];
  return names.flatMap((name) => [realPath(resolvePath(cwd, name)), ...listed.filter((top) => nameOf(top) === name)]);
}

/** The files and folders of a working tree that git ignores. */
export function ignoredIn(top: string): string[] {
  const listed = askGit(top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory");
  return splitNul(listed ?? "").map((entry) => resolvePath(top, `./${entry}`));
}
