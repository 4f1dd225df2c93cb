import { setTimeout as sleep } from "node:timers/promises";
import { describeError } from "../../../project/errors.ts";
import { isRecord, recordOf, strictJson } from "../../../project/json/parse.ts";
import { redactData } from "../../../project/redact.ts";
import type { Destination } from "./destination.ts";
import type { HttpAnswer } from "./request.ts";
import { sendRequest } from "./request.ts";

export type Delivery = { rejected: number; message?: string } | { failure: string; retry?: boolean; waitMs?: number };

/** OTLP allows a retry for these alone. */
const RETRYABLE = [429, 502, 503, 504];
const ATTEMPTS = 4;
const FIRST_WAIT_MS = 500;
/** Langfuse counts requests by the minute. */
const LONGEST_WAIT_MS = 60_000;
const TIME_LIMIT_MS = 15_000;

/** Retry-After holds seconds or a date. */
function askedWait(header: string | undefined): number | undefined {
  const wait = /^\d+$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function understand({ status, headers, text }: HttpAnswer): Delivery {
  const parsed = text.trim() === "" ? {} : strictJson(text);
  const body = recordOf(parsed);
  if (status >= 300) {
    const detail = typeof body.message === "string" ? `: ${body.message}` : "";
    return {
      failure: `it answered ${status}${detail}`,
      retry: RETRYABLE.includes(status),
      waitMs: askedWait(headers["retry-after"]),
    };
  }

  // A proxy's sign-in page also comes with 200.
  if (!isRecord(parsed) && !headers["content-type"]?.includes("protobuf")) {
    return { failure: `it answered ${status}, but not in OTLP` };
  }

  const partial = body.partialSuccess ?? body.partial_success;
  if (!isRecord(partial)) return { rejected: 0 };

  const message = String(partial.errorMessage ?? partial.error_message ?? "") || undefined;
  return { rejected: Number(partial.rejectedSpans ?? partial.rejected_spans) || 0, message };
}

async function post({ url, headers, proxy }: Destination, body: string): Promise<Delivery> {
  const options = {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  };

  try {
    return understand(await sendRequest(url, options, body, proxy));
  } catch (error) {
    const cause = describeError((error as Error).cause ?? error) || "it could not be reached";
    return { failure: proxy ? `${cause} (through the proxy ${proxy.host})` : cause, retry: true };
  }
}

/** Sends one request, and tries again where OTLP allows it. */
export async function deliver(destination: Destination, request: object): Promise<Delivery> {
  const body = JSON.stringify(redactData(request));

  for (let attempt = 1; ; attempt++) {
    const delivery = await post(destination, body);
    if (!("failure" in delivery) || !delivery.retry || attempt === ATTEMPTS) return delivery;

    const wait = delivery.waitMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
    if (wait > LONGEST_WAIT_MS) return { failure: `${delivery.failure}, and asks to wait ${Math.ceil(wait / 1000)} s` };
    await sleep(wait);
  }
}
