import type { Client } from "./client.ts";

export const pi = {
  title: "Pi",
  docs: "https://www.npmjs.com/package/@earendil-works/pi-coding-agent",
  signs: [".pi/"],
  loads: { files: ["AGENTS.md", "CLAUDE.md"], firstOnly: true },

  hooks: ".pi/extensions/harness.js",
  settings: [".pi/extensions/", ".pi/settings.json", ".pi/agent/settings.json", ".pi/agent/trust.json"],
  mcp: ".pi/mcp.json",

  commands: ".pi/prompts/*.md",
  alsoReads: { skills: [".pi/skills/*"] },
  builtInCommands: `
    bug changelog clone compact copy export fork hotkeys import login logout mcp model name new quit reload
    resume session settings share thinking tree trust
  `,
  hooksNeedRoot: true,

  agentVariables: ["PI_CODING_AGENT"],
  tools: { bash: "shell", read: "read", grep: "search", write: "write", edit: "write" },
} satisfies Client;
