import { appendFileSync, existsSync, mkdirSync, rmSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { vaultOf } from "../../project/checkouts.ts";
import { HarnessError } from "../../project/errors.ts";
import { sha256 } from "../../project/hash.ts";
import { isRecord, strictJson } from "../../project/json/parse.ts";
import { CLI, isInside, relativeTo, resolveIn } from "../../project/paths.ts";
import { redactText } from "../../project/redact.ts";
import { renameOver } from "../../project/rename.ts";
import { readText } from "../../project/text.ts";
import type { Action } from "../guard/index.ts";

/** A call that the guard refused or asked about. */
export interface RefusedCall {
  version: number;
  time: string;
  /** For `allow`. Null for a call that nobody may let through. */
  code: string | null;
  decision: "ask" | "deny";
  rule: string;
  /** The command line, or what a file tool does and the file. It is redacted. */
  command: string;
  cwd: string;
  client: string;
  session: string;
  /** Stands for the whole call, so that a pass fits no other. */
  fingerprint: string;
}

export const PASS_MINUTES = 60;

const LOG_VERSION = 1;
const KEPT_LENGTH = 2000;
/** Far more than is kept, so that a secret which starts in the kept part is still whole. */
const SEARCHED_LENGTH = 50_000;
/** A log of this size is set aside, in place of the one that was set aside before. */
const MAX_LOG_BYTES = 2 ** 20;

function logOf(root: string): string {
  return path.join(vaultOf(root), "refusals.jsonl");
}

function passFor(root: string, fingerprint: string): string {
  return path.join(vaultOf(root), "passes", fingerprint);
}

export function fingerprintOf(actions: readonly Action[]): string {
  return sha256().update(JSON.stringify(actions)).digest("hex");
}

/** Short enough to type. It comes from the call, so an agent that tries again is given the same one. */
export function codeOf(fingerprint: string): string {
  return fingerprint.slice(0, 8);
}

/** A call as people read it, redacted. */
export function describeAction(action: Action, root: string): string {
  if (action.kind === "shell") return redactText(action.command.slice(0, SEARCHED_LENGTH)).slice(0, KEPT_LENGTH);

  const file = resolveIn(root, path.resolve(action.cwd, action.path));
  return redactText(`${action.kind} ${isInside(root, file) ? relativeTo(root, file) : file}`);
}

/** Returns whether it was recorded. The verdict must not depend on that. */
export function recordRefusal(root: string, call: Omit<RefusedCall, "version" | "time">): boolean {
  const log = logOf(root);
  const line = JSON.stringify({ version: LOG_VERSION, time: new Date().toISOString(), ...call });

  try {
    mkdirSync(path.dirname(log), { recursive: true, mode: 0o700 });
    if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameOver(log, `${log}.old`);
    // The line end in front separates the entry from whatever a killed writer left unfinished.
    appendFileSync(log, `\n${line}`, { mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

/** Of every checkout of the clone, newest first. */
export function readRefusals(root: string): RefusedCall[] {
  const lines = [`${logOf(root)}.old`, logOf(root)].flatMap((log) => (readText(log) ?? "").split("\n"));
  const entries: unknown[] = lines.map(strictJson).filter((entry) => isRecord(entry) && entry.version === LOG_VERSION);
  return (entries as RefusedCall[]).reverse();
}

/** Lets the call that was refused under `code` through once. */
export function grantPass(root: string, code: string): RefusedCall {
  const call = readRefusals(root).find((each) => each.code === code.trim().toLowerCase());
  if (!call) {
    throw new HarnessError(`no refused call has the code "${code}"`, { remedy: `\`${CLI} log\` shows the codes.` });
  }

  const pass = passFor(root, call.fingerprint);
  mkdirSync(path.dirname(pass), { recursive: true, mode: 0o700 });
  rmSync(pass, { force: true });
  writeFileSync(pass, "", { mode: 0o600 });
  return call;
}

/** Whether a person has allowed this very call. Of two hooks that race for one pass, one gets it. */
export function usePass(root: string, fingerprint: string): boolean {
  const pass = passFor(root, fingerprint);
  if (!existsSync(pass)) return false;

  try {
    const { mtimeMs } = statSync(pass);
    unlinkSync(pass);
    return Date.now() - mtimeMs < PASS_MINUTES * 60_000;
  } catch {
    return false;
  }
}
