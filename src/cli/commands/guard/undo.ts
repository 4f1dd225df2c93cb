import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import * as z from "zod/mini";
import { headOf, rootHolding } from "../../../project/checkouts.ts";
import { CHECKPOINT_LIMITS } from "../../../runtime/checkpoints/limits.ts";
import { type Key, keyOf } from "../../../runtime/checkpoints/names.ts";
import { planRestore, type Restoration, restore } from "../../../runtime/checkpoints/restore.ts";
import { checkpointsOf, openStore, type Store } from "../../../runtime/checkpoints/store.ts";
import { policyOf } from "../../../runtime/guard/index.ts";
import { announceRestore } from "../../../runtime/hooks/restores.ts";
import { actWith, addCommand, jsonFlag, option, printAnswer, toggle } from "../../command.ts";
import { type CommandContext, GROUPS, type Registrar } from "../../program.ts";
import { checkpointsText, describeCheckpoint, ROWS_SHOWN, restorationText } from "./undo-text.ts";

const listFlags = z.object({
  all: toggle(`show every checkpoint, and not only the newest ${ROWS_SHOWN}`),
  json: jsonFlag,
});

const restoreFlags = z.object({
  to: option(
    "--to <id>",
    "the checkpoint (default: the newest in which the paths differ from now)",
    z.optional(z.string()),
  ),
  json: jsonFlag,
});

/** These commands need no config, because a broken or deleted one may be the very thing to undo. */
export const undoCommand: Registrar = (program, context) => {
  const undo = addCommand(program, GROUPS.enforce, "undo", "Put back what an agent changed or deleted");

  const list = undo.command("list").description("List the checkpoints, newest first");
  actWith(list, context, listFlags, ({ all, json }) => {
    const checkpoints = [...checkpointsOf(openStore(rootOf(context)))];
    const text = checkpointsText(checkpoints, all);
    printAnswer({ json: { checkpoints: checkpoints.map(describeCheckpoint) }, text }, json);
  });

  for (const [name, summary, act] of [
    ["diff", "Show what a restore would change", planRestore],
    ["restore", "Put files back as they were; this too can be undone", restore],
  ] as const) {
    actWith(undo.command(`${name} [paths...]`).description(summary), context, restoreFlags, async (flags, paths) => {
      const root = rootOf(context);
      const store = openStore(root);
      const limits = policyOf(root).checkpoints || CHECKPOINT_LIMITS;

      const restoration = await act(store, { keys: keysOf(store, paths), id: flags.to, limits });
      const changed = restoration.changes.map((change) => change.path);
      if (restoration.safety) announceRestore(root, changed);

      const text = restorationText(restoration, headOf(store.top));
      printAnswer({ json: documentOf(restoration), text }, flags.json);
    });
  }
};

export function rootOf(context: CommandContext): string {
  return rootHolding(context.requireRoot(), process.cwd());
}

/** Paths are taken from the current folder. With none, the whole checkout is meant. */
function keysOf({ top }: Store, paths: readonly string[]): Key[] {
  const typed = paths.map((each) => path.resolve(realpathSync.native("."), each));
  return paths.length === 0 ? ["."] : [...typed, ...typed.map(withRealFolders)].map((file) => keyOf(top, file));
}

/** Checkpoints know a file by its real folder, which a typed path may reach through a link. */
function withRealFolders(file: string): string {
  const folder = path.dirname(file);
  if (folder === file) return file;
  return path.join(existsSync(folder) ? realpathSync.native(folder) : withRealFolders(folder), path.basename(file));
}

function documentOf({ checkpoint, changes, skipped, safety }: Restoration): object {
  return {
    checkpoint: checkpoint ? describeCheckpoint(checkpoint) : null,
    changes,
    skipped,
    ...(safety && { undoWith: String(safety.id) }),
  };
}
