import path from "node:path";
import { git, splitNul, tryGit } from "./git.ts";

export const USUAL_DEFAULT_BRANCHES = ["main", "master", "trunk", "develop"];

/** What CI systems give as the earlier commit of a first push. */
export const NO_COMMIT = "0".repeat(40);

/** The branch that changes are merged into, such as "origin/main": the one that origin names, or one of a usual name. */
export function defaultBranchOf(root: string): string | undefined {
  const named = tryGit(root, ["rev-parse", "--verify", "--quiet", "--abbrev-ref", "refs/remotes/origin/HEAD"]);
  if (named) return named;

  const usual = [...USUAL_DEFAULT_BRANCHES.map((name) => `origin/${name}`), ...USUAL_DEFAULT_BRANCHES];
  const branches = tryGit(root, ["branch", "--all", "--list", "--format=%(refname:short)", ...usual])?.split("\n");
  return usual.find((name) => branches?.includes(name));
}

/** A ref as people write it. */
export function shortName(ref: string): string {
  return ref.replace(/^refs\/(remotes|heads)\//, "");
}

/** Every path in the repository that differs from a commit, committed or not. It counts from the root, so may start with "../". */
export function changedFiles(root: string, commit: string): string[] {
  const prefix = git(root, ["rev-parse", "--show-prefix"]).trimEnd();
  const tracked = git(root, ["diff", "--name-only", "-z", "--no-renames", "--no-relative", commit, "--"]);
  const untracked = git(root, ["ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ":/"]);

  return [...new Set(splitNul(tracked + untracked))]
    .sort()
    .map((file) => path.posix.relative(`/${prefix}`, `/${file}`));
}
