import type { Config } from "../../project/config/index.ts";
import type { workspaceFields } from "../../project/config/workspaces.ts";
import { type Catalogue, GENERIC } from "./catalogue.ts";
import type { Found } from "./commands/choose.ts";
import { applies } from "./signs.ts";
import type { Place } from "./survey.ts";
import { globWithin } from "./tree.ts";

export type Proposal = Pick<
  Config,
  Exclude<keyof typeof workspaceFields, "stackFiles" | "minLevel"> | "boundaries" | "structure"
>;

/** Each stack's default rules, where the workspace has what they are about. */
export function proposeRules(places: Place[], catalogue: Catalogue): Pick<Proposal, "boundaries" | "structure"> {
  const rules: Pick<Proposal, "boundaries" | "structure"> = { boundaries: [], structure: [] };

  for (const { site, stacks } of places) {
    const prefixed = (glob: string): string => globWithin(site.folder, glob);

    for (const { boundaries, structure } of stacks.map((id) => catalogue.get(id))) {
      for (const { from, forbid, reason } of boundaries.filter((rule) => applies(site, rule))) {
        rules.boundaries.push({ from: prefixed(from), forbid, reason });
      }
      for (const { pattern, mustBeIn, reason } of structure.filter((rule) => applies(site, rule))) {
        rules.structure.push({ pattern: prefixed(pattern), mustBeIn: mustBeIn.map(prefixed), reason });
      }
    }
  }
  return rules;
}

/** The folders at the root whose purpose a profile knows. */
export function proposeLayout({ site, stacks }: Place, catalogue: Catalogue): Record<string, string> {
  const known = [GENERIC, ...stacks.toReversed()].flatMap((id) => Object.entries(catalogue.get(id).layout));
  const present = known.filter(([folder]) => site.files.some((file) => file.startsWith(`${folder}/`)));
  return Object.fromEntries(present.sort(([a], [b]) => Number(a > b) - Number(a < b)));
}

const MOST_CONSTRAINTS = 4;

/** Commands that look like checks and are not, which an agent could not tell from their names. */
export function proposeConstraints(found: Found[]): string[] {
  const lines = found.flatMap(({ site, refusals }) =>
    refusals.map((refusal) => `${site.folder === "." ? "" : `In \`${site.folder}/\`, `}${refusal}: it is not a check.`),
  );
  return lines.slice(0, MOST_CONSTRAINTS);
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
