import { redactText } from "../../../project/redact.ts";
import { shorten } from "../../../project/text.ts";
import type { ViewResult } from "../../../runtime/records/views/view.ts";
import type { Answer } from "../../command.ts";
import { table } from "../../output.ts";

const CELL_LENGTH = 72;

/** On one line, and with no control character that a terminal would obey. */
function cell(value: unknown): string {
  if (value === null) return "unknown";
  if (typeof value === "boolean") return value ? "yes" : "no";

  const text = [value].flat().join(", ");
  const line = text.replace(/[\s\p{Cc}]+/gu, " ");
  return line.replace(/^(\d{4}-\d\d-\d\dT\d\d:\d\d):[\d.]+Z$/, "$1Z") || "-";
}

/** A line for each field that has a value. */
export function fieldsText(record: object): string {
  const filled = Object.entries(record).filter(([, value]) => value !== undefined);
  return table(filled.map(([key, value]) => [key, cell(value)]));
}

export function tabulate({ rows, summary, columns = Object.keys(rows[0] ?? {}) }: ViewResult): Answer {
  const shortCell = (value: unknown): string => shorten(redactText(cell(value)), CELL_LENGTH);
  const cells = (rows as Record<string, unknown>[]).map((row) => columns.map((column) => shortCell(row[column])));
  const parts = [rows.length > 0 && table([columns, ...cells]), summary && fieldsText(summary)];

  return { json: { rows, summary }, text: parts.filter(Boolean).join("\n\n") || "Nothing found." };
}

export function recorded(record: { id: string; path?: string }): Answer {
  return { json: record, text: record.path ? `Recorded ${record.id} in ${record.path}.` : `Recorded ${record.id}.` };
}
