import { isDeepStrictEqual } from "node:util";
import { clientNamed } from "../../ecosystem/clients/index.ts";
import type { ClientId } from "../../project/config/answers.ts";
import { PATHS } from "../../project/paths.ts";
import { sameName } from "../../project/record-files.ts";
import { listedForm, sharedFields } from "../clients/mcp/server.ts";
import { settings } from "../clients/settings.ts";
import type { Artifact } from "../plan/artifact.ts";
import { findServers, type TeamServer } from "./server-files.ts";
import type { Left, TeamView } from "./team-view.ts";

interface CarriedServers {
  carried: TeamServer[];
  /** Their entries in .agents/mcp.json, from where they reach the clients. */
  artifacts: Artifact[];
  /** The names of the carried servers that a client has already. */
  heldBy(id: ClientId): string[];
}

export function carryServers(view: TeamView, ids: readonly ClientId[], left: Left[]): CarriedServers {
  const found = findServers(view, left);
  const isIn = (home: string, server: TeamServer): boolean =>
    found.some((other) => other.home === home && isSameServer(other, server));

  const wanted = found.filter(
    (server) => !isIn(PATHS.mcpServers, server) && ids.some((id) => !isIn(clientNamed(id).mcp, server)),
  );
  const carried: TeamServer[] = [];

  for (const each of wanted) {
    const twin = carried.find((other) => isSameServer(other, each));
    if (!twin) left.push(...each.left);
    if (!twin && each.server) carried.push(each);

    if (twin && !isAlike(twin, each)) {
      left.push({ path: each.home, message: `the MCP server ${each.name} is copied as ${twin.home} has it` });
    }
  }

  const entries = carried.flatMap(({ name, server }) =>
    server ? { at: ["mcpServers", name], value: listedForm(server) } : [],
  );
  return {
    carried,
    artifacts: entries.length > 0 ? [settings(PATHS.mcpServers, entries)] : [],
    heldBy: (id) => carried.filter((server) => isIn(clientNamed(id).mcp, server)).map(({ name }) => name),
  };
}

/** A team may give one server different names in two clients' files. */
function isSameServer(a: TeamServer, b: TeamServer): boolean {
  return sameName(a.name, b.name) || (a.home !== b.home && isAlike(a, b));
}

function isAlike({ server: a }: TeamServer, { server: b }: TeamServer): boolean {
  return a !== undefined && b !== undefined && isDeepStrictEqual(sharedFields(a), sharedFields(b));
}
