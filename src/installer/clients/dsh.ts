import { stringify } from "yaml";
import type { Json } from "../../project/json/parse.ts";
import { hookGroups } from "../../runtime/hooks/registration.ts";
import type { Artifact } from "../plan/artifact.ts";
import type { Client } from "./client.ts";
import { MCP_NAME, MCP_SERVER, searchingCommand, settings } from "./settings.ts";

const HOOKS = ".dsh/hooks.json";
const HOOKS_PATCH = ".dsh/harness.patch.yml";
const BRIDGE = "@deepseek-ai/dsh-hooks-claude-code";
const MCP_PATCH = ".dsh/harness-mcp.patch.yml";

/** It finds neither hooks nor MCP servers in a repository, so each comes as a patch for the user to pass to it. */
export const dsh: Client = {
  id: "dsh",
  title: "DeepSeek Harness",
  hint: "skills, and hooks through a patch file",
  readsRuleDigest: true,

  enforcement: ({ failClosed }) => [
    settings(
      HOOKS,
      hookGroups({
        client: "dsh",
        handler: (event) => ({ command: searchingCommand("dsh", event, failClosed) }),
      }),
    ),
    patch(HOOKS_PATCH, "harness-hooks", BRIDGE, { configPath: HOOKS }),
  ],

  mcp: () => [
    patch(MCP_PATCH, "harness-mcp", "@deepseek-ai/dsh-mcp-client", {
      serverName: MCP_NAME,
      transport: "stdio",
      ...MCP_SERVER,
    }),
  ],

  nextStep: `run \`dsh plugin --profile web add ${BRIDGE}\` once, then start it here as \`dsh web --patch ${HOOKS_PATCH}\`.`,
};

function patch(path: string, id: string, name: string, config: Json): Artifact {
  return { policy: "merged", path, content: stringify([{ insert: [{ id, name, config }] }]) };
}
