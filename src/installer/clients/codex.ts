import { hookGroups } from "../../runtime/hooks/registration.ts";
import type { Client } from "./client.ts";
import { copyOf } from "./library.ts";
import { isReadOnly } from "./privileges.ts";
import { MCP_NAME, MCP_SERVER, NATIVE_DENIAL, searchingCommand, settings } from "./settings.ts";
import { tomlFields } from "./toml.ts";

const CONFIG = ".codex/config.toml";

export const codex: Client = {
  id: "codex",
  title: "Codex",
  hint: "skills, subagents, command rules and hooks",
  readsRuleDigest: true,

  copies: ({ subagents }) => [
    // Without this, the model is sent only each skill's name.
    settings(CONFIG, [{ at: ["features", "omit_skill_descriptions"], value: false }]),
    ...subagents.map((subagent) => {
      const { name, description, body } = subagent;
      const sandbox_mode = isReadOnly(subagent) ? "read-only" : undefined;
      const text = tomlFields({ name, description, sandbox_mode, developer_instructions: body });
      return copyOf(subagent, `.codex/agents/${name}.toml`, text);
    }),
  ],

  enforcement: ({ failClosed, native }) => [
    settings(
      ".codex/hooks.json",
      hookGroups({
        client: "codex",
        matchers: { "pre-tool": "Bash|apply_patch", "post-tool": "Bash|apply_patch" },
        handler: (event) => ({ command: searchingCommand("codex", event, failClosed) }),
      }),
    ),
    { policy: "merged", path: ".codex/rules/harness.rules", content: native.deniedCommands.map(forbid).join("\n") },
  ],

  mcp: () => [settings(CONFIG, [{ at: ["mcp_servers", MCP_NAME], value: MCP_SERVER }])],

  nextStep:
    "start `codex` here, trust the folder, then trust the hooks at its second prompt. Until then it skips them.",
};

function forbid(words: string): string {
  const pattern = words.split(" ").map((word) => JSON.stringify(word));
  return `prefix_rule(
    pattern = [${pattern.join(", ")}],
    decision = "forbidden",
    justification = ${JSON.stringify(NATIVE_DENIAL)},
)\n`;
}
