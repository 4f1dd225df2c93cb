import { folderOf, foldersUp, nameOf } from "../../ecosystem/paths.ts";
import { groupsOf } from "../../project/collections.ts";
import type { Layer } from "../../project/config/architecture.ts";
import { isPlumbing } from "../../runtime/source/roles.ts";
import type { Language } from "../../runtime/source/scan.ts";
import { FILE_MARKERS, FOLDER_MARKERS, findMarker } from "./markers.ts";

/** The source files of one language in one workspace. The root workspace is ".". */
export interface Application {
  workspace: string;
  language: Language;
  files: string[];
}

/** Why a file is in a layer: it lies below `folder`, or its name matches the glob `name`. */
export type LayerSign = { file: string; layer: Layer } & ({ folder: string } | { name: string });

const MOST_STRAYS = 0.1;

/** The marked folders above a file, outermost first. The workspace's own name counts; those above it do not. */
function folderEvidence(file: string, { workspace, language }: Application): (LayerSign & { folder: string })[] {
  return foldersUp(folderOf(file))
    .filter((folder) => folder.length >= workspace.length)
    .reverse()
    .flatMap((folder) => {
      // A .NET project is named Shop.Services.
      const name = language === "csharp" ? nameOf(folder).replace(/^.*\./, "") : nameOf(folder);
      const marker = findMarker(FOLDER_MARKERS, name, language);
      return marker ? [{ file, layer: marker.layer, folder }] : [];
    });
}

function nameEvidence(file: string, { language }: Application): LayerSign[] {
  const [, stem = "", extension = ""] = /^(.*)(\.\w+)$/.exec(nameOf(file)) ?? [];

  // Next.js routes by file name. The rest of app/ can be anything.
  if (language === "javascript" && /^(?:page|layout|route)$/.test(stem) && /(?:^|\/)app\//.test(file)) {
    return [{ file, layer: "presentation", name: `${stem}${extension}` }];
  }

  const marker = findMarker(FILE_MARKERS, stem, language);
  const match = marker?.name.exec(stem);
  if (!marker || !match || isPlumbing(file)) return [];
  return [{ file, layer: marker.layer, name: `${match.index === 0 ? "" : "*"}${match[0]}${extension}` }];
}

/** A folder such as services/ that holds whole applications, or routes/ that holds whole features, is no layer. */
function holdsOtherLayers(outer: Layer, inner: Layer): boolean {
  return (outer === "presentation") !== (inner === "presentation");
}

/** The marked folders that are no layer. `signs` has each file's, outermost first. */
function containersIn(signs: LayerSign[][]): Set<string> {
  const held = signs.flatMap((chain) =>
    chain.flatMap((outer, index) => {
      const other = chain.slice(index + 1).find((inner) => holdsOtherLayers(outer.layer, inner.layer));
      return "folder" in outer ? { ...outer, other } : [];
    }),
  );

  const containers = groupsOf(held, ({ folder }) => folder).filter((files) => {
    const others = files.flatMap(({ other }) => other ?? []);
    // Among many routes, a crud.py or a self_service.py is named for the requests that it serves.
    const areStrays = files[0].layer === "presentation" && others.every((other) => "name" in other);
    return others.length > (areStrays ? files.length * MOST_STRAYS : 0);
  });
  return new Set(containers.map(([{ folder }]) => folder));
}

/** A plain JavaScript model has no types to offer, so a controller that imports one queries with it. */
function activeRecords({ files }: Application, found: LayerSign[]): LayerSign[] {
  if (found.some(({ layer }) => layer === "data") || !found.some(({ file }) => /controller/i.test(file))) return [];

  return files.flatMap((file) => {
    const folder = /^(?:.*\/)?models(?=\/.*\.[cm]?js$)/.exec(file)?.[0];
    return folder === undefined ? [] : [{ file, layer: "data" as const, folder }];
  });
}

/** For each file that shows its layer, the outermost sign of it. */
export function findLayerSigns(application: Application): LayerSign[] {
  const signs = application.files.map((file) => [
    ...folderEvidence(file, application),
    ...nameEvidence(file, application),
  ]);

  const containers = containersIn(signs);
  const found = signs.flatMap(
    (chain) => chain.find((sign) => !("folder" in sign && containers.has(sign.folder))) ?? [],
  );
  return [...found, ...activeRecords(application, found)];
}
