import path from "node:path";
import { foldersUp } from "../../ecosystem/paths.ts";
import { describeError } from "../../project/errors.ts";
import { either } from "../../project/patterns.ts";
import { findProgram, type RunResult, runProgram, tail, WINDOWS } from "../process/run.ts";
import type { Finding, Finished } from "./gate.ts";

/** One run of somebody else's program. */
export interface ProgramCall {
  tool: string;
  args: readonly string[];
  /** Relative to the root. */
  folder: string;
  minutes: number;
  /** It needs the network, so that having none is a skip and not an error. */
  networked?: boolean;
}

/** Work that a lockfile or a tool's config calls for. */
export interface Job {
  file: string;
  run(): Promise<Finding[]>;
}

/** The tool cannot run here, through no fault of the project's. */
export class Unavailable extends Error {}

const LAST_LINES = 6;

const OFFLINE = either(
  {
    errorCode: /ENOTFOUND|EAI_AGAIN|ECONN(REFUSED|RESET)|E(NET|HOST)UNREACH|ETIMEDOUT/,
    connection: /Connection ?(Refused|Error|Closed)|FailedToOpenSocket/,
    failedAction:
      /(could not|couldn't|failed to|unable to) (resolve|connect|fetch|download|update|load the service index)/,
    network: /no such host|dial tcp|name resolution|network is unreachable|socket hang up/,
    registry: /audit endpoint|audit request failed/,
    httpStatus: /Service Unavailable|Bad Gateway|Too Many Requests/,
  },
  "i",
);
const NOT_INSTALLED =
  /no such (sub)?command: .?audit|Script not found "audit"|"audit" is not defined|No \.NET SDKs|SDK was not found/;

/** cmd.exe, which starts npm's programs, takes 8,191 characters, and escaping adds to them. */
const BATCH_CHARACTERS = WINDOWS ? 4000 : 100_000;

/** The files in groups that each fit on one command line. */
export function batchesOf(files: readonly string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;

  for (const file of files) {
    if (file.length >= room) {
      batches.push([]);
      room = BATCH_CHARACTERS;
    }
    batches.at(-1)?.push(file);
    room -= file.length + 1;
  }
  return batches;
}

/** Runs a tool and reads its result. If `read` throws, the tool has failed, and its output says why. */
export async function runTool<T>(root: string, call: ProgramCall, read: (result: RunResult) => T): Promise<T> {
  const { tool, args, folder, minutes, networked } = call;
  const folders = foldersUp(folder).map((each) => path.join(root, each));
  const program = findProgram(tool, folders);
  if (program === undefined) throw new Unavailable(`${tool} is not installed`);

  // Git's variables for hooks would send a tool's own use of git to this repository.
  const unset = { GIT_DIR: undefined, GIT_INDEX_FILE: undefined, GIT_WORK_TREE: undefined };
  // Composer breaks an error at the terminal's width, even within a word.
  const env = { ...unset, NO_COLOR: "1", COLUMNS: "400" };
  const result = await runProgram(program, args, { cwd: path.join(root, folder), timeoutMs: minutes * 60_000, env });
  if (result.timedOut) throw new Error(`${tool} did not finish in ${minutes} minutes`);

  try {
    return read(result);
  } catch (error) {
    if (error instanceof Unavailable) throw error;

    const output = `${result.stdout}\n${result.stderr}`;
    if (result.missing || NOT_INSTALLED.test(output)) throw new Unavailable(`${tool} ${args[0]} is not installed`);
    if (networked && OFFLINE.test(output)) throw new Unavailable(`${tool} could not reach its service (offline?)`);

    throw new Error(
      `${tool} exited with ${result.status ?? "a signal"} and no usable report\n${causeIn(output)}`.trim(),
    );
  }
}

/** Why a tool failed: the first error that it names, which may come long before its last words, and then those. */
export function causeIn(output: string): string {
  const lastWords = tail(output.trim(), LAST_LINES);
  const firstError = tail(output.split("\n").find((line) => /\b(error|fatal)\b/i.test(line)) ?? "", 1).trim();
  return lastWords.includes(firstError) ? lastWords : `${firstError}\n${lastWords}`;
}

/** The JSON objects in a tool's output, which may hold several, with lines of chatter between. */
export function jsonDocuments(output: string): unknown[] {
  const pieces = output.split(/^(?=\{)/m).filter((piece) => piece.startsWith("{"));
  return pieces.map((piece) => JSON.parse(piece.slice(0, piece.lastIndexOf("}") + 1)));
}

/** A job that is unavailable leaves a note, one that fails leaves an error, and the rest go on. */
export async function runJobs(jobs: readonly Job[]): Promise<Required<Omit<Finished, "remark">>> {
  const finished: Required<Omit<Finished, "remark">> = { findings: [], checked: 0, notes: [], errors: [] };

  for (const { file, run } of jobs) {
    try {
      finished.findings = finished.findings.concat(await run());
      finished.checked++;
    } catch (error) {
      (error instanceof Unavailable ? finished.notes : finished.errors).push(`${file}: ${describeError(error)}`);
    }
  }
  return finished;
}
