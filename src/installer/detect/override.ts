import { type Catalogue, GENERIC } from "./catalogue.ts";
import { findPackageManager } from "./package-managers.ts";
import { type Part, type Place, tidyStacks } from "./survey.ts";

/** The user's word on the stacks. Frameworks that they did not name are dropped; real commands stay real. */
export function overrideStacks(places: Place[], ids: string[], catalogue: Catalogue): Place[] {
  const keeps = (id: string): boolean =>
    ids.includes(id) || (!ids.includes(GENERIC) && catalogue.get(id).kind !== "framework");
  const kept = places.map((place) => ({ ...place, stacks: place.stacks.filter(keeps) }));

  return addStacks(withPairFolders(kept, ids, catalogue), ids, catalogue);
}

/** Puts each stack that no workspace has into the workspace that suits it best. */
export function addStacks(places: Place[], ids: string[], catalogue: Catalogue): Place[] {
  const result = places.map((place) => ({ ...place, stacks: [...place.stacks], parts: [...place.parts] }));

  for (const id of ids.filter((id) => !places.some((place) => place.stacks.includes(id)))) {
    const language = catalogue.ecosystemOf(id);
    const suited = result.filter((place) => place.parts.some((part) => part.language.id === language));
    const size = (place: Place): number => place.parts[0]?.sourceFiles ?? 0;
    const home = suited.sort((a, b) => size(b) - size(a))[0] ?? result[0];
    if (home === undefined) continue;

    home.stacks.push(id, ...(language === undefined ? [] : [language]));
    if (language !== undefined && suited.length === 0) home.parts.push(emptyPart(home, language, catalogue));
  }
  return result.map((place) => ({ ...place, stacks: tidyStacks(place.stacks, catalogue) }));
}

/** With no project yet, a JavaScript framework and another language are taken to be frontend/ and backend/. */
function withPairFolders(places: Place[], ids: string[], catalogue: Catalogue): Place[] {
  const [root] = places;
  const languages = new Set(ids.flatMap((id) => catalogue.ecosystemOf(id) ?? []));
  const isPair = languages.size === 2 && languages.has("node");
  if (root === undefined || !isPair || places.some((place) => place.parts.length > 0)) return places;

  const pair = [...languages].map((language): Place => {
    const site = { ...root.site, folder: language === "node" ? "frontend" : "backend", files: [] };
    const place = { site, parts: [], stacks: [language] };
    return { ...place, parts: [emptyPart(place, language, catalogue)] };
  });
  return [root, ...pair];
}

function emptyPart({ site }: Place, language: string, catalogue: Catalogue): Part {
  const project = {
    folder: site.folder,
    language: catalogue.get(language),
    manifests: [],
    isMember: false,
    home: site.folder,
  };
  return { ...project, site, stacks: [language], sourceFiles: 0, manager: findPackageManager(project, site, []) };
}
