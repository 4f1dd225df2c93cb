import { isRecord } from "../../project/json/parse.ts";
import type { Action } from "../guard/index.ts";
import { type Payload, textAt } from "./payload.ts";

// Each client spells an MCP tool's name its own way, and servers share no schema. So a tool is known by the words in
// its name and the names of its arguments. Any other text, such as an issue's body, only mentions what it holds.

const SQL_KEY = /^(\w*sql(_?(query|statement|text|script)s?)?|statements?|ddl)$/i;
const QUERY_KEY = /^(query|queries)$/i;
const COMMAND_KEY = /^((shell|bash|cli)_?)?(commands?|cmd|command_?line)$/i;
const INPUT_KEY = /^(script|code|input|text|keys)$/i;

const DATABASE_WORDS = /\b(\w*sql\w*|query|db|database|postgres\w*|migrations?|exec|execute|run)\b/;
const SHELL_WORDS = /\b(shell|bash|zsh|terminal|ssh|tmux|powershell|pwsh|process)\b/;
const MENTIONING_WORDS = /\b(search|find|docs?|issues?|comments?|messages?|lint|validate|format|parse|save|suggest)\b/;
const READING_WORDS = /\b(get|list|find|ls|glob|read|view|show|describe|status|\w*(fetch|search)|todo\w*|think\w*)\b/;
const DELETING_WORDS = /\b(delete|drop|destroy|purge|truncate)\b/;

const SQL_START = /^\s*(select|insert|update|with|drop|alter|create|delete\s+from|truncate\s+table)\s/i;
const MAX_DEPTH = 4;

/** One word of a command for the guard. It may be read as PowerShell, which has none of the escapes that `quoted` writes. */
export function quoteWord(word: unknown): string {
  return `'${String(word).replaceAll("'", "'\\''")}'`;
}

/** The SQL and the shell commands that a tool which no client's record names is given. */
export function mcpActions(name: string, input: Payload, cwd: string): Action[] {
  const tool = toolOf(name);
  const words = wordsOf(name);
  const onlyMentions = MENTIONING_WORDS.test(wordsOf(tool)) && !/\b(exec|execute|run)\b/.test(wordsOf(tool));

  const language = textAt(input, "language", "shell") ?? "";
  const isShell = SHELL_WORDS.test(`${words} ${language}`);
  const takesQueries = DATABASE_WORDS.test(words) && !/\bsearch\b/.test(words);

  const commands = (onlyMentions ? [] : fieldsOf(input, 0)).flatMap(([key, value, holder]) => {
    const texts = [value].flat().filter((each) => typeof each === "string");
    if (SQL_KEY.test(key) || (QUERY_KEY.test(key) && takesQueries)) return texts.map(asSql);
    if (!COMMAND_KEY.test(key) && !(INPUT_KEY.test(key) && isShell)) return [];

    // A list under "command" is one command's words. Under "commands" it is several commands.
    if (Array.isArray(value) && !key.endsWith("s")) return [texts.map(quoteWord).join(" ")];

    const args = Array.isArray(holder.args) ? holder.args.map(quoteWord) : [];
    return texts.map((text) => (SQL_START.test(text) ? asSql(text) : [text, ...args].join(" ")));
  });

  // The tool stands as a subcommand of an unknown program. So `drop_database` is judged, and `apply_fix` gets a checkpoint.
  const deletes = !onlyMentions && DELETING_WORDS.test(wordsOf(tool));
  if (deletes || !READING_WORDS.test(wordsOf(tool)))
    commands.push(deletes ? `mcp ${quoteWord(tool)}` : `mcp # ${wordsOf(tool)}`);

  const dialect = /powershell|pwsh/.test(`${words} ${language}`) ? ({ dialect: "powershell" } as const) : {};
  return commands.map((command) => ({ kind: "shell", command, cwd, ...dialect }));
}

/** The name without its server's. */
export function toolOf(name: string): string {
  return name.split(/__|:/).at(-1) ?? name;
}

export function wordsOf(name: string): string {
  return name.replace(/[\W_]+|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
}

/** `sql` is the guard's name for any client of a database. */
function asSql(statements: string): string {
  return `sql ${quoteWord(statements)}`;
}

/** Some servers wrap their arguments in an object, or take a list of steps. */
function fieldsOf(holder: Payload, depth: number): [key: string, value: unknown, holder: Payload][] {
  return Object.entries(holder).flatMap(([key, value]) => {
    const inner = depth < MAX_DEPTH ? [value].flat().filter(isRecord) : [];
    return [[key, value, holder], ...inner.flatMap((each) => fieldsOf(each, depth + 1))];
  });
}
