import { groupBy, groupsOf } from "../../../project/collections.ts";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { CLI } from "../../../project/paths.ts";
import { findById } from "../ids.ts";
import { type LogEvent, readEvents } from "../log.ts";
import type { ChainedTrace } from "./chain.ts";
import { traceHandoffs } from "./record.ts";
import type { TranscriptReading } from "./transcript.ts";
import { totalTokens, type Usage, usageSince } from "./usage.ts";

/** A trace, with what its client's transcript said of it. */
export interface TraceRecord extends ChainedTrace {
  usage?: Usage;
  session?: string;
}

/** Logged when a session starts, and with a reading whenever it stops. */
export interface SessionEvent extends Partial<TranscriptReading> {
  client: string;
  session: string;
}

/** What totals need of a trace. Over a long log, keeping the rest would cost as much as reading it. */
export type Outline = Pick<TraceRecord, "id" | "created" | "friction" | "notes" | OutlinedOrigin | OutlinedMeasure>;
type OutlinedOrigin = "agent" | "session" | "lane" | "intake" | "story";
type OutlinedMeasure = "duration" | "tokens" | "usage";

export interface TraceHistory<T = TraceRecord> {
  /** Oldest first. A handoff that was edited appears once, as it is now. */
  traces: T[];
  /** What sessions used after their last trace, or without writing one. */
  untraced: { agent: string; created: string; usage: Usage; tokens: number }[];
}

/** What a session did between two of its events. */
interface Turn extends SessionEvent {
  usage: Usage;
  /** The client and the session's id. */
  key: string;
  time: string;
  /** The ids of the traces that anyone wrote during it. */
  meanwhile: string[];
}

/**
 * The turn that wrote each trace, by the trace's id. A transcript with tool calls shows that, and a turn without any
 * is taken for the writer only if no other can be.
 */
function writersOf(turns: readonly Turn[]): Map<string, Turn> {
  const writers = new Map<string, Turn>();
  const spanning = turns.flatMap((turn) => turn.meanwhile.map((id) => ({ id, turn })));

  for (const [id, candidates] of groupBy(spanning, ({ id }) => id)) {
    const shown = candidates.filter(({ turn }) => turn.wrote?.includes(id));
    const [only, rival] = shown.length > 0 ? shown : candidates.filter(({ turn }) => !turn.wrote);
    if (only && !rival) writers.set(id, only.turn);
  }
  return writers;
}

/** What a session used since its previous trace goes to the newest trace that it wrote. Returns what is left over. */
function measure(turns: readonly Turn[], traces: ReadonlyMap<string, Outline>): TraceHistory["untraced"] {
  const writers = writersOf(turns);

  return groupsOf(turns, ({ key }) => key).flatMap((ofSession) => {
    let measured: TranscriptReading = { usage: {} };
    let rest: TraceHistory["untraced"] = [];

    for (const turn of ofSession) {
      const usage = usageSince(turn.usage, measured.usage);
      const tokens = totalTokens(usage);
      if (tokens === 0) continue;

      const trace = traces.get(turn.meanwhile.findLast((id) => writers.get(id) === turn) ?? "");
      rest = trace ? [] : [{ agent: turn.client, created: turn.time, usage, tokens }];
      if (!trace) continue;

      Object.assign(trace, { usage, tokens, session: turn.session });
      trace.duration ??= turn.seconds && turn.seconds - (measured.seconds ?? 0);
      trace.agent ??= turn.client;
      measured = turn;
    }
    return rest;
  });
}

export function readTraces(project: Project): TraceHistory {
  return readHistory(project, (trace) => trace);
}

export function readOutlines(project: Project): TraceHistory<Outline> {
  return readHistory(project, ({ id, created, agent, lane, intake, story, friction, notes, duration, tokens }) => {
    return { id, created, agent, lane, intake, story, friction, notes, duration, tokens };
  });
}

/** Takes in new handoffs first, so that they show also where no hook runs. */
function readHistory<T extends Outline>(project: Project, keep: (trace: TraceRecord) => T): TraceHistory<T> {
  traceHandoffs(project);

  const traces = new Map<string, T>();
  const ids: string[] = [];
  const turns: Turn[] = [];
  /** How many traces there were at each session's last event, and at the last event of any. */
  const tracesBefore = new Map<string, number>();
  let tracesAtLastEvent = 0;

  for (const { type, time, data } of readEvents(project.root, ["trace", "session"]) as Iterable<LogEvent<unknown>>) {
    if (type === "trace") {
      const trace = keep(data as TraceRecord);
      const before = traces.get(trace.id);
      if (before) trace.created = before.created;
      else ids.push(trace.id);
      traces.set(trace.id, trace);
      continue;
    }

    const event = data as SessionEvent;
    const key = `${event.client}:${event.session}`;
    const meanwhile = ids.slice(tracesBefore.get(key) ?? tracesAtLastEvent);
    if (event.usage) turns.push({ ...event, usage: event.usage, key, time, meanwhile });

    tracesAtLastEvent = ids.length;
    tracesBefore.set(key, ids.length);
  }

  return { untraced: measure(turns, traces), traces: [...traces.values()] };
}

/** The trace with an id, or the latest. */
export function findTrace(project: Project, id?: string): TraceRecord {
  const { traces } = readTraces(project);
  const trace = id === undefined ? traces.at(-1) : findById(traces, id, "trace");
  if (trace) return trace;

  throw new HarnessError("there are no traces yet", {
    remedy: `Hand off a task, or record one with \`${CLI} trace --summary <text>\`.`,
  });
}
