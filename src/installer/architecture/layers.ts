import { globWithin, pathMatcher } from "../../ecosystem/globs.ts";
import { folderOf, foldersUp, joinPath, nameOf } from "../../ecosystem/paths.ts";
import { isInSampleFolder, isSample } from "../../ecosystem/side-folders.ts";
import type { Tree } from "../../ecosystem/tree.ts";
import { groupsOf } from "../../project/collections.ts";
import { LAYERS, type Layer, type LayerSet } from "../../project/config/architecture.ts";
import type { Config } from "../../project/config/index.ts";
import type { Workspace } from "../../project/config/workspaces.ts";
import { isSharedFile, standsOutsideLayers } from "../../runtime/source/roles.ts";
import { type Language, languageOf } from "../../runtime/source/scan.ts";
import { type Application, findLayerSigns, type LayerSign } from "./evidence.ts";
import { MOBILE } from "./markers.ts";
import { uses } from "./usage.ts";

/** Android's and Flutter's guides make logic optional. With more data files than this to a logic file, an app does too. */
const DATA_PER_LOGIC_FILE = 3;

/** Names that mean a layer and little else. */
const PLAIN_NAME = /controller|repositor/i;

interface MarkedApplication extends Application {
  evidence: LayerSign[];
}

/** The layers that a repository's folder and file names show. Empty when they show fewer than two. */
export function proposeLayers(tree: Tree, workspaces: Workspace[]): Config["layers"] {
  const samples = workspaces.filter(({ path }) => isSample(path));
  const own = [...tree.allPaths()].filter((file) => !samples.some(({ path }) => file.startsWith(`${path}/`)));
  const sources = own.filter((file) => languageOf(file) && !standsOutsideLayers(file) && !/(?:^|\/)\./.test(file));
  const candidates = applications(sources, workspaces)
    .map((application) => ({ ...application, evidence: findLayerSigns(application) }))
    .filter(({ evidence }) => evidence.length > 0);

  const whole = candidates.filter((candidate) => layerCount([candidate]) > 1);
  // A monorepo may give each layer a package of its own.
  const parts = groupsOf(
    candidates.filter((candidate) => !whole.includes(candidate)),
    ({ language }) => language,
  ).filter((group) => layerCount(group) > 1 || servesAnother(group, whole));

  return [...whole.map((candidate) => [candidate]), ...parts]
    .filter((group) => isLayered(group, tree))
    .map((group) => toLayerSet(group, tree));
}

/**
 * A library may have a handler/ and a service.rs too, and unrelated packages of a monorepo may have all three names. Such
 * names count only if one's code uses another's.
 */
function isLayered(group: MarkedApplication[], tree: Tree): boolean {
  const evidence = group.flatMap((candidate) => candidate.evidence);
  const [upper, lower, third] = LAYERS.filter((layer) => evidence.some((sign) => sign.layer === layer));
  if (!upper || !lower || (third && (group.length === 1 || group.some(isLogicPackage)))) return true;

  const isPlain = (sign: LayerSign): boolean => PLAIN_NAME.test(group.length === 1 ? sign.file : markerOf(sign));
  const below = third ? [lower, third] : [lower];
  return evidence.some(isPlain) || below.some((layer) => uses(upper, layer, evidence, tree));
}

/** A whole package, such as packages/services, is named for its place among the others. */
function isLogicPackage({ workspace, evidence }: MarkedApplication): boolean {
  return evidence.some((sign) => sign.layer === "logic" && "folder" in sign && sign.folder === workspace);
}

function markerOf(sign: LayerSign): string {
  return "folder" in sign ? nameOf(sign.folder) : sign.name;
}

