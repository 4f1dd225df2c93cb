import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { CLIENTS } from "../../../ecosystem/clients/index.ts";
import { recordOf, strictJson, stringsIn } from "../../../project/json/parse.ts";
import { isInside } from "../../../project/paths.ts";
import { shorten } from "../../../project/text.ts";
import { readLines } from "../../records/lines.ts";
import { DAY_MS } from "../../records/log.ts";
import { blocksOf, type ContentBlock, resultText } from "./clients/claude.ts";
import { redact } from "./redact.ts";
import type { Settings } from "./settings.ts";

/** In characters: of one message, of one session, and of all that the model is sent. */
export const LENGTHS = { entry: 800, session: 30_000, all: 200_000 } as const;

const FAILED_CALL = /(exit code:?|exited with code) [1-9]|blocked by/i;
/** Codex sends its own context as if the user had typed it. */
const INJECTED = /^(<\w+>|# AGENTS\.md)/;

/** The parts that matter of a line from Claude Code (`message`) or Codex (`payload`). */
interface Line {
  type?: string;
  cwd?: string;
  isMeta?: boolean;
  message?: { content?: ContentBlock["content"] };
  payload?: ContentBlock & { cwd?: string; role?: string; arguments?: string; output?: unknown };
}

type Entry = [speaker: string, text: string];

export interface Sessions {
  /** Redacted. */
  text: string;
  read: number;
  /** How many were left out for each reason. */
  leftOut: Record<string, number>;
}

/** The recent sessions of both clients, newest first: what was said, the tool calls, and those results that failed. */
export function exportSessions(settings: Settings): Sessions {
  const sessions: Sessions = { text: "", read: 0, leftOut: {} };

  for (const file of recentTranscripts(settings.days)) {
    const found = excerptOf(file, settings, LENGTHS.all - sessions.text.length);

    if ("leftOut" in found) sessions.leftOut[found.leftOut] = (sessions.leftOut[found.leftOut] ?? 0) + 1;
    else sessions.text += `## Session ${++sessions.read}\n\n${found.text}\n\n`;
  }
  return sessions;
}

function recentTranscripts(days: number): string[] {
  const folders = [CLIENTS.claude.transcripts, CLIENTS.codex.transcripts].map(({ variable, home, folder }) =>
    path.join(process.env[variable] || path.join(homedir(), home), folder),
  );

  return folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((at) => path.join(folder, at)))
    .filter((file) => file.endsWith(".jsonl") && !file.split(path.sep).includes("subagents"))
    .map((file) => ({ file, time: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .filter(({ time }) => time > Date.now() - days * DAY_MS)
    .sort((one, other) => other.time - one.time)
    .map(({ file }) => file);
}

function excerptOf(file: string, { project, filter }: Settings, room: number): { text: string } | { leftOut: string } {
  const cwd = startFolderOf(file);
  if (cwd === undefined) return { leftOut: "not a session" };
  if (project !== undefined && !isInside(project, cwd)) return { leftOut: "another project" };
  if (room < LENGTHS.session) return { leftOut: "no room" };

  const unseen = new Set(filter?.toLowerCase().match(/\S+/g));
  const entries: string[] = [];

  for (const line of readLines(file)) {
    for (const [speaker, text] of entriesOf(recordOf(strictJson(line)))) {
      for (const word of unseen) if (text.toLowerCase().includes(word)) unseen.delete(word);
      if (text.trim() !== "") entries.push(`${speaker}: ${shorten(redact(text).trim(), LENGTHS.entry)}`);
    }
  }

  if (entries.length === 0) return { leftOut: "empty" };
  return unseen.size > 0 ? { leftOut: "no match for the filter" } : { text: withoutMiddle(entries.join("\n")) };
}

function startFolderOf(file: string): string | undefined {
  for (const text of readLines(file)) {
    const line: Line = recordOf(strictJson(text));
    const cwd = line.cwd ?? line.payload?.cwd;
    if (typeof cwd === "string") return cwd;
  }
  return undefined;
}

function withoutMiddle(text: string): string {
  const half = LENGTHS.session / 2;
  return text.length > LENGTHS.session ? `${text.slice(0, half)}\n[…]\n${text.slice(-half)}` : text;
}

function entriesOf({ type = "", isMeta, message, payload }: Line): Entry[] {
  if (type === "response_item" && payload) return codexEntries(payload);
  if (isMeta) return [];

  return blocksOf(message?.content).flatMap((block): Entry[] => {
    if (block.type === "tool_use") return [[`tool ${block.name}`, stringsIn(block.input).join("\n")]];
    if (block.is_error) return [["failed", resultText(block)]];
    return block.type === "text" ? [[type, block.text ?? ""]] : [];
  });
}

function codexEntries(payload: NonNullable<Line["payload"]>): Entry[] {
  const { type = "", role, name, content, input, output } = payload;
  if (role === "user" || role === "assistant") {
    return blocksOf(content).flatMap(({ text = "" }): Entry[] => (INJECTED.test(text) ? [] : [[role, text]]));
  }
  // Inside JSON, escapes would hide a secret from the scanner.
  if (type.endsWith("_call"))
    return [[`tool ${name}`, stringsIn(input ?? strictJson(payload.arguments ?? "")).join("\n")]];

  const result = stringsIn(output).join("\n");
  return FAILED_CALL.test(result) ? [["failed", result]] : [];
}
