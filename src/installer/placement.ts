import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { foldersUp } from "../ecosystem/paths.ts";
import { HarnessError } from "../project/errors.ts";
import { PATHS } from "../project/paths.ts";
import { sameName } from "../project/record-files.ts";
import { layoutOf } from "../runtime/git-hooks/layout.ts";
import type { Notice } from "./reconcile/changes.ts";

/**
 * A client's settings in the home folder are those of every project. A home folder that is a git repository is a dotfiles
 * setup, so it is allowed.
 */
export function refuseHomeFolder(root: string): void {
  // Only the native call gives a path in the letter case that it has on disk.
  const isHome = [root, homedir()].every(existsSync) && realpathSync.native(root) === realpathSync.native(homedir());
  if (!isHome || existsSync(path.join(root, ".git"))) return;

  throw new HarnessError("this is your home folder, where agent clients keep their settings for every project", {
    remedy: "Run create-harness in a project, or name a folder: create-harness my-project",
  });
}

/**
 * On macOS and Windows, a user's agents.md answers to the name AGENTS.md. Git would keep its spelling, so what we add
 * to it would be missing in every clone on Linux. `joined` are the files that we are about to edit for the first time.
 */
export function refuseOtherSpellings(files: readonly string[], joined: readonly string[]): void {
  for (const own of joined.filter((file) => !files.includes(file))) {
    const theirs = files.find((file) => sameName(file, own));
    if (theirs === undefined || path.posix.basename(theirs) === path.posix.basename(own)) continue;

    throw new HarnessError(
      `it differs from ${own} only in letter case, so here the two are one file, and on Linux two`,
      {
        file: theirs,
        remedy: `Rename it, with \`git mv ${theirs} ${own}\` if git tracks it, and run the command again.`,
      },
    );
  }
}

/** New files that will not work where they have to be. `files` is the repository's listing. */
export function placementNotices(root: string, files: readonly string[], created: readonly string[]): Notice[] {
  return [...caseClashes(files, created), ...unreadCi(root, created)];
}

function caseClashes(files: readonly string[], created: readonly string[]): Notice[] {
  const ours = new Map(created.flatMap(foldersUp).map((place) => [place.toLowerCase(), place]));
  const clashes = new Map<string, string>();

  for (const file of ours.size > 0 ? files : []) {
    // Most files leave our paths at their first folder.
    for (let end = 0; end !== -1; ) {
      end = file.indexOf("/", end + 1);
      const theirs = end === -1 ? file : file.slice(0, end);
      const own = ours.get(theirs.toLowerCase());
      if (own === theirs) continue;

      if (own) clashes.set(theirs, own);
      break;
    }
  }

  return [...clashes].map(([theirs, own]) => ({
    path: theirs,
    message: `it differs from ${own} only in letter case, so on macOS and Windows the two are one. Move it to ${own}`,
  }));
}

function unreadCi(root: string, created: readonly string[]): Notice[] {
  const file = created.find((each) => each === PATHS.githubWorkflow || each === PATHS.gitlabJobs);
  if (!file || existsSync(path.join(root, ".git")) || !layoutOf(root)?.prefix) return [];

  return [
    { path: file, message: "CI reads only the top of the repository. Move it there, and set its folder to this one" },
  ];
}
