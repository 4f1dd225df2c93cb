import type { AgentSource, Artifact, PlanInput } from "../plan/artifact.ts";

/** Everything that the chosen clients need: settings, hooks, and their copies of what is under .agents/. */
export function planClients(_input: PlanInput, _sources: readonly AgentSource[]): Artifact[] {
  return [];
}

/** What a person must still do for each chosen client, such as accept its trust prompt. */
export function clientNextSteps(_input: PlanInput): string[] {
  return [];
}
