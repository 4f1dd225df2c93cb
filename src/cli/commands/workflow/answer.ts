import type { Defect } from "../../../runtime/workflow/files.ts";
import { print, printJson } from "../../output.ts";

export const JSON_FLAG = ["--json", "print one JSON document"] as const;

export interface JsonOption {
  json?: boolean;
}

/** Prints the document or the text. A document that is not `ok` means exit 1. */
export function answer<T extends { ok: boolean }>({ json }: JsonOption, document: T, text: string): void {
  if (json) printJson(document);
  else print(text);

  if (!document.ok) process.exitCode = 1;
}

export function listDefects(defects: readonly Defect[]): string {
  return defects.map(({ file, line, message }) => `${file}:${line}: ${message}`).join("\n");
}
