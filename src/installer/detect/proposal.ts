import { globWithin, inAnyFolder, pathMatcher } from "../../ecosystem/globs.ts";
import { isInSampleFolder, isSample } from "../../ecosystem/side-folders.ts";
import { groupBy } from "../../project/collections.ts";
import type { Config } from "../../project/config/index.ts";
import type { workspaceFields } from "../../project/config/workspaces.ts";
import { type Catalogue, GENERIC } from "./catalogue.ts";
import { describeRefusal, type Found } from "./commands/choose.ts";
import { applies } from "./signs.ts";
import type { Place } from "./survey.ts";

export type Proposal = Pick<
  Config,
  Exclude<keyof typeof workspaceFields, "stackFiles" | "minLevel" | "packageScope"> | "boundaries" | "structure"
>;

/** Each stack's default rules, where the workspace has what they are about. Examples get none. */
export function proposeRules(places: Place[], catalogue: Catalogue): Pick<Proposal, "boundaries" | "structure"> {
  const rules: Pick<Proposal, "boundaries" | "structure"> = { boundaries: [], structure: [] };

  for (const { site: whole, stacks } of places) {
    if (whole.folder !== "." && isSample(whole.folder)) continue;

    const site = { ...whole, files: whole.files.filter((file) => !isInSampleFolder(file)) };
    const prefixed = (glob: string): string => globWithin(site.folder, glob);

    for (const { boundaries, structure } of [...new Set([...stacks, GENERIC])].map((id) => catalogue.get(id))) {
      for (const { when, unless, ...rule } of boundaries) {
        if (!applies(site, { when, unless })) continue;

        const except = rule.except && { except: rule.except.map(prefixed) };
        rules.boundaries.push({ ...rule, from: prefixed(rule.from), ...except });
      }
      for (const { pattern, mustBeIn, reason } of structure.filter((rule) => applies(site, rule))) {
        const rule = { pattern: prefixed(pattern), mustBeIn: mustBeIn.map(prefixed), reason };
        if (isKept(rule, [...site.tree.allPaths()])) rules.structure.push(rule);
      }
    }
  }
  return rules;
}

/** A placement rule that the repository already breaks is not its custom. */
function isKept({ pattern, mustBeIn }: Proposal["structure"][number], files: readonly string[]): boolean {
  return files.filter(pathMatcher([inAnyFolder(pattern)])).every(pathMatcher(mustBeIn));
}

const MOST_SOURCE_FOLDERS = 8;
/** A script or two in docker/, or among a monorepo's members, does not make that folder the source. */
const LEAST_SHARE_OF_CODE = 1 / 3;

/** The root workspace's folders: those whose purpose a profile knows, and the others that hold its code. */
export function proposeLayout({ site, stacks, parts }: Place, catalogue: Catalogue): Record<string, string> {
  const extensions = parts.flatMap(({ language }) => language.extensions);
  const code = site.files.filter((file) => extensions.includes(file.slice(file.lastIndexOf(".") + 1)));
  const topFolderOf = (file: string): string => /^(\w[^/]*)\//.exec(file)?.[1] ?? "";
  const allFiles = groupBy(site.tree.allPaths(), topFolderOf);

  const sources = [...groupBy(code, topFolderOf)]
    .filter(
      ([folder, { length }]) => folder !== "" && length >= (allFiles.get(folder)?.length ?? 0) * LEAST_SHARE_OF_CODE,
    )
    .map(([folder]) => folder)
    .slice(0, MOST_SOURCE_FOLDERS);

  const known = [GENERIC, ...stacks.toReversed()].flatMap((id) => Object.entries(catalogue.get(id).layout));
  const present = known.filter(([folder]) => site.files.some((file) => file.startsWith(`${folder}/`)));
  const layout = new Map([...sources.map((folder): [string, string] => [folder, "source"]), ...present]);
  return Object.fromEntries([...layout].sort(([a], [b]) => (a < b ? -1 : 1)));
}

const MOST_CONSTRAINTS = 4;

/** What an agent could not tell from names alone: a second package manager, and commands that only look like checks. */
export function proposeConstraints(found: Found[], catalogue: Catalogue): string[] {
  const main = new Set(found.map(({ parts }) => parts[0]?.manager?.profile.id));
  const others = found.flatMap(({ parts }) => parts).filter(({ manager }) => manager && !main.has(manager.profile.id));
  const managers = others.map(
    (part) => `The ${catalogue.title(part.language.id)} dependencies use ${part.manager?.profile.id}.`,
  );

  const warnings = new Map<string, string>();
  for (const { site, refusals } of found) {
    const place = site.folder === "." ? "" : `In \`${site.folder}/\`, `;
    // Nobody is surprised that a script called "format" writes.
    for (const text of refusals.filter(({ kind }) => kind !== "format").map(describeRefusal)) {
      if (!warnings.has(text)) warnings.set(text, `${place}${text}, so it is not a check.`);
    }
  }
  return [...new Set(managers), ...warnings.values()].slice(0, MOST_CONSTRAINTS);
}

/** Optional fields with nothing in them stay out of the user's config. */
export function withoutEmpty({
  boundaries,
  structure,
  ...optional
}: Omit<Proposal, "workspaces">): Omit<Proposal, "workspaces"> {
  const filled = Object.entries(optional).filter(([, value]) => Object.keys(value ?? {}).length > 0);
  return { boundaries, structure, ...Object.fromEntries(filled) };
}
