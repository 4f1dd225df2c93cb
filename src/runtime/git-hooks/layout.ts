import path from "node:path";
import { tryGit } from "../../project/git.ts";

export interface GitLayout {
  /** The git folder that all worktrees share. */
  gitFolder: string;
  hooksFolder: string;
  /** The top of the working tree, where hooks run. */
  top: string;
  /** From there to the harness's root. Empty, or ends in a slash. */
  prefix: string;
}

export function layoutOf(root: string): GitLayout | undefined {
  const query = ["--git-common-dir", "--git-path", "hooks", "--show-toplevel", "--show-prefix"];
  const answer = tryGit(root, ["rev-parse", "--path-format=absolute", ...query]);
  const [gitFolder, hooksFolder, top, prefix = ""] = answer?.split("\n") ?? [];
  if (!gitFolder || !hooksFolder || !top) return undefined;

  return { gitFolder: path.resolve(gitFolder), hooksFolder: path.resolve(hooksFolder), top: path.resolve(top), prefix };
}