/** Inner workspaces come first, because the gate gives a file to the first entry that matches it. */
function applications(sources: string[], workspaces: Workspace[]): Application[] {
  const roots = new Set(workspaces.map((workspace) => joinPath(workspace.path)));
  const placed = sources.map((file) => ({
    file,
    workspace: foldersUp(folderOf(file)).find((folder) => roots.has(folder)) ?? ".",
    language: languageOf(file) as Language,
  }));

  const own = placed.filter(
    ({ file, workspace }) => !isInSampleFolder(workspace === "." ? file : file.slice(workspace.length + 1)),
  );

  return groupsOf(own, ({ workspace, language }) => `${language}:${workspace}`)
    .map((group) => ({ ...group[0], files: group.map(({ file }) => file) }))
    .sort((a, b) => foldersUp(b.workspace).length - foldersUp(a.workspace).length);
}

function layerCount(group: MarkedApplication[]): number {
  return new Set(group.flatMap(({ evidence }) => evidence.map(({ layer }) => layer))).size;
}

function servesAnother([first]: [MarkedApplication, ...MarkedApplication[]], whole: MarkedApplication[]): boolean {
  return first.evidence[0]?.layer === "data" && whole.some(({ language }) => language === first.language);
}

function toLayerSet(group: MarkedApplication[], tree: Tree): LayerSet {
  const globs = (layer: Layer): string[] => group.flatMap((candidate) => layerGlobs(candidate, layer)).sort();
  const evidence = group.flatMap((candidate) => candidate.evidence).filter(({ file }) => !isSharedFile(file));
  const size = (layer: Layer): number => evidence.filter((sign) => sign.layer === layer).length;

  const set = { presentation: globs("presentation"), logic: globs("logic"), data: globs("data") };
  const mobile = group.every(({ language }) => MOBILE.includes(language));
  const sparse = mobile && set.logic.length > 0 && size("data") > DATA_PER_LOGIC_FILE * Math.max(1, size("logic"));
  return sparse || goesStraightToData(set, evidence, tree) ? { ...set, optionalLogic: true } : set;
}

/** With no logic layer, presentation may use data if it already does, or if the data is a plain db/, as frameworks for pages teach. */
function goesStraightToData(set: LayerSet, evidence: LayerSign[], tree: Tree): boolean {
  if (set.logic.length > 0 || set.presentation.length === 0 || set.data.length === 0) return false;
  return !evidence.some(({ file }) => PLAIN_NAME.test(file)) || uses("presentation", "data", evidence, tree);
}

function layerGlobs(candidate: MarkedApplication, layer: Layer): string[] {
  const signs = candidate.evidence.filter((sign) => sign.layer === layer);
  const folders = [...new Set(signs.flatMap((sign) => ("folder" in sign ? [sign.folder] : [])))];
  const names = signs.flatMap((sign) => ("name" in sign ? [sign] : []));

  return [
    ...groupsOf(folders, nameOf).flatMap((alike) => folderGlobs(alike, signs, candidate.files)),
    ...groupsOf(names, ({ name }) => name).map((alike) =>
      globWithin(sourceRoot(alike, candidate), `**/${alike[0].name}`),
    ),
  ];
}

/** One glob for folders of the same name, so that the next feature's is covered too, unless it would take in more. */
function folderGlobs(folders: [string, ...string[]], signs: LayerSign[], files: string[]): string[] {
  const exact = folders.map((folder) => globWithin(folder, "**"));
  if (folders.length === 1) return exact;

  const general = globWithin(commonFolder(folders), `**/${nameOf(folders[0])}/**`);
  const inLayer = new Set(signs.map(({ file }) => file));
  const matches = pathMatcher([general]);
  return files.every((file) => inLayer.has(file) || !matches(file)) ? [general] : exact;
}

/** The workspace's src/ or app/ when all the files are in it, or else the workspace. */
function sourceRoot(signs: LayerSign[], { workspace }: Application): string {
  const shared = foldersUp(commonFolder(signs.map(({ file }) => file)));
  return (
    shared.findLast((folder) => folder.length > workspace.length && /^(?:src|app|lib)$/.test(nameOf(folder))) ??
    workspace
  );
}

function commonFolder(paths: string[]): string {
  const holdsAll = (folder: string): boolean => paths.every((path) => path.startsWith(`${folder}/`));
  return foldersUp(folderOf(paths[0] ?? "")).find(holdsAll) ?? ".";
}
