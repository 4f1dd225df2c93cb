import type { Client } from "./client.ts";

export const DSH_HOOKS_PATCH = ".dsh/harness.patch.yml";

/** It finds neither hooks nor MCP servers in a repository, so each comes as a patch for the user to pass to it. */
export const dsh = {
  title: "DeepSeek Harness",
  docs: "https://www.npmjs.com/package/@deepseek-ai/dsh",
  signs: [".dsh/"],
  loads: { files: ["AGENTS.md", "CLAUDE.md"], mostBytes: 64 * 1024 },

  hooks: ".dsh/hooks.json",
  settings: [DSH_HOOKS_PATCH, ".dsh/cordis.patch.yml"],
  mcp: ".dsh/harness-mcp.patch.yml",

  alsoReads: { rules: ["CLAUDE.md"], skills: [".dsh/skills/*"] },

  // https://github.com/deepseek-ai/deepseek-harness/blob/HEAD/docs/tool-catalog.md. Plugins add more, so our hooks
  // have no matcher.
  tools: {
    bash: "shell",
    pwsh: "powershell",
    terminal_send: "terminal",
    read: "read",
    read_image: "read",
    grep: "search",
    write: "write",
    edit: "write",
    str_replace_editor: "editor",
  },
  // https://github.com/deepseek-ai/deepseek-harness/blob/HEAD/packages/shell/shell-env/README.md
  agentVariables: ["DSH_SHELL"],
} satisfies Client;
