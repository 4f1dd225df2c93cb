// The one place where secrets are taken out of what we print, store and send. Each way out calls it, so code that uses
// one of them needs no call of its own:
//
// - printed: `print`, `printError`, `printJson` and the writers of reports in cli/output.ts; `writeAnswer` and `writeNotice`
//   for hooks; the wizard's `showNote`; MCP answers
// - stored: `appendEvent`, `writeJsonRecord`, the writers of tasks and YAML records, and the SQLite export
// - sent: OTLP's `deliver`, and the auto-loop's `redact`, which also takes out addresses
//
// Call it yourself only before you cut or rework a text, since half a token is no longer known as one. `tail` does that
// for a program's output. Never call it on a file of the user's that you edit.
import { isRecord } from "./json/parse.ts";
import { findSecrets, REDACTED, redactSecrets } from "./secrets/index.ts";

/** Holds no secret. An answer that allows a tool call has only such words, and so never loads the scanner. */
const PLAIN_WORD = /^[a-z]{0,20}$/;

/** As one of our short hashes. With no name beside it, nothing marks it as a secret. */
const SHORT_HASH = /^[a-f\d]{16}$/;

/** The text with each secret replaced, weak passwords included. */
export function redactText(text: string): string {
  return PLAIN_WORD.test(text) || SHORT_HASH.test(text) ? text : redactSecrets(text);
}

/** A copy of JSON data with each of its texts redacted. Redacting the printed JSON instead could break its syntax. */
export function redactData<T>(data: T): T {
  return redactField("", data) as T;
}

function redactField(name: string, value: unknown): unknown {
  if (typeof value === "string") return isNamedSecret(name, value) ? REDACTED : redactText(value);
  if (Array.isArray(value)) return value.map((item) => redactField("", item));
  if (!isRecord(value) || value instanceof Date) return value;

  return Object.fromEntries(Object.entries(value).map(([key, item]) => [redactKey(key), redactField(key, item)]));
}

/** Our own fields' names load no scanner either, so a hook can save its counters after every call. */
function redactKey(key: string): string {
  return /^[a-z]{2,12}([A-Z][a-z]{1,11}){0,2}$/.test(key) ? key : redactText(key);
}

/** Whether the whole value is a secret that only its field's name gives away, as in `{ "password": … }`. */
function isNamedSecret(name: string, value: string): boolean {
  if (name === "" || PLAIN_WORD.test(value) || /\s/.test(value)) return false;
  return findSecrets(`${name}="${value}"`, "").some(({ length }) => length === value.length);
}
