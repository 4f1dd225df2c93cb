import { isRecord } from "../../project/json/parse.ts";

/** Undefined for anything but plain JSON, which is all that npm and the clients accept. */
export function strictJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Anything but an object reads as an empty one. */
export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}
