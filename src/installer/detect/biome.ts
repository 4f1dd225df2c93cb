import { BIOME_CONFIGS } from "../../ecosystem/tools/javascript.ts";
import { firstExisting, type Tree } from "../../ecosystem/tree.ts";
import type { Config } from "../../project/config/index.ts";

/** The root's Biome config. The major version decides how it is told to skip our files. */
export function findBiome(tree: Tree): Config["biome"] {
  const file = firstExisting(tree, BIOME_CONFIGS);
  if (file === undefined) return undefined;

  const declared = /"@biomejs\/biome"\s*:\s*"[~^=v]*(\d+)/.exec(tree.read("package.json") ?? "");
  const schema = /biomejs\.dev\/schemas\/(\d+)/.exec(tree.read(file) ?? "");
  return { file, major: Number((declared ?? schema)?.[1] ?? 2) };
}
