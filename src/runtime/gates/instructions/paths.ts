import { existsSync, lstatSync } from "node:fs";
import path from "node:path";
import { escapeGlob, inAnyFolder, isException, pathMatcher } from "../../../ecosystem/globs.ts";
import { folderOf, foldersUp, joinPath, nameOf } from "../../../ecosystem/paths.ts";
import { isRebuiltFolder } from "../../../ecosystem/rebuilt.ts";
import { allFolders, filesIn, hasFile, perTree, type Tree } from "../../../ecosystem/tree.ts";
import { groupBy } from "../../../project/collections.ts";
import { code } from "../../../project/markdown.ts";
import { lineAt } from "../../../project/text.ts";
import type { Finding } from "../gate.ts";
import { type Instruction, scopeOf } from "./documents.ts";
import { isStandIn, type PathMention } from "./mentions.ts";

/** The repository as it is, and as it lately was. */
export interface Places {
  root: string;
  now: Tree;
  earlier: Tree;
  workspaces: readonly string[];
}

/** A finding, unless git ignores one of the paths that the text may mean. */
export interface Suspect extends Finding {
  meanings?: string[];
}

const WILDCARD = /[*{]/;

const byLastName = perTree((tree) => groupBy([...tree.allPaths(), ...allFolders(tree)], nameOf));

export function missingPath(mention: PathMention, instruction: Instruction, places: Places): Suspect[] {
  const { written, line } = mention;
  const name = joinPath(written).replace(/\/$/, "");
  const bases = [...new Set([folderOf(instruction.path), folderOf(instruction.file), instruction.home, "."])];
  const meanings = bases.map((base) => joinPath(base, name)).filter((each) => !each.startsWith(".."));
  if (meanings.length === 0 || meanings.some((each) => isThere(each, places.now))) return [];
  if (meanings.some((each) => isBeyondLink(each, places))) return [];

  // A text may give only the end of a path, as one about a workspace does.
  const wasHere = meanings.some((each) => isThere(each, places.earlier));
  const isPrecise = wasHere && written.includes("/");
  if (!isPrecise && endsSomePath(name, places.now)) return [];

  const isGone = wasHere || (name.includes("/") && endsSomePath(name, places.earlier));
  if (!isGone && !isMeantAsReal(mention, name, instruction, bases, places)) return [];

  const [rule, problem] = WILDCARD.test(name) ? ["empty-glob", "matches no file"] : ["missing-path", "does not exist"];
  const inWorkspaces = isGone ? [] : places.workspaces.map((workspace) => joinPath(workspace, name));
  return [
    {
      rule,
      file: instruction.file,
      line,
      message: `${code(written)} ${problem}. Correct the instruction, or restore what it names.`,
      identity: name,
      meanings: [...meanings, ...inWorkspaces],
    },
  ];
}

export function brokenImports({ imports, kind, home, file }: Instruction, places: Places): Suspect[] {
  return imports.flatMap(({ written, line, path: target }) => {
    // In a rule or a command, `@` names a file from the top of the project.
    const meanings = kind === "instructions" ? [target] : [target, joinPath(home, written), joinPath(written)];
    const isFine = (each: string): boolean =>
      each.startsWith("..") || isThere(each, places.now) || isBeyondLink(each, places);
    if (isStandIn(written) || meanings.some(isFine)) return [];
    if (kind !== "instructions" && endsSomePath(written, places.now)) return [];

    const message = `The import ${code(`@${written}`)} names no file, so the agent does not get that text.`;
    return { rule: "broken-import", file, line, message, identity: written, meanings };
  });
}

/** `**\/*.tsx` beside `**\/*.ts` provides for files to come. One that names a folder, or once matched, has gone stale. */
export function emptyScopes(instruction: Instruction, { now, earlier }: Places): Suspect[] {
  const { file, text, home } = instruction;
  const globs = scopeOf(instruction).filter((glob) => !isException(glob));
  const matchesIn = (tree: Tree, glob: string): boolean =>
    [".", home].some((base) => matchesSome(joinPath(escapeGlob(base), inAnyFolder(glob)), tree));

  const empty = globs.filter((glob) => !matchesIn(now, glob));
  const lacksFolder = (glob: string): boolean =>
    [".", home].every((base) => !allFolders(now).has(joinPath(base, fixedFolderOf(glob))));

  return empty
    .filter((glob) => empty.length === globs.length || lacksFolder(glob) || matchesIn(earlier, glob))
    .map((glob) => ({
      rule: "empty-glob",
      file,
      line: lineAt(text, Math.max(0, text.indexOf(glob))),
      message: `${code(glob)} matches no file, so it never loads this ${instruction.kind}.`,
      identity: glob,
      meanings: [joinPath(home, glob)],
    }));
}

/** For a path that was never seen here: whether the text can only mean that it is there now. */
function isMeantAsReal(
  { isLink, isTentative }: PathMention,
  name: string,
  { kind }: Instruction,
  bases: readonly string[],
  { now, workspaces }: Places,
): boolean {
  const folders = name.split("/").slice(0, -1);
  if (folders.some(isRebuiltFolder) || isRebuiltFolder(nameOf(name))) return false;
  // Our commands make their folders when they first need them.
  if (folders[0] === ".harness") return false;
  if (isLink) return /\.\w+$/.test(name) && !/^\w+\.(com|org|io|dev)\b/.test(name);
  if (isTentative || folders.length === 0) return false;

  // Skills and commands are often written for any project, with its `src/` in mind, so they need a closer match.
  const isAboutProject = kind === "instructions" || kind === "rule";
  const anchor = isAboutProject ? (folders.find((folder) => folder !== "..") ?? "") : fixedFolderOf(name);
  const from = isAboutProject ? name.slice(0, name.indexOf(anchor) + anchor.length) : anchor;
  return from !== "." && [...bases, ...workspaces].some((base) => allFolders(now).has(joinPath(base, from)));
}

function fixedFolderOf(glob: string): string {
  return folderOf(glob.split(/[*{?]/)[0] ?? "");
}

function isThere(name: string, tree: Tree): boolean {
  if (WILDCARD.test(name)) return matchesSome(name, tree);
  return hasFile(tree, name) || allFolders(tree).has(name) || hasModule(name, tree);
}

/** An import leaves out a file's ending, or writes `.js` for `.ts`. */
function hasModule(name: string, tree: Tree): boolean {
  const stems = [`${name}.`, name.replace(/\.js$/, ".ts")];
  const isModule = (file: string): boolean => stems.some((stem) => file.startsWith(stem) && stem !== name);
  return (!/\.\w+$/.test(nameOf(name)) || name.endsWith(".js")) && filesIn(tree, folderOf(name)).some(isModule);
}

function endsSomePath(name: string, tree: Tree): boolean {
  if (WILDCARD.test(name)) return matchesSome(`**/${name}`, tree);

  const ending = (last: string): string[] =>
    (byLastName(tree).get(nameOf(last)) ?? []).filter((each) => `/${each}`.endsWith(`/${last}`));
  const parents = name.includes("/") ? ending(folderOf(name)) : [];
  return ending(name).length > 0 || parents.some((parent) => hasModule(`${parent}/${nameOf(name)}`, tree));
}

function matchesSome(glob: string, tree: Tree): boolean {
  const matches = pathMatcher([glob]);
  return [...tree.allPaths()].some(matches) || [...allFolders(tree)].some(matches);
}

/** The linked folder or the submodule that a path lies in. Git lists either as one file. */
export function linkAbove(name: string, tree: Tree): string | undefined {
  return foldersUp(folderOf(name)).find((folder) => hasFile(tree, folder));
}

/** A submodule is another repository, and may not be checked out, so any path in it may be there. */
function isBeyondLink(name: string, { root, now }: Places): boolean {
  const entry = linkAbove(name, now);
  if (entry === undefined) return false;

  const isLink = lstatSync(path.join(root, entry), { throwIfNoEntry: false })?.isSymbolicLink();
  return !isLink || WILDCARD.test(name) || existsSync(path.join(root, name));
}
