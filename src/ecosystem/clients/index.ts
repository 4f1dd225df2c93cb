import type { ClientId } from "../../project/config/answers.ts";
import { claude } from "./claude.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { dsh } from "./dsh.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

/** The guard's bundle holds these records, so they import no library. */
export const CLIENTS = { claude, cursor, codex, gemini, copilot, opencode, pi, dsh } satisfies Record<ClientId, Client>;

export const ALL_CLIENTS: readonly Client[] = Object.values(CLIENTS);

export function clientNamed(id: ClientId): Client {
  return CLIENTS[id];
}

/** Every file and folder that decides what a client runs, or lets its agent do. */
export const CLIENT_SETTINGS: readonly string[] = [
  ...new Set(
    ALL_CLIENTS.flatMap((client) => [client.hooks, client.mcp, client.settings, client.personalSettings ?? []].flat()),
  ),
];

/** The client whose agent started this process, where the environment tells. */
export function agentAtWork(env: NodeJS.ProcessEnv): Client | undefined {
  return ALL_CLIENTS.find((client) => client.agentVariables.some((name) => env[name]));
}
