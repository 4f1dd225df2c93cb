import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { appendEventOrFail } from "../../../project/event-log.ts";
import { counted } from "../../../project/text.ts";
import { jsonHash } from "../ids.ts";
import { readEvents } from "../log.ts";
import { readTraces, type TraceRecord } from "../traces/history.ts";
import type { Destination } from "./destination.ts";
import { deliver } from "./send.ts";
import { exportRequest } from "./spans.ts";

const BATCH_SIZE = 200;
/** Langfuse refuses a request of over 5 MB: https://langfuse.com/faq/all/api-limits */
const BATCH_BYTES = 4_000_000;

export interface ExportResult {
  ok: boolean;
  sent: number;
  /** Spans that the destination refused in a partial success. OTLP forbids sending those again. */
  rejected: number;
  messages: string[];
}

function destinationKey({ url, account }: Destination): string {
  return jsonHash([url.href, account]).slice(0, 16);
}

/** The ids of the traces that went to a destination, or to any. */
export function exportedIds(root: string, destination?: Destination): Set<string> {
  const key = destination && destinationKey(destination);
  const batches = [...readEvents(root, ["export"])].filter(({ data }) => !key || data.destination === key);
  return new Set(batches.flatMap(({ data }) => data.traces as string[]));
}

function pendingTraces(project: Project, destination: Destination): TraceRecord[] {
  const exported = exportedIds(project.root, destination);
  return readTraces(project).traces.filter(({ id }) => !exported.has(id));
}

/** All that the next export would send. */
export function pendingRequest(project: Project, destination: Destination): object {
  return exportRequest(pendingTraces(project, destination), project.config);
}

function nextBatch(traces: readonly TraceRecord[], { config }: Project): TraceRecord[] {
  let batch = traces.slice(0, BATCH_SIZE);

  while (batch.length > 1 && Buffer.byteLength(JSON.stringify(exportRequest(batch, config))) > BATCH_BYTES) {
    batch = batch.slice(0, Math.ceil(batch.length / 2));
  }
  return batch;
}

/** Logs each batch that was taken, so the next run goes on where this one stopped. */
export async function exportTraces(project: Project, destination: Destination): Promise<ExportResult> {
  const pending = pendingTraces(project, destination);
  const messages = new Set<string>();
  let rejected = 0;

  for (let sent = 0; sent < pending.length; ) {
    const batch = nextBatch(pending.slice(sent), project);
    const delivery = await deliver(destination, exportRequest(batch, project.config));

    if ("failure" in delivery) {
      const progress = `${counted(sent, "trace")} went through (${rejected} spans rejected)`;
      throw new HarnessError(`the export to ${destination.url.origin} failed: ${delivery.failure}`, {
        remedy: `${progress}. The next run sends the other ${pending.length - sent}.`,
      });
    }

    const traces = batch.map(({ id }) => id);
    appendEventOrFail(project.root, "export", {
      destination: destinationKey(destination),
      traces,
      rejected: delivery.rejected,
    });
    sent += batch.length;
    rejected += delivery.rejected;
    if (delivery.message) messages.add(delivery.message);
  }

  return { ok: rejected === 0, sent: pending.length, rejected, messages: [...messages] };
}
