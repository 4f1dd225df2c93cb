import type { Client } from "./client.ts";

interface TranscriptLine {
  isSidechain?: boolean;
  message?: {
    usage?: { input_tokens?: number; cache_read_input_tokens?: number; cache_creation_input_tokens?: number };
  };
}

export const CLAUDE_FOLDER_INSTRUCTIONS = ".claude/CLAUDE.md";
export const CLAUDE_PERSONAL_INSTRUCTIONS = "CLAUDE.local.md";

export const claude = {
  title: "Claude Code",
  docs: "https://code.claude.com/docs/en/hooks",
  // Git lists a .claude that is a symlink as a file.
  signs: [".claude/", ".claude"],
  instructions: "CLAUDE.md",
  loads: { files: ["CLAUDE.md", "AGENTS.md"], firstOnly: true, imports: true },

  hooks: ".claude/settings.json",
  settings: [],
  personalSettings: ".claude/settings.local.json",
  mcp: ".mcp.json",

  rules: ".claude/rules/*.md",
  skills: ".claude/skills/*",
  subagents: ".claude/agents/*.md",
  commands: ".claude/commands/*.md",
  alsoReads: { rules: [CLAUDE_FOLDER_INSTRUCTIONS] },
  builtInCommands: `
    add-dir agents batch branch btw bug clear code-review compact config context cost debug diff doctor exit
    export feedback fork goal help hooks init login logout loop mcp memory model permissions plan plugin
    rename resume review rewind run sandbox security-review simplify skills status statusline tasks theme undo
    usage verify
  `,

  agentVariables: ["CLAUDECODE"],
  // https://code.claude.com/docs/en/tools-reference, and sdk-tools.d.ts in its package.
  tools: {
    Bash: "shell",
    PowerShell: "powershell",
    Monitor: "monitor",
    Read: "read",
    Grep: "search",
    Edit: "write",
    MultiEdit: "write",
    Write: "write",
    NotebookEdit: "write",
    SendUserFile: "send",
    Artifact: "send",
    Projects: "send",
    ExitWorktree: "leave-worktree",
  },
  mcpTools: "mcp__.*",

  contextUse({ isSidechain, message }: TranscriptLine) {
    const usage = isSidechain ? undefined : message?.usage;
    const cached = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0);
    return usage && { tokens: (usage.input_tokens ?? 0) + cached };
  },
  transcripts: { variable: "CLAUDE_CONFIG_DIR", home: ".claude", folder: "projects" },
} satisfies Client;
