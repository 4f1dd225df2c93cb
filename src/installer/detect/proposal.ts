import type { Config } from "../../project/config/index.ts";
import type { workspaceFields } from "../../project/config/workspaces.ts";
import type { Catalogue } from "./catalogue.ts";
import { applies } from "./signs.ts";
import type { Place } from "./survey.ts";
import { globWithin } from "./tree.ts";

export type Proposal = Pick<Config, Exclude<keyof typeof workspaceFields, "stackFiles"> | "boundaries" | "structure">;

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
