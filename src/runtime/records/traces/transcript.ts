import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { recordOf, strictJson } from "../../../project/json/parse.ts";
import { readLines } from "../lines.ts";
import { sum } from "../measures.ts";
import { type Tokens, tokensFrom, totalTokens, type Usage, usageSince } from "./usage.ts";

/** What a session has used so far. */
export interface TranscriptReading {
  usage: Usage;
  seconds?: number;
  /** The ids of the traces whose summary it typed into a tool call. Absent if the transcript shows no tool call. */
  wrote?: string[];
}

type Counts = Record<string, unknown>;
type CodexTotals = { total_token_usage?: Counts };

/** The parts that matter of a line from Claude Code (`message`) or Codex (`payload`). */
interface Line {
  type?: string;
  timestamp?: string;
  requestId?: string;
  message?: { id?: string; model?: string; usage?: Counts; content?: unknown };
  payload?: { type?: string; model?: string; info?: CodexTotals | null; arguments?: unknown; input?: unknown };
}

/** A longer silence is someone away from the session, not work. */
const IDLE_MS = 30 * 60_000;
const UNNAMED_MODEL = "unknown";

function count(value: unknown): number {
  return typeof value === "number" && value > 0 ? value : 0;
}

function add(usage: Usage, model: string, tokens: Tokens): void {
  usage[model] = tokensFrom((kind) => (usage[model]?.[kind] ?? 0) + tokens[kind]);
}

/** Claude Code repeats a message's usage on a line per content block, and early lines undercount the output. */
function claudeUsage(lines: readonly Line[]): Usage {
  const messages = new Map<unknown, { model: string; tokens: Tokens }>();

  for (const line of lines) {
    const counts = line.type === "assistant" ? line.message?.usage : undefined;
    if (!counts) continue;

    const id = line.message?.id ?? line.requestId ?? line;
    const tokens = {
      input: count(counts.input_tokens),
      output: Math.max(count(counts.output_tokens), messages.get(id)?.tokens.output ?? 0),
      cacheRead: count(counts.cache_read_input_tokens),
      cacheWrite: count(counts.cache_creation_input_tokens),
    };
    messages.set(id, { model: line.message?.model ?? UNNAMED_MODEL, tokens });
  }

  const usage: Usage = {};
  for (const { model, tokens } of messages.values()) add(usage, model, tokens);
  return usage;
}

/** Codex writes running totals, some of them twice. Its input includes the cached part, its output the reasoning. */
function codexUsage(lines: readonly Line[]): Usage {
  const usage: Usage = {};
  let model = UNNAMED_MODEL;
  let before = tokensFrom(() => 0);

  for (const { type, payload } of lines) {
    if (type === "turn_context") model = payload?.model ?? model;

    const counts = payload?.type === "token_count" ? payload.info?.total_token_usage : undefined;
    if (!counts) continue;

    const cacheRead = count(counts.cached_input_tokens);
    const cacheWrite = count(counts.cache_write_input_tokens);
    const input = count(count(counts.input_tokens) - cacheRead - cacheWrite);
    const total = { input, output: count(counts.output_tokens), cacheRead, cacheWrite };

    const step = tokensFrom((kind) => count(total[kind] - before[kind]));
    add(usage, model, step);
    before = total;
  }
  return usage;
}

function activeSeconds(lines: readonly Line[]): number | undefined {
  const times = lines.map((line) => Date.parse(line.timestamp ?? "")).filter((time) => !Number.isNaN(time));
  times.sort((one, other) => one - other);

  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? time));
  if (gaps.length === 0) return undefined;
  return Math.round(sum(gaps.filter((gap) => gap <= IDLE_MS)) / 1000);
}

/** Claude Code keeps each subagent's transcript in a folder named after the session's. */
function withSubagents(file: string): string[] {
  const folder = path.join(file.replace(/\.jsonl$/, ""), "subagents");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return [file, ...names.filter((name) => name.endsWith(".jsonl")).map((name) => path.join(folder, name))];
}

/** A transcript can be far larger than memory should get, so what was said is dropped line by line. */
function outline({ type, timestamp, requestId, message, payload }: Line): Line {
  return {
    type,
    timestamp,
    requestId,
    message: { id: message?.id, model: message?.model, usage: message?.usage },
    payload: { type: payload?.type, model: payload?.model, info: payload?.info },
  };
}

function toolInputs({ message, payload }: Line): unknown[] {
  if (payload?.type?.endsWith("_call")) return [payload.arguments ?? payload.input ?? ""];

  const blocks = [message?.content].flat().map(recordOf);
  return blocks.filter(({ type }) => type === "tool_use").map(({ input }) => input ?? "");
}

/** Text less all that JSON, a shell or Markdown may have added to it or changed. */
function lettersOf(value: unknown): string {
  return JSON.stringify(value).replace(/\\+[nrt]|[^\p{L}\p{N}]/gu, "");
}

/** Undefined for a transcript that is missing or counts no tokens. */
export function readTranscript(
  file: string,
  traces: readonly { id: string; summary: string }[] = [],
): TranscriptReading | undefined {
  const summaries = traces.map(({ id, summary }) => ({ id, letters: lettersOf(summary) }));
  const lines: Line[] = [];
  let wrote: Set<string> | undefined;

  for (const transcript of withSubagents(file)) {
    for (const text of readLines(transcript)) {
      const line: Line = recordOf(strictJson(text));
      lines.push(outline(line));

      for (const typed of toolInputs(line).map(lettersOf)) {
        wrote ??= new Set();
        for (const { id, letters } of summaries) if (typed.includes(letters)) wrote.add(id);
      }
    }
  }

  const usage = usageSince({ ...claudeUsage(lines), ...codexUsage(lines) }, {});
  return totalTokens(usage) === 0 ? undefined : { usage, seconds: activeSeconds(lines), wrote: wrote && [...wrote] };
}
