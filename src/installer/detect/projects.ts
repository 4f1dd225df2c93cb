import { field } from "../../ecosystem/fields.ts";
import { globWithin, matchesWhole, pathMatcher } from "../../ecosystem/globs.ts";
import { type ProjectManifest, parseProjectManifest, tryManifest } from "../../ecosystem/manifests/index.ts";
import { memberGlobs } from "../../ecosystem/manifests/members.ts";
import { folderOf, foldersUp } from "../../ecosystem/paths.ts";
import { isSample, isTestFolder } from "../../ecosystem/side-folders.ts";
import type { Tree } from "../../ecosystem/tree.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Profile } from "./profile.ts";
import { applies } from "./signs.ts";

/** One language's project in one folder. A folder may hold several, such as a Laravel app and its front end. */
export interface DetectedProject {
  folder: string;
  language: Profile;
  manifests: ProjectManifest[];
  /** A monorepo names it as one of its packages. */
  isMember: boolean;
  /** The folder in which its dependencies are installed. */
  home: string;
}

/** Every project, parents before their children. */
export function findProjects(tree: Tree, catalogue: Catalogue): DetectedProject[] {
  const found = manifestsByFolder(tree, catalogue);
  const projects = new Map<string, DetectedProject[]>();
  const members = new Map<string, string[]>();

  for (const folder of [...found.keys()].sort(parentsFirst)) {
    const above = foldersUp(folder)
      .slice(1)
      .flatMap((parent) => projects.get(parent) ?? []);
    const here: DetectedProject[] = [];

    for (const [id, files] of languagesIn(tree, folder, found.get(folder) ?? new Map(), catalogue)) {
      const parent = above.findLast((project) => project.language.id === id);
      const monorepo = parent && foldersUp(folder).find((top) => isMember(folder, top, members.get(top) ?? []));
      const { hasModules = false } = parent?.language ?? {};
      if (monorepo === undefined && isForeign(folder, above, hasModules === true)) continue;

      const manifests = readManifests(tree, files, monorepo !== undefined || !folder.includes("/"));
      // A folder that only starts an application, as Django's manage.py does, uses the project above it.
      const sharesParent = files.every((file) => file.endsWith("manage.py"));
      const home = monorepo ?? (sharesParent ? parent?.home : undefined) ?? folder;

      const isModule = hasModules === "members" ? monorepo !== undefined && !declaresTasks(manifests) : hasModules;
      if (isModule) parent?.manifests.push(...manifests);
      else if (manifests.length > 0) {
        here.push({ folder, language: catalogue.get(id), manifests, isMember: monorepo !== undefined, home });
      }
    }

    const manifestsHere = here.flatMap((project) => project.manifests);
    projects.set(folder, here);
    members.set(folder, memberGlobs(tree, folder, manifestsHere));
  }
  return [...projects.values()].flat();
}

function parentsFirst(a: string, b: string): number {
  return Number(b === ".") - Number(a === ".") || (a < b ? -1 : 1);
}

/** Folder, then language, then its manifests there. */
function manifestsByFolder(tree: Tree, catalogue: Catalogue): Map<string, Map<string, string[]>> {
  const ecosystems = catalogue.ids.filter((id) => catalogue.ecosystemOf(id) === id);
  const globs = ecosystems.flatMap((id) => catalogue.get(id).manifests.map((glob) => ({ id, glob })));
  const endings = globs.map(({ glob }) => glob.replace(/^.*[*}]/, "").replace(/\W/g, "\\$&"));
  const possible = new RegExp(`(${endings.join("|")})$`);

  const found = new Map<string, Map<string, string[]>>();
  for (const file of [...tree.allPaths()].filter((file) => possible.test(file))) {
    for (const { id, glob } of globs) {
      const folder = foldersUp(folderOf(file))[glob.split("/").length - 1];
      if (folder === undefined || !matchesWhole(glob, folder === "." ? file : file.slice(folder.length + 1))) continue;

      const languages = found.get(folder) ?? new Map<string, string[]>();
      found.set(folder, languages.set(id, [...(languages.get(id) ?? []), file]));
    }
  }
  return found;
}

/** Whether a folder's manifest is a sample's, a test's or part of a project above. A build's modules do include its test projects. */
function isForeign(folder: string, above: DetectedProject[], isModule: boolean): boolean {
  if (folder === ".") return false;

  const owned = above.flatMap((project) => project.language.owns.map((glob) => globWithin(project.folder, glob)));
  return isSample(folder) || (!isModule && isTestFolder(folder)) || foldersUp(folder).some(pathMatcher(owned));
}

export function declaresTasks(manifests: ProjectManifest[]): boolean {
  return manifests.some(({ data }) => (field(data, "scripts") ?? field(data, "tasks")) !== undefined);
}

/** A folder's languages that pass their own test. One that replaces another takes over its manifests. */
function languagesIn(
  tree: Tree,
  folder: string,
  found: Map<string, string[]>,
  catalogue: Catalogue,
): Map<string, string[]> {
  const site = { tree, folder, files: [], dependencies: new Set<string>() };
  const profiles = [...found.keys()].map((id) => catalogue.get(id));
  const languages = profiles.filter(
    ({ isProject }) => isProject.length === 0 || isProject.some((conditions) => applies(site, conditions)),
  );
  const replaced = languages.flatMap(({ replaces }) => replaces);

  return new Map(
    languages
      .filter(({ id }) => !replaced.includes(id))
      .map(({ id, replaces }) => [id, [id, ...replaces].flatMap((each) => found.get(each) ?? [])]),
  );
}

/** A broken manifest deep in the tree is usually a template, and must not stop an install. */
function readManifests(tree: Tree, files: string[], mustParse: boolean): ProjectManifest[] {
  const parse = mustParse ? parseProjectManifest : tryManifest;

  // Git may list a file that is gone from disk.
  const manifests = files.flatMap((file) => {
    const text = tree.read(file);
    return text === undefined ? [] : [parse(text, file)];
  });
  return manifests.every((manifest) => manifest !== undefined) ? manifests : [];
}

function isMember(folder: string, top: string, globs: string[]): boolean {
  const relative = top === "." ? folder : folder.slice(top.length + 1);
  const last = globs.findLast((glob) => matchesWhole(glob.replace(/^!/, ""), relative));
  return last !== undefined && !last.startsWith("!");
}
