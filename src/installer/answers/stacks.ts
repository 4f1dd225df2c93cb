import { type Config, configWith } from "../../project/config/index.ts";
import type { Chosen } from "../../project/manifest.ts";
import { GENERIC } from "../detect/catalogue.ts";
import type { ProposedAnswers } from "./proposal.ts";

type Surveyed = Pick<Config, "workspaces">;
type ChosenStacks = Pick<Chosen, "stacks" | "droppedStacks">;

function stacksIn({ workspaces }: Surveyed): string[] {
  return [...new Set(workspaces.flatMap(({ stacks }) => stacks))].filter((id) => id !== GENERIC);
}

/** The user's choice of stacks is stored as a correction to detection, so that a stack that is added later is still taken up. */
export function correctionOf(named: string[], seen: Surveyed, corrected: Surveyed): ChosenStacks {
  const kept = stacksIn(corrected);
  return { stacks: named, droppedStacks: stacksIn(seen).filter((id) => !kept.includes(id)) };
}

/** Manifests of release 0.1.0 do not record --stack, so a saved stack that detection cannot see is taken to have come from it. */
export function assumeCorrection(former: ProposedAnswers | undefined, seen: Surveyed): ChosenStacks {
  const shown = stacksIn(seen);
  const standing = configWith(former ?? {}).workspaces.filter(
    ({ path }) => shown.length === 0 || seen.workspaces.some((workspace) => workspace.path === path),
  );
  return { stacks: stacksIn({ workspaces: standing }).filter((id) => !shown.includes(id)) };
}

/** The stacks to detect with, or undefined where the correction changes nothing. */
export function correctedStacks(seen: Surveyed, chosen: ChosenStacks): string[] | undefined {
  const { stacks = [], droppedStacks = [] } = chosen;
  const shown = stacksIn(seen);
  const kept = shown.filter((id) => !droppedStacks.includes(id));

  const isSame = kept.length === shown.length && stacks.every((id) => shown.includes(id));
  return isSame ? undefined : [...new Set([...stacks, ...kept])];
}
