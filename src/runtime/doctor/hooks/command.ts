import { PROBE_VARIABLE } from "../../hooks/probe-token.ts";
import { findGitBash } from "../../process/cmd.ts";
import {
  findProgram,
  type RunOptions,
  type RunResult,
  runCommand,
  runProgram,
  tail,
  WINDOWS,
} from "../../process/run.ts";
import type { Handler } from "../../settings/handlers.ts";
import { type Setting, stringsOf, textOf } from "../../settings/setting.ts";
import { effectOf } from "./answers.ts";
import { type CommandClient, DIALECTS } from "./dialects.ts";
import type { Bench } from "./hook.ts";
import { type Moment, payloadFor } from "./payloads.ts";
import type { HookReading, Trial } from "./trial.ts";

const LONGEST_WAIT_MS = 60_000;
const CRASH = { NODE_OPTIONS: "--require=./harness-probe-missing" };
const CURSOR_EVENT_TOOLS: Record<string, string> = { beforeShellExecution: "Shell", beforeReadFile: "Read" };

export interface Registration {
  client: CommandClient;
  handler: Handler;
  /** What the client's settings add to a hook's environment. */
  env: Record<string, string>;
}

export function commandKey(client: CommandClient, handler: Setting): string {
  const own = WINDOWS ? "powershell" : "bash";
  return client === "copilot" && handler.get(own).value !== undefined ? own : "command";
}

/** The variables by which a hook tells its client. `doctor` may itself be running inside one. */
export function probeEnv(token: string): NodeJS.ProcessEnv {
  const names = Object.values(DIALECTS).flatMap((dialect) => Object.keys(dialect.env("")));
  return { ...Object.fromEntries(names.map((name) => [name, undefined])), [PROBE_VARIABLE]: token };
}

export async function runHandler(
  registration: Registration,
  trial: Trial,
  bench: Bench,
): Promise<HookReading | undefined> {
  const { client, handler } = registration;
  const { event, setting } = handler;
  const dialect = DIALECTS[client];
  const use: Moment["use"] = (trial.call && dialect.tools[trial.call.tool]?.(trial.call.target)) ?? [];
  if (!fires(handler, trial, use[0])) return undefined;

  const { root, token, transcript } = bench;
  const cwd = (dialect.followsAgent && trial.cwd) || root;
  // Claude Code takes a subfolder that it starts in for the project, and then loads only the root's local settings.
  const project = setting.file.endsWith(".local.json") ? cwd : root;
  const result = await start(client, setting, {
    cwd,
    timeoutMs: Math.min(dialect.timeoutMs(setting), LONGEST_WAIT_MS),
    env: { ...probeEnv(token), ...dialect.env(project), ...registration.env, ...(trial.crashes && CRASH) },
    input: JSON.stringify(payloadFor(client, { event, stage: trial.stage, use, root, cwd, transcript })),
  });

  const failClosed = setting.get("failClosed").value === true || setting.get("onFailure").value === "block";
  const inBackground = setting.get("async").value === true;
  const effect = inBackground ? undefined : effectOf(client, { ...result, event, stage: trial.stage, failClosed });
  return { stopped: effect !== undefined, message: effect ?? "", fault: faultOf(result) };
}

function fires({ event, matcher, setting }: Handler, { stage, call }: Trial, tool: string | undefined): boolean {
  if (stage === "stop") return setting.get("loop_limit").value !== 0;
  if (call === undefined) return matches(matcher, ["startup", "new"]);
  if (tool === undefined || (CURSOR_EVENT_TOOLS[event] ?? tool) !== tool) return false;
  if (event === "beforeShellExecution") return !matcher || search(matcher, call.target);

  // Claude Code's "if" is a permission rule, such as Bash(git *).
  const [, onlyTool = tool, glob = "*"] = /^(\w+)(?:\((.*)\))?$/.exec(textOf(setting.get("if")) ?? "") ?? [];
  const narrowed =
    onlyTool === tool && search(`^${glob.replace(/[^\w *]/g, ".?").replace(/\*+/g, ".*")}$`, call.target);
  return narrowed && matches(matcher, tool === "apply_patch" ? [tool, "Edit", "Write"] : [tool]);
}

/** A plain list of names must match exactly. Anything else is a regular expression. */
function matches(matcher: string | undefined, names: readonly string[]): boolean {
  if (!matcher || matcher === "*") return true;
  return names.some((name) => search(/^[\w|]+$/.test(matcher) ? `^(${matcher})$` : matcher, name));
}

function search(pattern: string, text: string): boolean {
  try {
    return new RegExp(pattern).test(text);
  } catch {
    return false;
  }
}

function start(client: CommandClient, handler: Setting, options: RunOptions): Promise<RunResult> {
  const command = textOf(handler.get(commandKey(client, handler))) ?? "";

  if (handler.get("args").value !== undefined) {
    const filled = (word: string): string => word.replace(/\$\{(\w+)\}/g, (all, name) => options.env?.[name] ?? all);
    return runProgram(filled(command), stringsOf(handler.get("args")).map(filled), options);
  }

  const shell = WINDOWS ? DIALECTS[client].windowsShell : "bash";
  const bash = shell === "bash" ? findBash(options.cwd) : undefined;
  if (bash) return runProgram(bash, ["-c", command], options);

  // Claude Code turns to PowerShell where there is no Git Bash.
  if (WINDOWS) return runProgram("powershell", ["-NoProfile", "-Command", command], options);
  return runCommand(command, options);
}

function findBash(cwd: string): string | undefined {
  return WINDOWS ? findGitBash(cwd) : findProgram("bash", []);
}

function faultOf({ status, stderr, timedOut, missing }: RunResult): HookReading["fault"] {
  if (timedOut) return { kind: "failed", detail: "it ran out of time" };

  const cause = /^.*\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr;
  const detail = `it ended with status ${status}${cause.trim() && `: ${tail(cause, 1).trim()}`}`;
  const isBroken = /SyntaxError|syntax error|Cannot find module|ModuleNotFoundError|can't open file/.test(stderr);

  if (status === 0) return undefined;
  if (missing || status === 126 || status === 127 || isBroken) return { kind: "cannot-start", detail };
  return status === 2 ? undefined : { kind: "failed", detail };
}
