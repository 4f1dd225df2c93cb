import { statSync } from "node:fs";
import path from "node:path";
import { HarnessError } from "../project/errors.ts";
import type { CommandContext } from "./program.ts";

/** The folder that a command was given, or else the nearest with a harness, or else the current one. */
export function chosenFolder(dir: string | undefined, context: CommandContext, { mustExist = false } = {}): string {
  const folder = path.resolve(dir ?? context.findRoot() ?? ".");
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() ?? !mustExist) return folder;

  throw new HarnessError("it is not a folder", { file: dir, remedy: "Give the folder of a repository." });
}
