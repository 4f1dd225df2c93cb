import { recordOf, strictJson } from "../../project/json/parse.ts";
import { readText } from "../../project/text.ts";
import { entriesIn } from "./checkouts.ts";
import { below } from "./places.ts";

/** As deep as `packages/tools/db`. */
const MAX_DEPTH = 3;

/**
 * The folders of a monorepo's packages, by name and by folder. Any folder near the top that has a package.json counts:
 * following a script that would not have run is the smaller fault, and this needs no package manager's settings.
 */
export function packagesOf(root: string): Map<string, string> {
  const folders = [...entriesIn(root, (name, depth) => depth <= MAX_DEPTH && !name.startsWith("."))];

  const entries = folders.slice(1).flatMap(([folder, files]): [string, string][] => {
    const text = files.some(({ name }) => name === "package.json") ? readText(`${folder}/package.json`) : undefined;
    if (text === undefined) return [];

    const names = [recordOf(strictJson(text)).name, below(root, folder)];
    return names.filter((name) => typeof name === "string").map((name) => [name, folder]);
  });
  return new Map(entries);
}
