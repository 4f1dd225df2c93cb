import { CLIENTS, clientNamed } from "../../ecosystem/clients/index.ts";
import { uniqueBy } from "../../project/collections.ts";
import { CLIENT_IDS, type ClientId, FROM_LEVEL } from "../../project/config/answers.ts";
import type { AgentSource, Artifact, PlanInput } from "../plan/artifact.ts";
import { loadPreset } from "../plan/policy.ts";
import type { Notice } from "../reconcile/changes.ts";
import { claudeRenderer } from "./claude.ts";
import { codexRenderer } from "./codex.ts";
import { copilotRenderer } from "./copilot.ts";
import { cursorRenderer } from "./cursor.ts";
import { dshRenderer } from "./dsh.ts";
import { geminiRenderer } from "./gemini.ts";
import { type Library, libraryFor, readLibrary, type Shares } from "./library.ts";
import { planServers, readServerList } from "./mcp/index.ts";
import { PRO_SERVER } from "./mcp/server.ts";
import { opencodeRenderer } from "./opencode.ts";
import { piRenderer } from "./pi.ts";
import type { Renderer } from "./renderer.ts";
import { planRuleDigest } from "./rule-digest.ts";

const RENDERERS: Record<ClientId, Renderer> = {
  claude: claudeRenderer,
  cursor: cursorRenderer,
  codex: codexRenderer,
  gemini: geminiRenderer,
  copilot: copilotRenderer,
  opencode: opencodeRenderer,
  pi: piRenderer,
  dsh: dshRenderer,
};

export interface ClientChoice {
  id: ClientId;
  title: string;
  hint: string;
}

export const clientChoices: readonly ClientChoice[] = CLIENT_IDS.map((id) => ({
  id,
  title: CLIENTS[id].title,
  hint: RENDERERS[id].hint,
}));

export interface ClientPlan {
  artifacts: Artifact[];
  /** What a client could not be given. */
  notices: Notice[];
}

/** Everything that the chosen clients need: settings, hooks, and their copies of what is under .agents/. */
export function planClients(input: PlanInput, sources: readonly AgentSource[], shares: Shares = {}): ClientPlan {
  const { level } = input.config;
  const ids = chosen(input);
  const library = readLibrary(input, sources);
  const preset = level >= FROM_LEVEL.agentHooks ? loadPreset(input) : undefined;
  const servers = planAllServers(input, sources, shares);

  const artifacts = [
    ...planDigest(ids, library, shares),
    ...ids.flatMap((id) => {
      const renderer = RENDERERS[id];
      const own = libraryFor(CLIENTS[id], library, shares[id]);

      return [
        ...(renderer.instructions?.(own, input) ?? []),
        ...(level >= FROM_LEVEL.skills ? (renderer.copies?.(own, input) ?? []) : []),
        ...(preset ? renderer.enforcement(preset, input) : []),
      ];
    }),
    ...servers.artifacts,
  ];
  return { artifacts, notices: servers.notices };
}

/** One digest serves all the clients that have no rules of their own. */
function planDigest(ids: readonly ClientId[], library: Library, shares: Shares): Artifact[] {
  const readers = ids.filter((id) => !clientNamed(id).rules);
  if (readers.length === 0) return [];

  const rules = readers.flatMap((id) => shares[id]?.rules ?? []);
  const commands = readers.flatMap((id) => (clientNamed(id).commands ? [] : (shares[id]?.commands ?? [])));
  return planRuleDigest([...library.rules, ...new Set(rules)], [...new Set(commands)]);
}

function planAllServers(input: PlanInput, sources: readonly AgentSource[], shares: Shares): ClientPlan {
  const { level, track } = input.config;
  const list = readServerList(level >= FROM_LEVEL.skills ? sources : []);
  const servers = uniqueBy([...(track === "pro" ? [PRO_SERVER] : []), ...list.servers], ({ name }) => name);

  const plans = chosen(input).map((id) => {
    const lacking = servers.filter(({ name }) => !shares[id]?.ownServers.includes(name));
    return planServers(CLIENTS[id].title, RENDERERS[id].mcp, lacking);
  });
  return {
    artifacts: plans.flatMap(({ artifacts }) => artifacts),
    notices: [list, ...plans].flatMap(({ notices }) => notices),
  };
}

/** What a person must still do for each chosen client, such as accept its trust prompt. */
export function clientNextSteps(input: PlanInput): string[] {
  return input.config.level < FROM_LEVEL.agentHooks
    ? []
    : chosen(input).map((id) => `${CLIENTS[id].title}: ${RENDERERS[id].nextStep}`);
}

function chosen({ config }: PlanInput): ClientId[] {
  return CLIENT_IDS.filter((id) => config.agents.includes(id));
}
