import { matchesWhole } from "../../ecosystem/globs.ts";
import { folderOf, joinPath } from "../../ecosystem/paths.ts";
import { fitsName, type ToolSign } from "../../ecosystem/tools/tool.ts";
import { hasFile, namesIn, type Tree } from "../../ecosystem/tree.ts";
import type { Conditions, Signs } from "./profile.ts";

/** A workspace as a profile's conditions see it. */
export interface Site {
  tree: Tree;
  folder: string;
  /** Relative to the folder, and without those of the workspaces below it. */
  files: readonly string[];
  dependencies: ReadonlySet<string>;
  /** The package manager to assume where the files name none. */
  usersManager?: string;
}

export function filesOfSite(site: Site, glob: string): string[] {
  if (!/[*{]/.test(glob)) return hasFile(site.tree, joinPath(site.folder, glob)) ? [glob] : [];

  const folder = folderOf(glob);
  const pool = /[*{]/.test(folder)
    ? site.files
    : namesIn(site.tree, joinPath(site.folder, folder)).map((name) => joinPath(folder, name));
  return pool.filter((file) => matchesWhole(glob, file));
}

function dependsOn(site: Site, name: string): boolean {
  const wanted = name.toLowerCase();
  if (!wanted.endsWith("*")) return site.dependencies.has(wanted);
  return [...site.dependencies].some((dependency) => dependency.startsWith(wanted.slice(0, -1)));
}

function textsIn(site: Site, glob: string): string[] {
  return filesOfSite(site, glob).map((file) => site.tree.read(joinPath(site.folder, file)) ?? "");
}

/** Whether the test holds for any glob of a table, and its value. */
function holdsFor<T>(table: Record<string, T> = {}, test: (glob: string, wanted: T) => boolean): boolean {
  return Object.entries(table).some(([glob, wanted]) => test(glob, wanted));
}

export function shows(site: Site, signs: Signs | undefined): boolean {
  if (signs === undefined) return false;

  const hasAny = (parts: string[]) => (text: string) => parts.some((part) => text.includes(part));
  return (
    signs.dependencies.some((name) => dependsOn(site, name)) ||
    signs.files.some((glob) => filesOfSite(site, glob).length > 0) ||
    holdsFor(signs.contains, (glob, parts) => textsIn(site, glob).some(hasAny(parts))) ||
    holdsFor(signs.everyContains, (glob, parts) => textsIn(site, glob).every(hasAny(parts))) ||
    holdsFor(signs.matches, (glob, pattern) => textsIn(site, glob).some((text) => new RegExp(pattern, "m").test(text)))
  );
}

export function applies(site: Site, { when, unless }: Conditions): boolean {
  return when.every((signs) => shows(site, signs)) && !unless.some((signs) => shows(site, signs));
}

/** The name of the first file in a folder that is one of a tool's configs. */
export function configIn(tree: Tree, folder: string, configs: readonly ToolSign[]): string | undefined {
  function isSign(name: string, sign: ToolSign): boolean {
    const text = fitsName(sign, name) ? tree.read(joinPath(folder, name)) : undefined;
    return text !== undefined && (sign.text?.test(text) ?? true);
  }
  return namesIn(tree, folder).find((name) => configs.some((sign) => isSign(name, sign)));
}
