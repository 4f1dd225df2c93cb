import { lstatSync } from "node:fs";
import path from "node:path";
import { folderOf, foldersUp, joinPath } from "../../../ecosystem/paths.ts";
import type { Tree } from "../../../ecosystem/tree.ts";
import { groupBy } from "../../../project/collections.ts";
import { recovering } from "../../../project/errors.ts";
import { memoised } from "../../../project/memo.ts";
import { readText } from "../../../project/text.ts";
import type { SourceFile } from "../../source/file.ts";
import { type FileImport, importsOf } from "../../source/imports/index.ts";
import { splitSpecifier } from "../../source/imports/node-packages.ts";
import { isTestPath } from "../../source/kinds.ts";
import { folded, innermost, type WorkspaceNode } from "./projects.ts";
import { isCode } from "./tree.ts";

/** A larger file is data or a bundle. */
const MAX_SOURCE_BYTES = 2 ** 20;
/** A quoted path that starts upwards, as in `#include "../core/sum.h"` or `open("../core/rates.csv")`. */
const PATH_UPWARDS = /(?<=["'`])\.\.\/[\w@./-]*/g;

/** The folders of the workspaces that one workspace's files reach into, whatever its manifest declares. */
export interface Reach {
  /** Its product code imports these, so a change to them passes on to its own dependents. */
  imported: Set<string>;
  /** Those, and the ones that its tests import or that any of its files names by a path. */
  all: Set<string>;
}

/** Hoisted packages, path aliases and relative paths all work without a declaration, so only the sources tell. */
export function reachReader(
  root: string,
  tree: Tree,
  nodes: readonly WorkspaceNode[],
  changed: ReadonlySet<string>,
): (node: WorkspaceNode) => Reach {
  const folders = nodes.map(({ folder }) => folder);
  const filesByOwner = groupBy(tree.allPaths(), (file) => innermost(folders, folderOf(file)) ?? "");
  const ownersOf = (places: string[]): string[] => places.flatMap((place) => innermost(folders, place) ?? []);
  const isAbove = (place: string, { folder }: WorkspaceNode): boolean =>
    foldersUp(folder).includes(innermost(folders, place) ?? ".");

  function reachedByImport(imported: FileImport, node: WorkspaceNode): string[] {
    const name = folded(splitSpecifier(imported.specifier).name);
    // A declared name may mean the published package, and the manifests have told which.
    if (node.declared.has(name)) return [];

    // The name counts too, since a package's entry may be built, or be the file that the change deleted.
    const named = nodes.filter(({ names }) => names.includes(name)).map(({ folder }) => folder);
    const { files, missing } = imported.resolve(tree);
    // A side project that borrows a file from the project around it does not depend on the rest of that project.
    const counts = (file: string): boolean => node.home !== undefined || !isAbove(file, node) || changed.has(file);
    return [...named, ...ownersOf([...files, missing ?? []].flat().filter(counts))];
  }

  function reachedByPath({ path: file, text }: SourceFile, node: WorkspaceNode): string[] {
    const places = (text.match(PATH_UPWARDS) ?? []).map((written) => joinPath(folderOf(file), written));
    // A path into a workspace above is mostly the way to shared settings.
    return ownersOf(places.filter((place) => !isAbove(place, node)));
  }

  function reachOf(node: WorkspaceNode): Reach {
    const reach: Reach = { imported: new Set(), all: new Set() };

    for (const file of filesByOwner.get(node.folder) ?? []) {
      const source = sourceAt(root, file);
      const imported = importsOf(source).flatMap((each) => reachedByImport(each, node));

      for (const folder of isTestPath(file) ? [] : imported) reach.imported.add(folder);
      for (const folder of [...imported, ...reachedByPath(source, node)]) reach.all.add(folder);
    }
    return reach;
  }

  // With a tsconfig.json that cannot be read, an import may lead anywhere.
  const anywhere = (): Reach => ({ imported: new Set(folders), all: new Set(folders) });
  return memoised((node) => recovering(() => reachOf(node), anywhere));
}

/** Not through the tree, which would keep every text in memory. */
function sourceAt(root: string, file: string): SourceFile {
  const absolute = path.join(root, file);
  const stats = isCode(file) ? lstatSync(absolute, { throwIfNoEntry: false }) : undefined;
  const isSource = stats?.isFile() && stats.size <= MAX_SOURCE_BYTES;
  return { path: file, text: (isSource && readText(absolute)) || "" };
}
