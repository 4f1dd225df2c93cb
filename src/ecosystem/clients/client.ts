/** What a tool does, which says how its arguments are read. */
export type ToolKind =
  | "shell"
  | "powershell"
  /** May run a command. */
  | "monitor"
  /** Types into a terminal that is already open. */
  | "terminal"
  /** Defines an editor's task, and runs it. */
  | "task"
  | "read"
  | "search"
  /** May send local files to someone. */
  | "send"
  | "write"
  /** Reads or writes. */
  | "editor"
  | "patch"
  | "delete"
  /** May remove the worktree that the session is in. */
  | "leave-worktree";

export type ItemKind = "rules" | "skills" | "subagents" | "commands";

/** How full a session's context is. */
export interface ContextUse {
  tokens: number;
  window?: number;
}

/** How a client reads files of instructions when a session starts. */
interface Loading {
  /** Their names, in each folder from the root down to the one that the session starts in. */
  files: readonly string[];
  /** It reads only the first of them that a folder has. */
  firstOnly?: true;
  /** It follows `@path`. */
  imports?: true;
  /** It drops the text past this size, counted over all of those files. */
  mostBytes?: number;
  /** The key of a TOML file that changes `mostBytes`. */
  limitSetting?: { file: string; key: string };
}

/** What is known of one agent client. Paths are relative to the repository, and a slash at the end marks a folder. */
export interface Client {
  title: string;
  docs: string;
  /** A repository that has one of these, or its instructions file, uses the client. `audit` reads all that is in them. */
  signs: readonly string[];
  /** The file of instructions that only this client reads. */
  instructions?: string;
  loads: Loading;

  /** The file that our hooks go in. */
  hooks: string;
  /** The other files that hold its hooks and permissions, or can switch them off, here or in the home folder. */
  settings: readonly string[];
  /** The settings that belong to one developer, which a teammate does not get. */
  personalSettings?: string;
  /** The file that lists its MCP servers. */
  mcp: string;

  /** Where it keeps each kind of file that it does not read from .agents/. The star stands for the name. */
  rules?: string;
  skills?: string;
  subagents?: string;
  commands?: string;
  /** The further places that it reads each kind from, most of them another client's. A file of instructions is a rule. */
  alsoReads?: Partial<Record<ItemKind, readonly string[]>>;
  /** Its own slash commands and bundled skills, which a project's command of the same name would hide. */
  builtInCommands?: string;
  /** Its settings can name a further file of instructions without replacing a list of the user's. */
  listsInstructions?: true;
  /** Started below the root, it loads none of the project's hooks. */
  hooksNeedRoot?: true;

  /** The tools that run a command or touch a file, under the names that its hooks are sent. */
  tools: Readonly<Record<string, ToolKind>>;
  /** A pattern for the names of MCP tools, where hooks are registered by tool. */
  mcpTools?: string;
  /** Names from older versions and other front ends. They are judged, but no hook is registered for them. */
  toolAliases?: Readonly<Record<string, ToolKind>>;

  /** Variables that it sets for the commands that its agent runs, and that a person's terminal lacks. */
  agentVariables: readonly string[];

  /** Reads one parsed line of its transcript. */
  contextUse?(line: object): ContextUse | undefined;
  /** The folder of its transcripts, in its home folder, which a variable can move. */
  transcripts?: { variable: string; home: string; folder: string };
}

/** The path of one rule, skill, subagent or command. */
export function pathOfItem(pattern: string, name: string): string {
  return pattern.replace("*", () => name);
}

export function hasBuiltInCommand({ builtInCommands = "" }: Client, name: string): boolean {
  return builtInCommands.trim().split(/\s+/).includes(name);
}
