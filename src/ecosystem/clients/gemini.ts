import type { Client } from "./client.ts";

const SETTINGS = ".gemini/settings.json";
export const GEMINI_POLICIES = ".gemini/policies";

export const gemini = {
  title: "Gemini CLI",
  docs: "https://geminicli.com/docs/hooks/",
  signs: [".gemini/"],
  instructions: "GEMINI.md",
  loads: { files: ["GEMINI.md"], imports: true },

  hooks: SETTINGS,
  settings: [`${GEMINI_POLICIES}/`, ".gemini/trustedFolders.json"],
  mcp: SETTINGS,

  subagents: ".gemini/agents/*.md",
  commands: ".gemini/commands/*.toml",
  alsoReads: { skills: [".gemini/skills/*"] },
  builtInCommands: `
    about agents auth bug chat clear commands compress copy directory docs editor exit extensions help hooks
    ide init mcp memory model permissions plan policies privacy quit restore resume rewind settings shells
    skills stats theme tools upgrade vim
  `,
  hooksNeedRoot: true,

  agentVariables: ["GEMINI_CLI"],
  tools: {
    run_shell_command: "shell",
    read_file: "read",
    read_many_files: "search",
    grep_search: "search",
    replace: "write",
    write_file: "write",
  },
  mcpTools: "mcp_.*",
  toolAliases: { search_file_content: "search" },

  contextUse: ({ tokens }: { tokens?: { total?: number } }) =>
    tokens && { tokens: tokens.total ?? 0, window: 1_000_000 },
} satisfies Client;
