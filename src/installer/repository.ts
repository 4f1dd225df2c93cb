import path from "node:path";
import { execa } from "execa";
import { isRepository } from "../project/git.ts";
import { tail } from "../runtime/process/run.ts";
import { nearestFolder } from "./apply/folders.ts";

const QUOTED_LINES = 4;

/** Also for a folder that is still to be made. */
export function isInRepository(root: string): boolean {
  return isRepository(path.join(root, nearestFolder(root, "./file")));
}

export async function ensureRepository(root: string): Promise<void> {
  if (isRepository(root)) return;

  await execa("git", ["init", "--quiet"], { cwd: root });
}

/** Commits all that is in the folder, and nothing outside it. Returns git's words if it would not. */
export async function commitFolder(root: string, message: string): Promise<string | undefined> {
  for (const args of [
    ["add", "--all"],
    ["commit", "--quiet", "--message", message],
  ]) {
    const { failed, all = "" } = await execa("git", [...args, "--", "."], { cwd: root, all: true, reject: false });
    if (failed) return tail(all, QUOTED_LINES);
  }
  return undefined;
}
