import { copilot } from "../../ecosystem/clients/copilot.ts";
import { withFrontMatter } from "../../ecosystem/clients/front-matter.ts";
import type { Entry } from "../../project/manifest.ts";
import { commandFromRoot, explainingMissingNode } from "../../runtime/hooks/command-lines.ts";
import { HOOK_EVENTS, type HookEvent, hookArguments, TIMEOUT_SECONDS } from "../../runtime/hooks/events.ts";
import { joinGlobs } from "./globs.ts";
import { copyOf, promptWithoutArguments } from "./library.ts";
import { entriesUnder } from "./mcp/form.ts";
import { listedForm } from "./mcp/server.ts";
import { grantedTools, type ToolNames } from "./privileges.ts";
import type { Renderer } from "./renderer.ts";
import { planOnRequestList } from "./rule-digest.ts";
import { settings } from "./settings.ts";

const EVENTS: Record<HookEvent, string> = {
  "session-start": "sessionStart",
  "pre-tool": "preToolUse",
  "post-tool": "postToolUse",
  stop: "agentStop",
};

const CANNOT_START =
  "The harness guard could not start. Either Node is not on the PATH of this client, so start it from a terminal where node works, or the launcher or runtime is missing, so restore .harness with git.";

const TOOLS: ToolNames = {
  read: ["read"],
  search: ["search"],
  edit: ["edit"],
  shell: ["execute"],
  web: ["web"],
  delegate: ["agent"],
};

export const copilotRenderer: Renderer = {
  hint: "CLI and VS Code: rules, skills, agents and hooks",

  copies: ({ rules, subagents, commands }) => [
    ...rules
      .filter(({ onRequest }) => !onRequest)
      .map((rule) => {
        const text = withFrontMatter(
          { description: rule.description, applyTo: joinGlobs(rule.globs) || "**" },
          rule.body,
        );
        return copyOf(rule, copilot.rules, text);
      }),
    ...planOnRequestList(copilot.rules, rules, () => ({ applyTo: "**" })),
    ...subagents.map((subagent) => {
      const { name, description, body } = subagent;
      const text = withFrontMatter({ name, description, tools: grantedTools(subagent, TOOLS) }, body);
      return copyOf(subagent, copilot.subagents, text);
    }),
    ...commands.map((command) => {
      const text = withFrontMatter({ description: command.description }, promptWithoutArguments(command));
      return copyOf(command, copilot.commands, text);
    }),
  ],

  enforcement: ({ failClosed }) => [
    settings(copilot.hooks, [
      { at: ["version"], value: 1 },
      ...HOOK_EVENTS.map((event) => hook(EVENTS[event], event, failClosed)),
      hook("postToolUseFailure", "post-tool", failClosed),
    ]),
  ],

  // VS Code reads this file too, so .vscode/mcp.json would give it each server twice.
  mcp: {
    keepsExtras: true,
    knowsDefaults: true,
    write: entriesUnder(copilot.mcp, "mcpServers", (server) => ({ type: server.transport, ...listedForm(server) })),
  },

  nextStep: "start `copilot` in this folder and trust it, or pass --trust-folder. Until then it skips the hooks.",
};

function hook(name: string, event: HookEvent, failClosed: boolean): Entry {
  const command = commandFromRoot("copilot", event);
  const lines = event === "pre-tool" && failClosed ? closedLines(command) : { bash: command, powershell: command };

  return {
    at: ["hooks", name],
    item: { type: "command", ...lines, timeoutSec: TIMEOUT_SECONDS[event] },
    marker: hookArguments("copilot", event),
  };
}

/** VS Code stops a call only for exit 2, and shows stderr. The CLI stops it for any failure, and shows only an answer. */
function closedLines(command: string): Record<string, string> {
  const denial = JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: CANNOT_START });
  const refuse = `echo '${denial}'; exit 2`;

  return {
    bash: `${explainingMissingNode(command)} || { ${refuse}; }`,
    powershell: `${command}; if (-not $?) { ${refuse} }`,
  };
}
