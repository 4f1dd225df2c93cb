import * as z from "zod/mini";
import { HarnessError } from "../../../project/errors.ts";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import { oneLine } from "../../task-files/markdown.ts";
import { isBlankValue } from "../../task-files/parse.ts";
import { takeSnapshot } from "./tree.ts";

const FILE = `${PATHS.local}/gave-up.json`;

const store = localStore(1, z.object({ tree: z.string(), reason: z.string() }));

/** Notes why this content is left with failing tests. It proves nothing, and closes nothing. */
export function giveUp(root: string, typed: string): string {
  const reason = oneLine(typed);
  if (reason === "" || isBlankValue(reason)) {
    throw new HarnessError("--give-up needs a reason", { remedy: "Say what still fails, and why you leave it so." });
  }

  store.write(root, FILE, { tree: takeSnapshot(root).hash, reason });
  return reason;
}

export function reasonForGivingUp(root: string, tree: string): string | undefined {
  const stored = store.read(root, FILE);
  return stored?.tree === tree ? stored.reason : undefined;
}
