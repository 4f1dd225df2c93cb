import fs from "node:fs";
import path from "node:path";
import { joinPath } from "../../../ecosystem/paths.ts";
import { withScratchFolder } from "../../../project/files.ts";
import { git, splitNul } from "../../../project/git.ts";
import type { RunOptions } from "../../process/run.ts";

export type Place = Pick<RunOptions, "cwd" | "env">;

const SUBMODULE = /^160000 .*?\t(.*)/s;

/** Whether one of these files is on disk otherwise than it is staged. */
export function isPartlyStaged(root: string, files: readonly string[]): boolean {
  const unstaged = new Set(splitNul(git(root, ["diff", "--name-only", "-z", "--relative"])));
  return files.some((file) => unstaged.has(file));
}

/**
 * Gives `work` the project as the next commit will have it, in a scratch folder. Setting the unstaged edits aside in
 * the checkout would lose them if we were killed.
 */
export function withStagedCopy<T>(root: string, work: (place: Place) => Promise<T>): Promise<T> {
  const described = git(root, ["rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix"]);
  const [top = "", gitFolder = "", prefix = ""] = described.split("\n");

  return withScratchFolder((scratch) => {
    const copy = path.join(scratch, path.basename(top));
    git(top, ["checkout-index", "--all", `--prefix=${copy}/`]);
    for (const entry of entriesOutsideIndex(top)) lend(path.join(top, entry), path.join(copy, entry));

    // Git names the index to a hook by a relative path. Without the lock, `git status` in the copy does not rewrite it.
    const index = path.resolve(top, process.env.GIT_INDEX_FILE ?? path.join(gitFolder, "index"));
    const env = { GIT_DIR: gitFolder, GIT_WORK_TREE: copy, GIT_INDEX_FILE: index, GIT_OPTIONAL_LOCKS: "0" };
    return work({ cwd: path.join(copy, prefix), env });
  });
}

/** Installed packages, new scripts, submodules and whatever else a command may need. */
function entriesOutsideIndex(top: string): string[] {
  const untracked = splitNul(git(top, ["ls-files", "-z", "--others", "--directory"]));
  const submodules = splitNul(git(top, ["ls-files", "-z", "--stage"])).flatMap(
    (line) => SUBMODULE.exec(line)?.[1] ?? [],
  );
  return [...untracked, ...submodules].map((entry) => joinPath(entry));
}

/** The command would otherwise run in the checkout, so it may write there through a link. */
function lend(from: string, to: string): void {
  const stats = fs.statSync(from, { throwIfNoEntry: false });
  // Git leaves an empty folder for a submodule.
  if (fs.statSync(to, { throwIfNoEntry: false })?.isDirectory()) fs.rmdirSync(to);
  fs.mkdirSync(path.dirname(to), { recursive: true });

  if (stats?.isDirectory()) fs.symlinkSync(from, to, "junction");
  else if (stats?.isFile()) fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
}
