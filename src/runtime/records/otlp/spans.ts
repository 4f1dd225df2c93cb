import type { Config } from "../../../project/config/index.ts";
import { redactText } from "../../../project/redact.ts";
import { VERSION } from "../../../project/version.ts";
import { jsonHash } from "../ids.ts";
import type { TraceRecord } from "../traces/history.ts";
import { costOf, totalTokens, type Usage } from "../traces/usage.ts";

type Attributes = Record<string, string | number | readonly string[] | null | undefined>;

const NAME_LENGTH = 200;
const INTERNAL_SPAN = 1;
const STATUS_CODES = { completed: 1, failed: 2, partial: 0, blocked: 0 };

function anyValue(value: string | number | readonly string[]): object {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value !== "number") return { arrayValue: { values: value.map(anyValue) } };
  return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
}

function keyValues(attributes: Attributes): object[] {
  return Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined || value === null ? [] : { key, value: anyValue(value) },
  );
}

function nanoseconds(milliseconds: number): string {
  return String(BigInt(milliseconds) * 1_000_000n);
}

function generation(usageDetails: object, cost: number | null): Attributes {
  return {
    "langfuse.observation.type": "generation",
    "langfuse.observation.usage_details": JSON.stringify(usageDetails),
    "langfuse.observation.cost_details": cost === null ? null : JSON.stringify({ total: cost }),
  };
}

function modelAttributes(usage: Usage, config: Config): Attributes[] {
  return Object.entries(usage).map(([model, tokens]) => {
    const { input, output, cacheRead, cacheWrite } = tokens;
    const details = { input, output, cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite };

    return {
      "gen_ai.request.model": model,
      "gen_ai.usage.input_tokens": input + cacheRead + cacheWrite,
      "gen_ai.usage.output_tokens": output,
      ...generation({ ...details, total: totalTokens({ tokens }) }, costOf({ usage: { [model]: tokens } }, config)),
    };
  });
}

/** A span for the trace, and one below it for each model. Ids follow from the trace's, so a resend is recognisable. */
function spansOf(trace: TraceRecord, config: Config): object[] {
  const traceId = jsonHash([config.name, trace.id]).slice(0, 32);
  const spanId = (index: number): string => jsonHash([traceId, index]).slice(0, 16);
  const end = Date.parse(trace.created);
  const name = [...redactText(trace.summary)].slice(0, NAME_LENGTH).join("");

  // Langfuse filters by these only where every span has them.
  const shared: Attributes = {
    "user.id": trace.agent,
    "session.id": trace.session,
    "langfuse.trace.name": name,
    "langfuse.trace.metadata.repository": config.name,
    "langfuse.trace.metadata.lane": trace.lane,
    "langfuse.trace.metadata.story": trace.story,
  };

  const cost = costOf(trace, config);
  const { id, task, story, lane, outcome, changed, errors, friction, notes, tokens } = trace;
  const sent = { id, task, story, lane, outcome, changed, errors, friction, notes, tokens };
  const own: Attributes = {
    ...Object.fromEntries(Object.entries(sent).map(([field, value]) => [`harness.${field}`, value])),
    "harness.cost_usd": cost,
    "langfuse.observation.input": trace.summary,
    "langfuse.observation.output": trace.outcome,
    ...(!trace.usage && trace.tokens !== undefined && generation({ total: trace.tokens }, cost)),
  };

  return [own, ...modelAttributes(trace.usage ?? {}, config)].map((attributes, index) => ({
    traceId,
    spanId: spanId(index),
    parentSpanId: index === 0 ? undefined : spanId(0),
    name: index === 0 ? name : "model usage",
    kind: INTERNAL_SPAN,
    startTimeUnixNano: nanoseconds(end - (trace.duration ?? 0) * 1000),
    endTimeUnixNano: nanoseconds(end),
    attributes: keyValues({ ...shared, ...attributes }),
    status: { code: index === 0 && trace.outcome ? STATUS_CODES[trace.outcome] : 0 },
  }));
}

/** An ExportTraceServiceRequest in OTLP's JSON form. */
export function exportRequest(traces: readonly TraceRecord[], config: Config): object {
  const scope = { name: "create-harness", version: VERSION };
  const resource = { attributes: keyValues({ "service.name": config.name }) };
  const spans = traces.flatMap((trace) => spansOf(trace, config));
  return { resourceSpans: [{ resource, scopeSpans: [{ scope, spans }] }] };
}
