import { type HookEvent, TIMEOUT_SECONDS } from "../../runtime/hooks/events.ts";
import { hookGroups } from "../../runtime/hooks/registration.ts";
import type { Client } from "./client.ts";
import { withFrontMatter } from "./front-matter.ts";
import { type Command, copyOf } from "./library.ts";
import { grantedTools, type ToolNames } from "./privileges.ts";
import {
  commandFromRoot,
  importOfAgentsFile,
  listItems,
  mcpSettings,
  NATIVE_DENIAL,
  searchingCommand,
  settings,
} from "./settings.ts";
import { tomlFields } from "./toml.ts";

const SETTINGS = ".gemini/settings.json";
const POLICIES = ".gemini/policies";

const EVENTS: Record<HookEvent, string> = {
  "session-start": "SessionStart",
  "pre-tool": "BeforeTool",
  "post-tool": "AfterTool",
  stop: "AfterAgent",
};

const TOOLS: ToolNames = {
  read: ["read_file"],
  search: ["grep_search", "glob", "list_directory"],
  edit: ["replace", "write_file"],
  shell: ["run_shell_command"],
  web: ["web_fetch", "google_web_search"],
  delegate: [],
};

export const gemini: Client = {
  id: "gemini",
  title: "Gemini CLI",
  hint: "skills, subagents, commands, policies and hooks",
  readsRuleDigest: true,

  instructions: () => [importOfAgentsFile("GEMINI.md")],

  copies: ({ subagents, commands }) => [
    ...subagents.map((subagent) => {
      const { name, description, body } = subagent;
      const text = withFrontMatter({ name, description, tools: grantedTools(subagent, TOOLS) }, body);
      return copyOf(subagent, `.gemini/agents/${name}.md`, text);
    }),
    ...commands.map((command) => {
      const text = tomlFields({ description: command.description, prompt: promptOf(command) });
      return copyOf(command, `.gemini/commands/${command.name}.toml`, text);
    }),
  ],

  enforcement: ({ failClosed, native }) => [
    settings(SETTINGS, [
      ...hookGroups({
        client: "gemini",
        eventNames: EVENTS,
        matchers: {
          "pre-tool": "run_shell_command|read_file|read_many_files|grep_search|replace|write_file",
          "post-tool": "run_shell_command|replace|write_file",
        },
        handler: (event) => ({
          command:
            event === "pre-tool" ? searchingCommand("gemini", event, failClosed) : commandFromRoot("gemini", event),
          timeout: TIMEOUT_SECONDS[event] * 1000,
        }),
      }),
      // A project's policies load only when named here, and naming any would drop the user's own.
      ...listItems(["policyPaths"], ["~/.gemini/policies", POLICIES]),
    ]),
    { policy: "merged", path: `${POLICIES}/harness.toml`, content: policy(native.deniedCommands) },
  ],

  mcp: () => [mcpSettings(SETTINGS)],

  nextStep: "start `gemini` in this folder, not below it; trust the folder, and acknowledge the new subagents.",
};

function policy(commandPrefix: readonly string[]): string {
  const rule = {
    toolName: "run_shell_command",
    commandPrefix,
    decision: "deny",
    priority: 900,
    denyMessage: NATIVE_DENIAL,
  };
  // With no prefix, the rule would deny every command.
  return commandPrefix.length === 0 ? "" : `[[rule]]\n${tomlFields(rule)}`;
}

/** Gemini runs `!{…}`, and expands `@{…}`, with no way to escape them. A text that has them is read from its file. */
function promptOf({ body, source }: Command): string {
  if (/[!@]\{/.test(body)) return `Read \`${source}\` and follow it. In it, $ARGUMENTS stands for: {{args}}\n`;
  return body.replaceAll("$ARGUMENTS", "{{args}}");
}
