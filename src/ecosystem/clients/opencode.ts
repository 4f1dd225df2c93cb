import type { Client } from "./client.ts";

export const OPENCODE_CONFIG = "opencode.json";
const CONFIGS = [OPENCODE_CONFIG, "opencode.jsonc"];

export const opencode = {
  title: "OpenCode",
  docs: "https://opencode.ai/docs/plugins/",
  signs: [...CONFIGS, ".opencode/"],
  loads: { files: ["AGENTS.md", "CLAUDE.md"], firstOnly: true },

  hooks: ".opencode/plugins/harness.js",
  settings: [
    ".opencode/plugins/",
    ".opencode/plugin/",
    ...["", ".opencode/", ".config/opencode/"].flatMap((folder) => CONFIGS.map((name) => folder + name)),
  ],
  mcp: OPENCODE_CONFIG,

  subagents: ".opencode/agents/*.md",
  commands: ".opencode/commands/*.md",
  alsoReads: { skills: [".opencode/skills/*", ".claude/skills/*"] },
  builtInCommands: `
    agents compact connect editor exit export help init models new quit redo review sessions share summarize
    themes undo
  `,
  listsInstructions: true,

  agentVariables: ["OPENCODE"],
  tools: { bash: "shell", read: "read", grep: "search", write: "write", edit: "write", apply_patch: "patch" },
  toolAliases: { patch: "patch" },
} satisfies Client;
