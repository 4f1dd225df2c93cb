import { claude } from "../../ecosystem/clients/claude.ts";
import { withFrontMatter } from "../../ecosystem/clients/front-matter.ts";
import type { Config } from "../../project/config/index.ts";
import type { Entry } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { commandFromRoot } from "../../runtime/hooks/command-lines.ts";
import { type HookEvent, hookArguments } from "../../runtime/hooks/events.ts";
import { type ClaudeCommands, claudeHooks } from "../../runtime/hooks/registration.ts";
import type { NativeRules } from "../plan/policy.ts";
import { commandCopies, copyOf, type LibraryRule, skillFileCopy } from "./library.ts";
import { entriesUnder } from "./mcp/form.ts";
import { listedForm } from "./mcp/server.ts";
import type { Renderer } from "./renderer.ts";
import { planOnRequestList } from "./rule-digest.ts";
import { importOfAgentsFile, listItems, settings } from "./settings.ts";

/** Hooks follow the agent's `cd`. The braces let Claude Code rewrite the variable where it uses PowerShell. */
function command(event: string): string {
  return `node "\${CLAUDE_PROJECT_DIR}/${PATHS.launcher}" ${hookArguments("claude", event)}`;
}

/**
 * On Windows, Copilot runs these hooks in PowerShell, where the variable is empty, and denies every call when the guard
 * fails. It prefers the `powershell` key, which Claude Code ignores.
 */
function commands(event: HookEvent): ClaudeCommands {
  return { command: command(event), powershell: commandFromRoot("claude", event) };
}

export const claudeRenderer: Renderer = {
  hint: "rules, skills, subagents, permissions and hooks",

  instructions: (_, { config }) => [importOfAgentsFile(claude.instructions, config)],

  copies: ({ rules, skillFiles, subagents, commands }, { config }) => [
    ...rules
      .filter(({ onRequest }) => !onRequest)
      .map((rule) => {
        const fields = { description: rule.description, paths: rule.globs.length > 0 ? rule.globs : undefined };
        return copyOf(rule, claude.rules, withFrontMatter({ ...fields, ...audienceOf([rule], config) }, rule.body));
      }),
    ...planOnRequestList(claude.rules, rules, (listed) => audienceOf(listed, config)),
    ...skillFiles.map((file) => skillFileCopy(claude.skills, file)),
    ...subagents.map((subagent) => copyOf(subagent, claude.subagents, subagent.text)),
    ...commandCopies(claude.commands, commands),
  ],

  enforcement: ({ failClosed, native }, { config }) => [
    settings(claude.hooks, [
      ...claudeHooks(commands, failClosed),
      ...permissions(native),
      ...(config.statusLine
        ? [{ at: ["statusLine"], value: { type: "command", command: command("status-line") } }]
        : []),
    ]),
  ],

  mcp: { keepsExtras: true, knowsDefaults: true, write: entriesUnder(claude.mcp, "mcpServers", listedForm) },

  nextStep: "start `claude` here and accept the folder trust prompt.",
};

/** Copilot reads Claude Code's rules too, so a copy of what it already has is marked as not for any of its agents. */
function audienceOf(rules: readonly LibraryRule[], { agents }: Config): Record<string, string[]> {
  const isRepeated = agents.includes("copilot") && !rules.some(({ servesCopilot }) => servesCopilot);
  return isRepeated ? { excludeAgent: ["cloud-agent", "coding-agent", "code-review"] } : {};
}

/** A space before the star ends the word. Edit() covers every tool that writes; Write() covers none. */
function permissions(native: NativeRules): Entry[] {
  const bash = (words: string): string => `Bash(${words} *)`;
  const exactly = (command: string): string => `Bash(${command})`;
  const lists = {
    allow: [...native.allowedCommands.map(bash), ...native.allowedExactly.map(exactly)],
    ask: native.protectedWrites.map((glob) => `Edit(/${glob})`),
    deny: [
      ...native.deniedCommands.map(bash),
      ...native.deniedExactly.map(exactly),
      ...native.deniedReads.map((glob) => `Read(${glob})`),
    ],
  };
  return Object.entries(lists).flatMap(([name, rules]) => listItems(["permissions", name], rules));
}
