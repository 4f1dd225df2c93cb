import { diffComm } from "node-diff3";
import type { Change } from "../../installer/reconcile/changes.ts";
import type { FileState } from "../../installer/reconcile/disk.ts";
import { PATHS } from "../../project/paths.ts";
import { redactText } from "../../project/redact.ts";
import { toLf } from "../../project/text.ts";
import { paint } from "../output.ts";

const CONTEXT = 3;
/** Written for programs, not for reading. */
const GENERATED = [PATHS.launcher, PATHS.runtime, PATHS.bases, PATHS.manifest];
const SCHEMA_OR_PACK = /^\.harness\/(\w+\.schema\.json|packs\/[^/]+\.lock)$/;

interface Line {
  sign: " " | "-" | "+";
  text: string;
}

/** A change as a coloured unified diff. */
export function diffOf(change: Change): string {
  const { path, action, before, after } = change;
  const header = [`--- ${before ? `a/${path}` : "/dev/null"}`, `+++ ${after ? `b/${path}` : "/dev/null"}`];
  const title = header.map((line) => paint("bold", line)).join("\n") + (action === "conflict" ? " (proposed)" : "");

  if (!isShownInDiff(change))
    return `${title}\n${paint("dim", after?.link ? `(a link to ${after.link})` : "(not shown)")}`;

  const lines = diffComm(linesOf(before), linesOf(after)).flatMap((chunk): Line[] =>
    "common" in chunk
      ? signed(" ", chunk.common ?? [])
      : [...signed("-", chunk.buffer1), ...signed("+", chunk.buffer2)],
  );
  return [title, ...hunks(lines)].join("\n");
}

export function isShownInDiff({ path, before, after }: Change): boolean {
  const isGenerated = GENERATED.some((file) => path.startsWith(file)) || SCHEMA_OR_PACK.test(path);
  return !isGenerated && ![before, after].some((state) => state?.bytes.includes(0));
}

/** Redacted whole, since a hunk may show a private key without its first line. */
function linesOf(state: FileState | undefined): string[] {
  return state?.bytes.length ? redactText(toLf(state.bytes.toString())).replace(/\n$/, "").split("\n") : [];
}

function signed(sign: Line["sign"], lines: readonly string[]): Line[] {
  return lines.map((text) => ({ sign, text }));
}

function hunks(lines: readonly Line[]): string[] {
  const isShown = (index: number): boolean =>
    index >= 0 && lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(({ sign }) => sign !== " ");

  const output: string[] = [];
  const position = { before: 1, after: 1 };

  for (const [index, { sign, text }] of lines.entries()) {
    if (isShown(index)) {
      if (!isShown(index - 1)) output.push(paint("cyan", `@@ -${position.before} +${position.after} @@`));
      output.push(sign === " " ? ` ${text}` : paint(sign === "+" ? "green" : "red", sign + text));
    }

    if (sign !== "+") position.before++;
    if (sign !== "-") position.after++;
  }
  return output;
}
