import { manifestAt } from "../../../ecosystem/manifests/index.ts";
import { folderOf } from "../../../ecosystem/paths.ts";
import { closestTo, filesNamed, perTree, type Tree } from "../../../ecosystem/tree.ts";
import { groupBy } from "../../../project/collections.ts";
import { isRecord, recordOf, stringsIn } from "../../../project/json/parse.ts";
import { isGenerated, isTestPath } from "../kinds.ts";

/** Undefined when it is not JSON. */
export function readPackage(tree: Tree, file: string): Record<string, unknown> | undefined {
  const manifest = manifestAt(tree, file);
  return manifest && recordOf(manifest.data);
}

const packagesByName = perTree((tree) => {
  const manifests = filesNamed(tree, "package.json").filter((file) => !isGenerated(file));
  return groupBy(manifests, (file) => String(readPackage(tree, file)?.name));
});

/** "@shop/db/client" is the package "@shop/db" and the subpath "./client". */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = /^(?:@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? "";
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** The folder of the repository's own package of that name. A test's fixture may borrow a real package's name. */
export function workspacePackage(tree: Tree, name: string, importer: string): string | undefined {
  const manifests = packagesByName(tree).get(name) ?? [];
  const visible = manifests.filter((file) => !isTestPath(file) || isTestPath(importer));
  return closestTo(importer, visible.map(folderOf));
}

/** Looks a specifier up in a map whose keys may hold one `*`. An exact key wins, and then the longest prefix. */
export function mapSpecifier(map: Record<string, unknown>, specifier: string): string[] {
  if (Object.hasOwn(map, specifier)) return stringsIn(map[specifier]);

  const [best] = Object.keys(map)
    .filter((key) => key.includes("*") && specifier.length >= key.length - 1)
    .map((key) => key.split("*") as [string, string])
    .filter(([prefix, suffix]) => specifier.startsWith(prefix) && specifier.endsWith(suffix))
    .sort(([a], [b]) => b.length - a.length);
  if (!best) return [];

  const middle = specifier.slice(best[0].length, specifier.length - best[1].length);
  return stringsIn(map[best.join("*")]).map((target) => target.split("*").join(middle));
}

/** The places, from a package's folder, where a subpath may be. Build output is looked for among the sources too. */
export function entryPoints(manifest: Record<string, unknown>, subpath: string): string[] {
  const { exports, source, module, main, types } = manifest;
  const bySubpath = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  const declared = [
    ...mapSpecifier(bySubpath ? exports : { ".": exports }, subpath),
    ...(subpath === "." ? stringsIn([source, module, main, types]) : []),
    subpath,
  ];

  return [...declared.flatMap(withSources), `src/${subpath}`];
}

export function withSources(target: string): string[] {
  const built = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm?|cjs|src|types)\/)?(.*?)(?:\.d\.[cm]?ts|\.[cm]?js)?$/;
  const stem = built.exec(target)?.[1];
  return stem === undefined ? [target] : [`src/${stem}`, target, stem];
}
