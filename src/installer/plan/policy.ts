import type { Json } from "../../project/json/parse.ts";
import { PATHS } from "../../project/paths.ts";
import { POLICY_VERSION } from "../../runtime/guard/index.ts";
import type { Artifact, PlanInput } from "./artifact.ts";
import { loadPreset } from "./policy-presets.ts";

export type { NativeRules } from "./policy-native.ts";
export { loadPreset, type Preset, presetChoices } from "./policy-presets.ts";

/** Only these keys are ours. The team's `allow`, `ask` and `deny` lists in the same file outlive every upgrade. */
export function planPolicy(input: PlanInput): Artifact[] {
  const { id, failClosed, rules, teamRules } = loadPreset(input);
  const entry = (value: Json, ...at: string[]): { at: string[]; value: Json } => ({ at, value });

  const entries = [
    entry(POLICY_VERSION, "version"),
    entry(id, "preset"),
    entry(failClosed, "failClosed"),
    entry(input.config.track === "pro", "record"),
    ...Object.entries(rules).map(([rule, decision]) => entry(decision, "rules", rule)),
    ...Object.entries(teamRules).flatMap(([list, items]) =>
      items.length > 0 ? [entry(items, "presetRules", list)] : [],
    ),
  ];
  return [{ policy: "entries", path: PATHS.policy, entries }];
}
