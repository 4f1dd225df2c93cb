import path from "node:path";
import type { Config } from "../../project/config/index.ts";
import { readText } from "../../project/text.ts";

/** The root's Biome config. Versions 1 and 2 name the key for a list of paths differently, and refuse the other's. */
export function findBiome(root: string, files: readonly string[]): Config["biome"] {
  const file = ["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"].find((name) => files.includes(name));
  if (file === undefined) return undefined;

  const declared = /"@biomejs\/biome"\s*:\s*"[~^=v]*(\d+)/.exec(readText(path.join(root, "package.json")) ?? "");
  const schema = /biomejs\.dev\/schemas\/(\d+)/.exec(readText(path.join(root, file)) ?? "");
  return { file, major: Number((declared ?? schema)?.[1] ?? 2) };
}
