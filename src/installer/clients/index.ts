import type { ClientId } from "../../project/config/answers.ts";
import { FROM_LEVEL } from "../../project/config/answers.ts";
import type { AgentSource, Artifact, PlanInput } from "../plan/artifact.ts";
import { loadPreset } from "../plan/policy.ts";
import { claude } from "./claude.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { dsh } from "./dsh.ts";
import { gemini } from "./gemini.ts";
import { readLibrary } from "./library.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";
import { planRuleDigest } from "./rule-digest.ts";

const CLIENTS: readonly Client[] = [claude, cursor, codex, gemini, copilot, opencode, pi, dsh];

export interface ClientChoice {
  id: ClientId;
  title: string;
  hint: string;
}

export const clientChoices: readonly ClientChoice[] = CLIENTS.map(({ id, title, hint }) => ({ id, title, hint }));

/** Everything that the chosen clients need: settings, hooks, and their copies of what is under .agents/. */
export function planClients(input: PlanInput, sources: readonly AgentSource[]): Artifact[] {
  const { level, track } = input.config;
  const clients = chosen(input);
  const library = readLibrary(input, sources);
  const preset = level >= FROM_LEVEL.agentHooks ? loadPreset(input) : undefined;

  return [
    ...(clients.some((client) => client.readsRuleDigest) ? planRuleDigest(library.rules) : []),
    ...clients.flatMap((client) => [
      ...(client.instructions?.(library) ?? []),
      ...(level >= FROM_LEVEL.skills ? (client.copies?.(library) ?? []) : []),
      ...(preset ? client.enforcement(preset, input) : []),
      ...(track === "pro" ? client.mcp() : []),
    ]),
  ];
}

/** What a person must still do for each chosen client, such as accept its trust prompt. */
export function clientNextSteps(input: PlanInput): string[] {
  return input.config.level < FROM_LEVEL.agentHooks
    ? []
    : chosen(input).map(({ title, nextStep }) => `${title}: ${nextStep}`);
}

function chosen({ config }: PlanInput): Client[] {
  return CLIENTS.filter(({ id }) => config.agents.includes(id));
}
