import type { Lock } from "../../../project/lock.ts";
import { FOLDER } from "./state.ts";

/** A client that outlived a killed run holds it too, since it may still be editing the worktree. */
export function runLock(root: string): Lock {
  return { root, folder: `${FOLDER}/running`, busy: "auto-loop, or a client that it started, is still running here" };
}
