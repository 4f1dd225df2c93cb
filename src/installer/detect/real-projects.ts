import path from "node:path";
import { foldersUp } from "../../ecosystem/paths.ts";
import { isHelper, isProductFile } from "../../ecosystem/side-folders.ts";
import { allFolders, namesIn, type Tree } from "../../ecosystem/tree.ts";
import { groupsOf } from "../../project/collections.ts";
import { isTestPath } from "../../runtime/source/kinds.ts";
import { type DetectedProject, declaresTasks } from "./projects.ts";

/** Of all the folders with a manifest, the projects that the repository is made of. */
export function realProjects(tree: Tree, all: DetectedProject[]): DetectedProject[] {
  const files = filesByFolder(tree, all);
  const filesOf = ({ folder }: DetectedProject): string[] => files.get(folder) ?? [];
  const sizes = new Map(all.map((project) => [project, sourcesOf(project, filesOf(project)).length]));
  const sizeOf = (project: DetectedProject): number => sizes.get(project) ?? 0;

  const candidates = all.filter((project) => !isStub(project, sizeOf(project)));
  const main = candidates.filter(({ folder }) => !isHelper(folder));

  /** Scripts in a language that the project itself does not use, with no tests. */
  const onlyHelps = (project: DetectedProject): boolean =>
    isHelper(project.folder) &&
    main.some((other) => sizeOf(other) > 0) &&
    !main.some(({ language }) => language === project.language) &&
    !filesOf(project).some(isTestPath);

  const isEmbedded = (project: DetectedProject): boolean =>
    project.language.isEmbeddable &&
    candidates.some(
      (other) =>
        other.language !== project.language &&
        foldersUp(project.folder).includes(other.folder) &&
        sizeOf(other) > sizeOf(project),
    );

  const kept = candidates.filter(
    (project) => project.isMember || declaresTasks(project.manifests) || !(onlyHelps(project) || isEmbedded(project)),
  );
  const withCode = kept.filter((project) => sizeOf(project) > 0 || declaresTasks(project.manifests));
  return gathered(kept, withCode);
}

/** Gives each file to the nearest project folder above it, or to the root. */
export function filesByFolder(tree: Tree, projects: DetectedProject[]): Map<string, string[]> {
  const owned = new Map([".", ...projects.map((project) => project.folder)].map((folder) => [folder, [] as string[]]));
  for (const folder of allFolders(tree)) {
    const owner = foldersUp(folder).find((parent) => owned.has(parent)) ?? ".";
    const prefix = folder === owner ? "" : `${owner === "." ? folder : folder.slice(owner.length + 1)}/`;
    for (const name of namesIn(tree, folder)) owned.get(owner)?.push(prefix + name);
  }
  return owned;
}

/** The project's own code among a folder's files. A manifest that is code, as Package.swift is, does not count. */
export function sourcesOf({ language }: DetectedProject, files: readonly string[]): string[] {
  return files.filter(
    (file) =>
      language.extensions.includes(path.posix.extname(file).slice(1)) &&
      !language.manifests.includes(file) &&
      isProductFile(file),
  );
}

/** Such as a package.json that only sets "type", or a documentation site's list of requirements. */
function isStub({ folder, isMember, manifests, language }: DetectedProject, sources: number): boolean {
  if (folder === "." || isMember || declaresTasks(manifests)) return false;
  if (/(^|\/)(docs?|requirements)$/.test(folder)) return true;

  const declaresNothing = manifests.every(({ file, dependencies }) => file.endsWith(".json") && !dependencies.length);
  // A language with a test of its own for a project has passed it, as Deno does with an empty deno.json.
  if (declaresNothing && language.isProject.length === 0) return true;

  const isOnlyList = manifests.every(({ file }) => file.endsWith(".txt"));
  const isUsualPlace = /^((apps|packages|services)\/)?[^/]+$/.test(folder);
  return (isOnlyList || declaresNothing) && !isUsualPlace && sources === 0;
}

/** Joins scattered modules, such as Terraform's, into one project in their common folder. It stops below another project's folder. */
function gathered(projects: DetectedProject[], withCode: DetectedProject[]): DetectedProject[] {
  const isScattered = ({ language }: DetectedProject): boolean => language.hasModules === "scattered";
  const taken = new Set(withCode.filter((project) => !isScattered(project)).map(({ folder }) => folder));

  function areaOf({ folder, language }: DetectedProject): string {
    const above = foldersUp(folder);
    const limit = above.findIndex((parent) => taken.has(parent));
    return `${language.id} ${limit === -1 ? "." : above[Math.max(limit - 1, 0)]}`;
  }

  const joined = groupsOf(projects.filter(isScattered), areaOf).map((modules): DetectedProject => {
    const holdsAll = (parent: string): boolean => modules.every(({ folder }) => foldersUp(folder).includes(parent));
    const folder = foldersUp(modules[0].folder).find(holdsAll) ?? ".";
    return { ...modules[0], folder, home: folder, manifests: modules.flatMap(({ manifests }) => manifests) };
  });
  return [...projects.filter((project) => !isScattered(project)), ...joined];
}
