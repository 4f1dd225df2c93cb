import type { Client } from "./client.ts";

export const CURSOR_PERMISSIONS = ".cursor/cli.json";

export const cursor = {
  title: "Cursor",
  docs: "https://cursor.com/docs/hooks",
  signs: [".cursor/", ".cursorignore"],
  instructions: ".cursorrules",
  loads: { files: ["AGENTS.md", "CLAUDE.md", ".cursorrules"] },

  hooks: ".cursor/hooks.json",
  settings: [CURSOR_PERMISSIONS, ".cursor/cli-config.json", ".cursor/permissions.json", ".cursor/sandbox.json"],
  mcp: ".cursor/mcp.json",

  rules: ".cursor/rules/*.mdc",
  subagents: ".cursor/agents/*.md",
  commands: ".cursor/commands/*.md",
  alsoReads: {
    rules: ["CLAUDE.md"],
    skills: [".cursor/skills/*", ".claude/skills/*", ".codex/skills/*"],
    subagents: [".claude/agents/*.md"],
  },
  builtInCommands: `
    ask auto-run clear debug goal help logs mcp model plan quit resume run-everything summarize
  `,

  agentVariables: ["CURSOR_AGENT"],
  tools: { Shell: "shell", Read: "read", Grep: "search", Write: "write", Delete: "delete" },
  mcpTools: "MCP:.*",
  toolAliases: { StrReplace: "write", delete_file: "delete" },
} satisfies Client;
