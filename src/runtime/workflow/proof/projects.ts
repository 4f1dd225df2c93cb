import { field, keysOf, valuesOf } from "../../../ecosystem/fields.ts";
import { pathMatcher } from "../../../ecosystem/globs.ts";
import { manifestAt, type ProjectManifest } from "../../../ecosystem/manifests/index.ts";
import { memberGlobs } from "../../../ecosystem/manifests/members.ts";
import { PACKAGE_MANAGERS } from "../../../ecosystem/manifests/package-managers.ts";
import { PYTHON_MANIFEST } from "../../../ecosystem/manifests/python.ts";
import { folderOf, foldersUp, joinPath, nameOf } from "../../../ecosystem/paths.ts";
import { filesIn, type Tree } from "../../../ecosystem/tree.ts";
import { recovering } from "../../../project/errors.ts";

const DATA_MANIFEST = /package\.json|composer\.json|deno\.jsonc?|pubspec\.yaml|Cargo\.toml|go\.mod/.source;
const BUILD_FILE = /Gemfile|mix\.exs|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|Package\.swift|.+\.(?:gemspec|[cf]sproj)/
  .source;
const MANIFEST = new RegExp(`^(?:${DATA_MANIFEST}|${BUILD_FILE})$`);

const LOCKFILES = new Set([...PACKAGE_MANAGERS.flatMap(({ lockfiles }) => lockfiles), "Cargo.lock", "go.sum"]);

/** Tables that tie one package to another, though they say nothing of its stack. */
const FURTHER_DEPENDENCIES = ["peerDependencies", "optionalDependencies", "dev-dependencies", "build-dependencies"];

/** As in `file:../core`, `path = "../core"` or `..\Core\Core.csproj`. */
const RELATIVE_PATH = /\.\.?[/\\][\w@./\\-]*/g;

/** A workspace's place among the others. */
export interface WorkspaceNode {
  folder: string;
  /** The folder whose lockfile and settings it lives by. A side project, which has its own, has none. */
  home?: string;
  /** What its manifests call it, and the packages that they ask for. Both are `folded`. */
  names: string[];
  declared: ReadonlySet<string>;
  /** The folders of the workspaces that its manifests use. */
  uses: string[];
}

export function isLockfile(file: string): boolean {
  return LOCKFILES.has(nameOf(file));
}

/** The innermost of `folders` that is `place` or holds it. */
export function innermost(folders: readonly string[], place: string): string | undefined {
  return foldersUp(place).find((folder) => folders.includes(folder));
}

export function workspaceNodes(tree: Tree, folders: readonly string[]): WorkspaceNode[] {
  const homes = new Map(folders.map((folder) => [folder, homeOf(tree, folders, folder)]));
  const topOf = (folder: string): string => {
    const home = homes.get(folder);
    return home === undefined ? folder : topOf(home);
  };
  const names = new Map(folders.map((folder) => [folder, namesOf(tree, folder)]));

  return folders.map((folder) => {
    const declared = new Set(manifestsIn(tree, folder).flatMap(dependenciesOf).map(folded));
    // Across two lockfiles a name means the published package, and not the folder next door.
    const byName = folders.filter(
      (other) => topOf(other) === topOf(folder) && names.get(other)?.some((name) => declared.has(name)),
    );
    // A path upwards is a member's way to its parent's settings, or a side project's to what it demonstrates.
    const byPath = pathsNamedIn(tree, folder)
      .flatMap((place) => innermost(folders, place) ?? [])
      .filter((other) => !foldersUp(folder).includes(other));

    return { folder, home: homes.get(folder), names: names.get(folder) ?? [], declared, uses: [...byName, ...byPath] };
  });
}

function homeOf(tree: Tree, folders: readonly string[], folder: string): string | undefined {
  if (folder === ".") return undefined;

  const declaring = foldersUp(folderOf(folder)).find((above) => declares(tree, above, folder));
  if (declaring !== undefined) return declaring;

  return filesIn(tree, folder).some(isLockfile) ? undefined : (innermost(folders, folderOf(folder)) ?? ".");
}

function declares(tree: Tree, above: string, folder: string): boolean {
  const below = above === "." ? folder : folder.slice(above.length + 1);
  const goWork = tree.read(joinPath(above, "go.work"))?.match(RELATIVE_PATH) ?? [];
  if (goWork.some((used) => joinPath(above, used) === folder)) return true;

  return recovering(
    () => pathMatcher(memberGlobs(tree, above, manifestsIn(tree, above)).map(anchored))(below),
    // The change may be what broke the list of members.
    () => true,
  );
}

function anchored(glob: string): string {
  return glob.replace(/^!?/, "$&/");
}

function manifestFilesIn(tree: Tree, folder: string): string[] {
  return filesIn(tree, folder).filter(
    (file) => MANIFEST.test(nameOf(file)) || (PYTHON_MANIFEST.test(file) && !isLockfile(file)),
  );
}

function manifestsIn(tree: Tree, folder: string): ProjectManifest[] {
  return manifestFilesIn(tree, folder).flatMap((file) => manifestAt(tree, file) ?? []);
}

/** A module whose manifest gives no name, as in Gradle, goes by its folder's. */
function namesOf(tree: Tree, folder: string): string[] {
  const names = manifestsIn(tree, folder).flatMap(({ importPath, name }) => importPath ?? name ?? []);
  return (names.length > 0 ? names : [nameOf(folder)]).map(folded);
}

function dependenciesOf({ dependencies, data }: ProjectManifest): string[] {
  const perTarget = valuesOf(field(data, "target")).map((target) => field(target, "dependencies"));
  return [...dependencies, ...keysOf(...FURTHER_DEPENDENCIES.map((table) => field(data, table)), ...perTarget)];
}

function pathsNamedIn(tree: Tree, folder: string): string[] {
  const paths = manifestFilesIn(tree, folder).flatMap((file) => tree.read(file)?.match(RELATIVE_PATH) ?? []);
  return paths.map((written) => joinPath(folder, written.replaceAll("\\", "/")));
}

/** Python and Cargo take these spellings of a name for one. */
export function folded(name: string): string {
  return name.toLowerCase().replace(/[_.]/g, "-");
}
