import { folderOf, joinPath } from "../../../ecosystem/paths.ts";
import { openTree } from "../../../ecosystem/tree.ts";
import type { Project } from "../../../project/config/index.ts";
import type { CommandKind } from "../../../project/config/workspaces.ts";
import { listFiles } from "../../../project/git.ts";
import { PATHS } from "../../../project/paths.ts";
import { type Reach, reachReader } from "./importers.ts";
import { innermost, type WorkspaceNode, workspaceNodes } from "./projects.ts";
import { isCode } from "./tree.ts";

/** Below a monorepo's root: its own source, and the settings of editors, agents and CI. Its members read neither. */
const NOT_SHARED = /^(src|tests?|\.(harness|agents|claude|codex|cursor|gemini|github|gitlab|husky|vscode))\//;

/** Tells whether a change to `files` can affect one of a workspace's commands. */
export function affectedBy(
  { root, config }: Project,
  files: readonly string[],
): (workspace: string, kind: CommandKind) => boolean {
  const folders = [...new Set(config.workspaces.map(({ path }) => joinPath(path)))];
  if (folders.length < 2) return () => true;

  const tree = openTree(root, listFiles(root));
  const nodes = workspaceNodes(tree, folders);
  const homes = [...new Set([...folders, ...nodes.flatMap(({ home }) => home ?? [])])];
  const affected = new Set<string>();
  const sharing = new Set<string>();

  for (const file of files) {
    const owner = innermost(homes, folderOf(file));
    if (owner === undefined) continue;

    affected.add(owner);
    if (isShared(owner, file)) sharing.add(owner);
  }

  // A Set's loop also visits what is added to it meanwhile.
  for (const folder of sharing) {
    for (const member of nodes.filter(({ home }) => home === folder)) {
      sharing.add(member.folder);
      affected.add(member.folder);
    }
  }
  if (files.some(isCode)) addDependents(affected, nodes, reachReader(root, tree, nodes, new Set(files)));

  const has = (folder: string, kind: CommandKind): boolean =>
    config.workspaces.some(({ path, commands }) => joinPath(path) === folder && commands[kind]);

  /** A member that lacks a kind of command is checked by its home's, such as one `vitest run` for every package. */
  const isReached = (folder: string, kind: CommandKind): boolean =>
    affected.has(folder) ||
    nodes.some((node) => node.home === folder && !has(node.folder, kind) && isReached(node.folder, kind));

  return (workspace, kind) => isReached(joinPath(workspace), kind);
}

/** The manifests come first, so that only the sources of the workspaces which they leave out are read. */
function addDependents(
  affected: Set<string>,
  nodes: readonly WorkspaceNode[],
  reachOf: (node: WorkspaceNode) => Reach,
): void {
  const others = (): WorkspaceNode[] => nodes.filter(({ folder }) => !affected.has(folder));

  function spread(dependsOn: (node: WorkspaceNode, folder: string) => boolean): void {
    for (const folder of affected) {
      for (const node of others()) if (dependsOn(node, folder)) affected.add(node.folder);
    }
  }

  spread(({ uses }, folder) => uses.includes(folder));
  spread((node, folder) => node.uses.includes(folder) || reachOf(node).imported.has(folder));

  const looselyTied = others().filter((node) => [...affected].some((folder) => reachOf(node).all.has(folder)));
  for (const { folder } of looselyTied) affected.add(folder);
}

function isShared(owner: string, file: string): boolean {
  const below = owner === "." ? file : file.slice(owner.length + 1);
  return file === PATHS.config || (isCode(file) && !NOT_SHARED.test(below));
}
