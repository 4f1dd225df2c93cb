import { tryGit } from "../../project/git.ts";

/** Code hosts count paths from the top of the repository, and the root may be a folder below it. Empty, or ends with "/". */
export function folderInRepository(root: string): string {
  return tryGit(root, ["rev-parse", "--show-prefix"]) ?? "";
}
