import { withFrontMatter } from "../../ecosystem/clients/front-matter.ts";
import { GEMINI_POLICIES, gemini } from "../../ecosystem/clients/gemini.ts";
import { asJson, type Json } from "../../project/json/parse.ts";
import { closedGuard, commandFromRoot, failingWith } from "../../runtime/hooks/command-lines.ts";
import { type HookEvent, TIMEOUT_SECONDS } from "../../runtime/hooks/events.ts";
import { hookGroups, matchersOf } from "../../runtime/hooks/registration.ts";
import { copyOf, type LibraryCommand } from "./library.ts";
import { entriesUnder } from "./mcp/form.ts";
import { type Server, sharedFields } from "./mcp/server.ts";
import { grantedTools, type ToolNames } from "./privileges.ts";
import type { Renderer } from "./renderer.ts";
import { importOfAgentsFile, listItems, NATIVE_DENIAL, settings } from "./settings.ts";
import { tomlFields } from "./toml.ts";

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

export const geminiRenderer: Renderer = {
  hint: "skills, subagents, commands, policies and hooks",

  instructions: (_, { config }) => [importOfAgentsFile(gemini.instructions, config)],

  copies: ({ subagents, commands }) => [
    ...subagents.map((subagent) => {
      const { name, description, body } = subagent;
      const text = withFrontMatter({ name, description, tools: grantedTools(subagent, TOOLS) }, body);
      return copyOf(subagent, gemini.subagents, text);
    }),
    ...commands.map((command) => {
      const text = tomlFields({ description: command.description, prompt: promptOf(command) });
      return copyOf(command, gemini.commands, text);
    }),
  ],

  enforcement: ({ failClosed, native }) => [
    settings(gemini.hooks, [
      ...hookGroups({
        client: "gemini",
        eventNames: EVENTS,
        matchers: matchersOf(gemini),
        handler: (event) => ({
          command: hookLine(event, failClosed),
          timeout: TIMEOUT_SECONDS[event] * 1000,
        }),
      }),
      // A project's policies load only when named here, and naming any would drop the user's own.
      ...listItems(["policyPaths"], [`~/${GEMINI_POLICIES}`, GEMINI_POLICIES]),
    ]),
    { policy: "merged", path: `${GEMINI_POLICIES}/harness.toml`, content: policy(native.deniedCommands) },
  ],

  mcp: { knowsDefaults: true, write: entriesUnder(gemini.mcp, "mcpServers", serverEntry) },

  nextStep: "start `gemini` in this folder, not below it; trust the folder, and acknowledge the new subagents.",
};

/** Gemini takes every status above 1 for a refusal, so without Node the stop hook would hold the agent for ever. */
function hookLine(event: HookEvent, failClosed: boolean): string {
  return event === "pre-tool" && failClosed ? closedGuard("gemini") : failingWith(1, commandFromRoot("gemini", event));
}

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
function promptOf({ body, source }: LibraryCommand): string {
  if (/[!@]\{/.test(body)) return `Read \`${source}\` and follow it. In it, $ARGUMENTS stands for: {{args}}\n`;
  return body.replaceAll("$ARGUMENTS", "{{args}}");
}

/** To Gemini, `url` means SSE. */
function serverEntry(server: Server): Json {
  return server.transport === "http" ? asJson({ httpUrl: server.url, headers: server.headers }) : sharedFields(server);
}
