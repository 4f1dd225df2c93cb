import type { Project } from "../../../../project/config/index.ts";
import { HarnessError } from "../../../../project/errors.ts";
import { stringsIn } from "../../../../project/json/parse.ts";
import { CLI } from "../../../../project/paths.ts";
import type { ClientDriver, Happening } from "./client.ts";

/** A part of a message, in the output stream and in a transcript alike. */
export interface ContentBlock {
  type?: string;
  id?: string;
  name?: string;
  text?: string;
  input?: unknown;
  content?: string | ContentBlock[];
  is_error?: boolean;
}

interface Event {
  type?: string;
  subtype?: string;
  hook_event?: string;
  output?: string;
  message?: { content?: string | ContentBlock[] };
  is_error?: boolean;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
}

const ANSWER_TOOL = "StructuredOutput";
const WORKFLOW_COMMANDS = ["verify", "check", "task", "spec", "validate", "explain"].map((name) => `${CLI} ${name}`);
const GIT_COMMANDS = ["status", "diff", "log", "show"].map((name) => `git ${name}`);

export const claudeDriver: ClientDriver = {
  title: "Claude Code",

  args: ({ worktree, schema, maxTurns }) => [
    ...["--print", "--verbose", "--output-format", "stream-json", "--no-session-persistence", "--strict-mcp-config"],
    ...["--max-turns", String(maxTurns), "--json-schema", JSON.stringify(schema)],
    ...(worktree
      ? ["--permission-mode", "acceptEdits", "--settings", JSON.stringify(settingsFor(worktree))]
      : ["--permission-mode", "dontAsk", "--tools", ""]),
  ],

  read(event: Event) {
    if (event.type === "result") return [ending(event)];
    if (event.hook_event === "SessionStart" && event.output?.includes("guard is on")) return [{ kind: "guard" }];
    return blocksOf(event.message?.content).flatMap(happeningsIn);
  },

  unguarded: () =>
    new HarnessError("Claude Code did not run the harness's hooks in the worktree, so it was stopped", {
      remedy: "Look for a managed setting or an environment variable that turns a project's hooks off.",
    }),
};

export function blocksOf(content: ContentBlock["content"]): ContentBlock[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content : [];
}

export function resultText({ content }: ContentBlock): string {
  return blocksOf(content)
    .map(({ text }) => text ?? "")
    .join("\n");
}

/** Nobody is there to approve a command, so one that no rule allows is refused. */
function settingsFor({ config }: Project): object {
  const own = config.workspaces.flatMap(({ commands }) => Object.values(commands));
  const allow = [...new Set([...WORKFLOW_COMMANDS, ...GIT_COMMANDS, ...own])].map((words) => `Bash(${words} *)`);
  const deny = ["Bash(gh *)", "Bash(git push *)", "WebFetch", "WebSearch"];

  return { disableAllHooks: false, permissions: { allow, deny } };
}

function happeningsIn(block: ContentBlock): Happening[] {
  if (block.type === "text") return [{ kind: "note", text: block.text ?? "" }];
  if (block.is_error) return [{ kind: "note", text: resultText(block) }];
  if (block.type !== "tool_use" || block.name === ANSWER_TOOL) return [];

  return [{ kind: "turn", id: block.id ?? "", text: `${block.name} ${stringsIn(block.input)[0] ?? ""}` }];
}

function ending({ subtype, is_error, result, errors, structured_output }: Event): Happening {
  if (subtype === "error_max_turns") return { kind: "out-of-turns" };
  if (is_error) return { kind: "error", text: result ?? errors?.join("\n") ?? String(subtype) };
  return { kind: "answer", value: structured_output };
}
