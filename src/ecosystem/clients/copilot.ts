import type { Client } from "./client.ts";

/** Copilot CLI reads this one only where there is no .mcp.json, and the next one never. */
export const COPILOT_OTHER_MCP = ".github/mcp.json";
export const VSCODE_MCP = ".vscode/mcp.json";

export const copilot = {
  title: "GitHub Copilot",
  docs: "https://docs.github.com/en/copilot/reference/hooks-configuration",
  signs: [".github/instructions/", ".github/prompts/", ".github/agents/", ".github/hooks/", ".github/skills/"],
  instructions: ".github/copilot-instructions.md",
  loads: { files: [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"], imports: true },

  hooks: ".github/hooks/harness.json",
  settings: [".github/hooks/", ".github/copilot/", ".copilot/config.json", ".copilot/settings.json"],
  personalSettings: ".github/copilot/settings.local.json",
  mcp: ".mcp.json",

  rules: ".github/instructions/*.instructions.md",
  subagents: ".github/agents/*.agent.md",
  commands: ".github/prompts/*.prompt.md",
  alsoReads: {
    rules: ["CLAUDE.md", "GEMINI.md", ".claude/rules/*.md"],
    skills: [".github/skills/*", ".claude/skills/*"],
    subagents: [".claude/agents/*.md"],
    commands: [".claude/commands/*.md"],
  },
  builtInCommands: `
    agent clear compact context delegate diff explain fix help init mcp model new plan rename resume review
    session share skills tests usage
  `,

  agentVariables: ["COPILOT_CLI"],
  tools: {
    bash: "shell",
    powershell: "powershell",
    write_bash: "terminal",
    write_powershell: "terminal",
    view: "read",
    grep: "search",
    rg: "search",
    create: "write",
    edit: "write",
    str_replace_editor: "editor",
    apply_patch: "patch",

    // In VS Code: https://github.com/microsoft/vscode/tree/main/src/vs/workbench/contrib/terminalContrib/chatAgentTools
    run_in_terminal: "shell",
    send_to_terminal: "terminal",
    create_and_run_task: "task",
    read_file: "read",
    grep_search: "search",
    create_file: "write",
    replace_string_in_file: "write",
    multi_replace_string_in_file: "write",
    insert_edit_into_file: "write",
    edit_notebook_file: "write",
  },
} satisfies Client;
