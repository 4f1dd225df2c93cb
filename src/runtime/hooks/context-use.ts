import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { ContextUse } from "../../ecosystem/clients/client.ts";
import { ALL_CLIENTS } from "../../ecosystem/clients/index.ts";
import { recordOf, strictJson } from "../../project/json/parse.ts";
import type { HookSession } from "./extension.ts";
import { type Payload, textAt } from "./payload.ts";
import { countToolCall, readSessionState, updateState } from "./session-state.ts";

const NUDGES = [
  { percent: 92, advice: "Start nothing new. Write down what is done and what is next, then tell the user." },
  { percent: 80, advice: "Finish the current step and write down what the next session needs to know." },
];
/** Where a client reports no token counts, this many edits and commands stand for the first mark. */
const LONG_SESSION_CALLS = 200;

const USUAL_WINDOW = 200_000;
const LARGE_WINDOW = 1_000_000;
/** The last count is nearly always in the shorter tail, which is much quicker to read. */
const TRANSCRIPT_TAILS = [2 ** 14, 2 ** 18];

/** Advice, the first time that the context passes each mark. */
export function contextNudge(session: HookSession, payload: Payload): string[] {
  // A subagent has a context of its own, and the transcript is the main agent's.
  if ("agent_id" in payload) return [];

  const state = readSessionState(session);
  const percent = percentUsed(session, payload, state.contextWindow);
  if (percent === undefined) return nudgeByCalls(session);

  const nudge = NUDGES.find((mark) => percent >= mark.percent);
  const nudgedAt = nudge?.percent ?? 0;
  if (nudgedAt !== state.nudgedAt) updateState(session, { nudgedAt });

  const isNews = nudge !== undefined && nudgedAt > state.nudgedAt;
  return isNews ? [`Context is running low: about ${Math.round(percent)}% is used. ${nudge.advice}`] : [];
}

function nudgeByCalls(session: HookSession): string[] {
  const toolCalls = countToolCall(session);
  if (toolCalls === undefined || toolCalls % LONG_SESSION_CALLS !== 0) return [];
  return [`This session has made over ${toolCalls} tool calls, so context may be low. ${NUDGES.at(-1)?.advice}`];
}

/** Claude Code's transcript does not give the window's size, but the model's name at session start may. */
export function noteModel(session: HookSession, payload: Payload): void {
  if (textAt(payload, "model")?.includes("[1m]")) updateState(session, { contextWindow: LARGE_WINDOW });
}

function percentUsed(session: HookSession, payload: Payload, knownWindow: number | undefined): number | undefined {
  if (typeof payload.context_percent === "number") return payload.context_percent;

  const usage = session.transcriptPath === undefined ? undefined : lastUsage(session.transcriptPath);
  if (!usage) return undefined;

  const guess = usage.tokens > USUAL_WINDOW ? LARGE_WINDOW : USUAL_WINDOW;
  return (100 * usage.tokens) / (session.project.config.hooks?.contextWindow ?? usage.window ?? knownWindow ?? guess);
}

function lastUsage(transcript: string): ContextUse | undefined {
  for (const tailBytes of TRANSCRIPT_TAILS) {
    for (const line of endOf(transcript, tailBytes).split("\n").reverse()) {
      const usage = line.includes("token") ? usageIn(line) : undefined;
      if (usage?.tokens) return usage;
    }
  }
  return undefined;
}

function usageIn(text: string): ContextUse | undefined {
  const line = recordOf(strictJson(text));
  return ALL_CLIENTS.map((client) => client.contextUse?.(line)).find(Boolean);
}

function endOf(file: string, tailBytes: number): string {
  let descriptor: number | undefined;

  try {
    descriptor = openSync(file, "r");
    const { size } = fstatSync(descriptor);
    const bytes = Buffer.alloc(Math.min(size, tailBytes));
    readSync(descriptor, bytes, 0, bytes.length, size - bytes.length);
    return bytes.toString();
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
