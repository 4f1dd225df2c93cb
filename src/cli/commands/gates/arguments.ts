import { existsSync } from "node:fs";
import path from "node:path";
import type { GateId } from "../../../project/config/gates.ts";
import { HarnessError } from "../../../project/errors.ts";
import { textOption } from "../../command.ts";
import type { CommandContext } from "../../program.ts";

export const rootFlag = textOption("--root <folder>", "the project to read, if not the one that holds this runtime");

/** The folder that --root names. It need have no config, or none that this runtime can read. */
export function checkoutOf(context: CommandContext, folder: string | undefined): string {
  const root = folder === undefined ? context.requireRoot() : path.resolve(folder);
  if (existsSync(root)) return root;

  throw new HarnessError(`there is no folder ${folder}`);
}

/** Gate names as typed: apart or joined by commas, in any letter case. */
export function parseGateIds(words: readonly string[]): GateId[] {
  return words.flatMap((word) => word.split(",")).flatMap((name) => name.trim().toLowerCase() || []);
}
