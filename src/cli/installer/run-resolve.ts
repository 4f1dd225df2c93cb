import path from "node:path";
import { defaultAnswers } from "../../installer/defaults.ts";
import { previewInstall } from "../../installer/install.ts";
import { requireManifest } from "../../installer/installation.ts";
import type { Change } from "../../installer/reconcile/changes.ts";
import type { Side } from "../../installer/reconcile/policy.ts";
import { HarnessError } from "../../project/errors.ts";
import { relativeTo, resolveIn } from "../../project/paths.ts";
import { hasTerminal } from "./install.ts";
import { runInstall, startSession } from "./run-install.ts";
import { askSide, inTerminal } from "./run-wizard.ts";

/** A resolution is an upgrade in which one conflict has its answer, so it also works in a clone that has no proposal. */
export async function runResolve(
  root: string,
  file: string,
  given: Side | undefined,
  flags: { json?: boolean },
): Promise<void> {
  const conflict = await findConflict(root, file);
  const side = given ?? (await ask(conflict, flags));
  if (!side) {
    process.exitCode = 1;
    return;
  }

  await runInstall(root, { json: flags.json, resolutions: new Map([[conflict.path, side]]) });
}

async function findConflict(root: string, file: string): Promise<Change> {
  const session = await startSession(root, {});
  requireManifest(session);

  const { changes } = await previewInstall(session, (await defaultAnswers(session)).config);
  const conflicts = changes.filter(({ action }) => action === "conflict");
  const spellings = [relativeTo(root, resolveIn(root, path.resolve(file))), relativeTo(root, file)];
  const conflict = conflicts.find((change) => spellings.includes(change.path));
  if (conflict) return conflict;

  const others = conflicts.map((change) => change.path).join(", ");
  throw new HarnessError("it has no conflict", {
    file,
    remedy: others ? `These have one: ${others}` : "No file has one.",
  });
}

async function ask(conflict: Change, flags: { json?: boolean }): Promise<Side | undefined> {
  if (!hasTerminal() || flags.json) {
    throw new HarnessError("there is no terminal to ask in", {
      remedy: "Add --mine to keep your file, or --theirs to take the new lines.",
    });
  }

  let side: Side | undefined;

  await inTerminal("create-harness resolve", async () => {
    side = await askSide(conflict);
    return side ? "Settling it." : "Left as it is.";
  });
  return side;
}
