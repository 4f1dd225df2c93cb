import { BUILT_IN_PACKS, builtInPack, chosenPacks } from "../../project/config/answers.ts";
import { HarnessError } from "../../project/errors.ts";
import type { Manifest } from "../../project/manifest.ts";
import { hasOwnWorkflow } from "../detect/own-workflow.ts";
import { parseSource } from "../packs/source.ts";
import type { PackStore } from "../packs/store.ts";
import { changedList } from "./lists.ts";

/** The default packs, for a run with no config. If there is a manifest, the config was lost, and the installed packs stay. */
export function firstPacks(files: readonly string[], manifest: Manifest | undefined): string[] {
  if (manifest) return manifest.packs?.map(({ source }) => source) ?? [...BUILT_IN_PACKS];
  return hasOwnWorkflow(files) ? ["core"] : ["core", "spec"];
}

/** A pack that is named again with another ref takes the place of the one that was there. */
export function readPacks(value: string, current: readonly string[], store: PackStore): string[] {
  if (value.trim().toLowerCase() === "none") return [];
  if (value.trim() === "") throw new HarnessError("--packs needs a list", { remedy: "For no pack, say --packs none." });

  const placeOf = (source: string): string => builtInPack(source) ?? parseSource(source).place;
  const { items, removed } = changedList(value, chosenPacks({ packs: current }), store.sourceFor, placeOf);

  const packs = chosenPacks({ packs: items });
  if (removed.includes("core") && packs.includes("core")) {
    throw new HarnessError("the spec and extras packs call on the skills of core", {
      remedy: "Remove them with it: --packs -core,-spec,-extras.",
    });
  }
  return packs;
}
