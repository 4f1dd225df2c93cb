import { type ChildProcess, type SpawnOptions, type StdioOptions, spawn, spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";
import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import crossSpawn from "cross-spawn";
import { errorCode } from "../../project/errors.ts";
import { once } from "../../project/memo.ts";
import { redactText } from "../../project/redact.ts";
import { drainStreamFile, openStreamFile, pipesAreBroken } from "../../project/streams.ts";
import { toLf } from "../../project/text.ts";
import { commandToBeSilent, findGitBash, isUnknownToCmd, needsPosixShell } from "./cmd.ts";
import { scriptForCmd, scriptForSh } from "./lines.ts";

export interface RunOptions {
  cwd: string;
  timeoutMs: number;
  /** Added to our own environment. A name set to undefined is taken out. */
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** Called for each of the two streams. By default their last 64 MB are kept. */
  keep?(): OutputKeeper;
}

/** Takes a stream's text as it arrives, and holds what the result is to have of it. */
export interface OutputKeeper {
  add(text: string): void;
  text(): string;
}

export interface RunResult {
  /** Null when it was killed or never started. */
  status: number | null;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  /** The program is not installed. */
  missing: boolean;
}

export const WINDOWS = process.platform === "win32";
const SHELL_NOT_FOUND = 127;
const LOCAL_PROGRAM_FOLDERS = ["node_modules/.bin", ".venv/bin", ".venv/Scripts", "venv/bin", "venv/Scripts"];
export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Per stream. Past it, the start is dropped. */
const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
/** A daemon that the command started, such as Gradle's, may hold the pipes open long after the command ends. */
const PIPE_GRACE_MS = 500;
const TASKKILL_MS = 10_000;
/** Splitting all of a long output into lines would take many times its size in memory. */
const TAIL_CHARACTERS = 2 ** 21;
/** A private key is known by its first line, which may lie this far before the lines that are shown. */
export const LONGEST_SECRET_LINES = 150;

/** Runs a command line in the system's shell. At the time limit it is killed, with all that it started. */
export async function runCommand(commandLine: string, options: RunOptions): Promise<RunResult> {
  // Run by itself, such a command needs no bash, and neither its output nor its own failure is lost.
  const silent = commandToBeSilent(commandLine);
  if (silent !== undefined) {
    const result = await runCommand(silent, options);
    return result.status === 0 && result.stdout.trim() !== "" ? { ...result, status: 1 } : result;
  }

  if (!WINDOWS) return runInShell(scriptForSh(commandLine), options);

  const bash = needsPosixShell(commandLine) ? findGitBash(options.cwd) : undefined;
  if (bash === undefined) return runInShell(scriptForCmd(commandLine), options);

  const result = await runProgram(bash, ["-c", scriptForSh(commandLine)], options);
  return { ...result, missing: result.status === SHELL_NOT_FOUND };
}

async function runInShell(line: string, options: RunOptions): Promise<RunResult> {
  // Not cross-spawn: on Windows it reports every shell command that ends with 1 as a missing program.
  const result = await runToEnd((how) => spawn(line, { ...how, shell: true }), options);
  const notFound = WINDOWS ? isUnknownToCmd(result) : result.status === SHELL_NOT_FOUND;
  return { ...result, missing: result.missing || notFound };
}

/** Runs a program with no shell between, so that each argument stays text. */
export function runProgram(file: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  return runToEnd((how) => startProgram(file, args, how), options);
}

/**
 * Windows cannot start a batch file, such as npm.cmd, by itself, so cross-spawn hands it to cmd.exe with its arguments
 * escaped. PATH is searched here, because cross-spawn would prefer a file of that name in the working folder.
 */
export function startProgram(file: string, args: readonly string[], how: SpawnOptions): ChildProcess {
  const found = WINDOWS && !path.isAbsolute(file) ? findProgram(file, []) : undefined;
  return crossSpawn(found ?? file, args, how);
}

/** The path of a program: the copy in one of these project folders if there is one, else the one on PATH. */
export function findProgram(name: string, folders: readonly string[]): string | undefined {
  const local = folders.flatMap((folder) => LOCAL_PROGRAM_FOLDERS.map((below) => path.resolve(folder, below)));
  const global = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const endings = WINDOWS && path.extname(name) === "" ? [".exe", ".com", ".cmd", ".bat"] : [""];

  return [...local, ...global]
    .flatMap((folder) => endings.map((ending) => path.join(folder, name + ending)))
    .find(isExecutable);
}

/** The last lines of a program's output, without colour codes or secrets. */
export function tail(text: string, lines: number): string {
  const lastLines = (whole: string, count: number): string[] => whole.split("\n").slice(-count);
  const end = lastLines(toLf(text.trimEnd().slice(-TAIL_CHARACTERS)), lines + LONGEST_SECRET_LINES);
  const last = lastLines(redactText(stripVTControlCharacters(end.join("\n"))), lines);
  return last.map((line) => (line.length > 500 ? `${line.slice(0, 500)}…` : line)).join("\n");
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function runToEnd(start: (how: SpawnOptions) => ChildProcess, options: RunOptions): Promise<RunResult> {
  const env = { ...process.env, ...options.env };
  const files = pipesAreBroken() ? [openStreamFile(), openStreamFile()] : [];
  const stdio: StdioOptions = ["pipe", ...files];
  // A process group of its own is what lets us kill the whole tree.
  const child = start({ cwd: options.cwd, env, stdio, detached: !WINDOWS, windowsHide: true });
  const stdout = collect(files[0] ?? child.stdout, options.keep?.());
  const stderr = collect(files[1] ?? child.stderr, options.keep?.());

  // A program may end without reading its input.
  child.stdin?.on("error", () => {}).end(options.input);

  let timedOut = false;
  const limit = setTimeout(() => {
    timedOut = true;
    killTree(child);
  }, options.timeoutMs);

  const stopRelaying = killWithUs(child);

  return new Promise((resolve) => {
    function settle(status: number | null, error?: Error): void {
      clearTimeout(limit);
      stopRelaying();
      child.stdout?.destroy();
      child.stderr?.destroy();

      const missing = errorCode(error) === "ENOENT";
      resolve({ status, stdout: stdout(), stderr: error?.message ?? stderr(), timedOut, missing });
    }

    child.once("error", (error) => settle(null, error));
    child.once("exit", (status) => {
      clearTimeout(limit);
      const grace = setTimeout(() => settle(status), PIPE_GRACE_MS);
      child.once("close", () => {
        clearTimeout(grace);
        settle(status);
      });
    });
  });
}

function collect(stream: Readable | number | null, keeper?: OutputKeeper): () => string {
  if (typeof stream === "number") {
    return once(() => {
      const text = drainStreamFile(stream, MAX_OUTPUT_BYTES);
      keeper?.add(text);
      return keeper?.text() ?? text;
    });
  }

  if (keeper) {
    stream?.setEncoding("utf8").on("data", keeper.add);
    return keeper.text;
  }

  const chunks: Buffer[] = [];
  let size = 0;

  stream?.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    while (size > MAX_OUTPUT_BYTES) size -= chunks.shift()?.length ?? size;
  });
  return () => Buffer.concat(chunks).toString();
}

/** Ctrl-C does not reach another process group, so it is passed on. Returns the way to stop doing that. */
function killWithUs(child: ChildProcess): () => void {
  function stop(): void {
    for (const signal of ENDING_SIGNALS) process.off(signal, relay);
  }

  function relay(signal: NodeJS.Signals): void {
    stop();
    killTree(child);
    process.kill(process.pid, signal);
  }

  for (const signal of ENDING_SIGNALS) process.on(signal, relay);
  return stop;
}

export function killTree(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;

  if (WINDOWS) {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true, timeout: TASKKILL_MS });
    // Where taskkill is missing or refused, this still ends the wait.
    child.kill("SIGKILL");
    return;
  }

  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    if (errorCode(error) !== "ESRCH") throw error;
  }
}
