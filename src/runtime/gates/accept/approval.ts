import { realpathSync, rmSync } from "node:fs";
import path from "node:path";
import { vaultOf } from "../../../project/checkouts.ts";
import { writeWhole } from "../../../project/files.ts";
import { shortHash } from "../../../project/hash.ts";
import { recordOf, strictJson } from "../../../project/json/parse.ts";
import { readText } from "../../../project/text.ts";

/** A command that starts only if a person says yes, and the guard's rule that made it so. */
export interface Approval {
  rule: string;
  command: string;
}

function fileOf(root: string): string {
  return path.join(vaultOf(root), "approvals", shortHash(realpathSync.native(root)));
}

/**
 * The guard calls this before each command that may change something. No hook learns a person's answer, but after a no
 * the agent can only go on with another command, which has no approval and so withdraws this one.
 */
export function setApproval(root: string, approval: Approval | undefined): void {
  try {
    if (approval) writeWhole(fileOf(root), JSON.stringify(approval));
    else rmSync(fileOf(root), { force: true });
  } catch {
    // The guard's verdict must not depend on this. Without the file, `accept` refuses.
  }
}

/** Whether the command that is now running in this checkout was put to a person under one of `rules`, and names `target`. */
export function isApproved(root: string, rules: readonly string[], target: string): boolean {
  const { rule, command } = recordOf(strictJson(readText(fileOf(root)) ?? ""));
  return rules.includes(String(rule)) && String(command).includes(target);
}
