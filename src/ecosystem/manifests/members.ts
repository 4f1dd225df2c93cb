import { parseJson } from "../../project/json/parse.ts";
import { parseYaml } from "../../project/yaml.ts";
import { field, textsOf } from "../fields.ts";
import { joinPath } from "../paths.ts";
import { hasFile, type Tree } from "../tree.ts";
import type { ProjectManifest } from "./manifest.ts";

/** The globs by which a folder's manifests name a monorepo's members. One that starts with "!" leaves folders out. */
export function memberGlobs(tree: Tree, folder: string, manifests: ProjectManifest[]): string[] {
  const pnpm = joinPath(folder, "pnpm-workspace.yaml");
  const lerna = joinPath(folder, "lerna.json");
  const declared = manifests.flatMap(({ data, members }) => [
    members,
    field(data, "workspaces"),
    field(data, "workspaces", "packages"),
    field(data, "workspace"),
    field(data, "workspace", "members"),
    field(data, "tool", "uv", "workspace", "members"),
  ]);

  if (hasFile(tree, pnpm)) declared.push(field(parseYaml(tree.read(pnpm) ?? "", pnpm).value, "packages"));
  if (hasFile(tree, lerna)) declared.push(field(parseJson(tree.read(lerna) ?? "", lerna), "packages") ?? "packages/*");
  return declared.flatMap(textsOf).map((glob) => glob.replace(/^(!?)\.\//, "$1").replace(/\/$/, ""));
}
