import { lstatSync } from "node:fs";
import path from "node:path";
import { folderOf, foldersUp, joinPath } from "../../../ecosystem/paths.ts";
import type { Tree } from "../../../ecosystem/tree.ts";
import { groupBy } from "../../../project/collections.ts";
import { recovering } from "../../../project/errors.ts";
import { readText } from "../../../project/text.ts";
import type { SourceFile } from "../../source/file.ts";
import { type FileImport, importsOf } from "../../source/imports/index.ts";
import { splitSpecifier } from "../../source/imports/node-packages.ts";
import { folded, innermost, type WorkspaceNode } from "./projects.ts";
import { isCode } from "./tree.ts";

/** A larger file is data or a bundle. */
const MAX_SOURCE_BYTES = 2 ** 20;
/** A quoted path that starts upwards, as in `#include "../core/sum.h"` or `open("../core/rates.csv")`. */
const PATH_UPWARDS = /(?<=["'`])\.\.\/[\w@./-]*/g;

/**
 * Gives the workspaces that a workspace's files reach into, whatever its manifest declares. Hoisted packages, path
 * aliases and relative paths all work without a declaration.
 */
export function workspacesReached(
  root: string,
  tree: Tree,
  nodes: readonly WorkspaceNode[],
): (node: WorkspaceNode) => string[] {
  const folders = nodes.map(({ folder }) => folder);
  const filesByOwner = groupBy(tree.allPaths(), (file) => innermost(folders, folderOf(file)) ?? "");
  const ownerOf = (place: string): string[] => [innermost(folders, place) ?? []].flat();

  function reachedByImport(imported: FileImport, { declared }: WorkspaceNode): string[] {
    const name = folded(splitSpecifier(imported.specifier).name);
    // A declared name may mean the published package, and the manifests have told which.
    if (declared.has(name)) return [];

    // The name counts too, since a package's entry may be built, or be the file that the change deleted.
    const named = nodes.filter(({ names }) => names.includes(name)).map(({ folder }) => folder);
    const { files, missing } = imported.resolve(tree);
    return [...named, ...[...files, missing ?? []].flat().flatMap(ownerOf)];
  }

  function reachedBy(file: SourceFile, node: WorkspaceNode): string[] {
    const places = (file.text.match(PATH_UPWARDS) ?? []).map((written) => joinPath(folderOf(file.path), written));
    // A path to a folder above is mostly the way to shared settings.
    const byPath = places.flatMap(ownerOf).filter((other) => !foldersUp(node.folder).includes(other));

    return [...byPath, ...importsOf(file).flatMap((imported) => reachedByImport(imported, node))];
  }

  return (node) =>
    recovering(
      () => [
        ...new Set((filesByOwner.get(node.folder) ?? []).flatMap((file) => reachedBy(sourceAt(root, file), node))),
      ],
      // With a tsconfig.json that cannot be read, an import may lead anywhere.
      () => folders,
    );
}

/** Not through the tree, which would keep every text in memory. */
function sourceAt(root: string, file: string): SourceFile {
  const absolute = path.join(root, file);
  const stats = isCode(file) ? lstatSync(absolute, { throwIfNoEntry: false }) : undefined;
  const isSource = stats?.isFile() && stats.size <= MAX_SOURCE_BYTES;
  return { path: file, text: (isSource && readText(absolute)) || "" };
}
