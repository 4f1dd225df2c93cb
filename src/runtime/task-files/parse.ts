import path from "node:path";
import { assertKnownVersion } from "../../project/errors.ts";
import { PATHS } from "../../project/paths.ts";
import { type Defect, isRecordName } from "../../project/record-files.ts";
import { conflictMarkerLine } from "../../project/text.ts";
import { isUnfilled } from "../specs/parse.ts";
import { type Closing, readClosing } from "./closing.ts";
import { type ListedCriterion, listedCriteria } from "./criteria.ts";
import { type Field, readSections, type TaskSection } from "./markdown.ts";
import { notedFailures, type Review, readReview } from "./review.ts";
import { LANES, type Lane, OUTCOMES, STATUSES, type TaskOutcome, type TaskStatus, wordFor } from "./words.ts";

export const TASK_VERSION = 2;
export const MIN_DONE_LENGTH = 10;

/** A filled After-Work note. */
export interface Handoff {
  /** Counted from 1. */
  line: number;
  /** The date in its heading, with the time if it has one. */
  date?: string;
  outcome: TaskOutcome;
  done: string;
  filesChanged: string[];
  /** Every filled field, by its label in lower-case letters: `agent`, `errors`, `friction`, `filesread`. */
  fields: Record<string, string>;
}

export interface Task {
  id: string;
  path: string;
  title: string;
  status: TaskStatus;
  /** As written. `assessLane` gives the one that applies. */
  lane: Lane;
  spec?: string;
  /** The ids of the criteria of its spec that it names. */
  criteria: string[];
  listed: ListedCriterion[];
  dependsOn: string[];
  decisions: string[];
  /** Globs of the files that it is expected to change, and of those that it must leave alone. */
  scope: string[];
  forbidden: string[];
  /** Every filled field above the notes, keyed as in `Handoff`: `test`, `base`, `proof`, `story`. */
  fields: Record<string, string>;
  lineOf(key: string): number;
  /** Oldest first. */
  handoffs: Handoff[];
  /** The note that decides: the last one, unless it is half filled or the work was resumed after it. */
  handoff?: Handoff;
  review?: Review;
  /** How often its notes say that review failed. */
  notedFailures: number;
  /** The fields of each Judgment section, oldest first. */
  judgments: Record<string, string>[];
  closing?: Closing;
  /** Of the file's format. */
  version: number;
  defects: Defect[];
}

export function isTaskPath(file: string): boolean {
  return file.startsWith(`${PATHS.tasks}/`) && /\.md$/i.test(file) && isRecordName(file);
}

/** Has no forward slash, and a backslash that no Markdown formatter wrote: in a code span, or before a letter or `**`. */
const WINDOWS_PATH = /^(?!.*\/).*(`.*\\|\\[a-z]|\\\*\*)/i;

/** The items of a list typed on one line. A comma inside braces belongs to a glob, whose stars a formatter may escape. */
export function items(value: string | undefined): string[] {
  const parts = value?.match(/(?:\{[^{}]*\}|[^,;])+/g) ?? [];
  return parts
    .map((part) => (WINDOWS_PATH.test(part) ? part : part.replace(/\\(?=[*_])/g, "")))
    .map((part) => part.replaceAll("`", "").trim())
    .filter((part) => !/^(none|n\/a|-|)$/i.test(part));
}

/** The sections that describe the task itself: all that come before its first note. */
function headSections(sections: readonly TaskSection[]): TaskSection[] {
  const firstNote = sections.findIndex(({ kind }) => kind === "after-work");
  const head = firstNote === -1 ? sections : sections.slice(0, firstNote);
  return head.filter(({ kind }) => kind !== "judgment" && kind !== "closed" && kind !== "review");
}

export function headFields(sections: readonly TaskSection[]): Map<string, Field> {
  return new Map(
    headSections(sections)
      .toReversed()
      .flatMap((section) => [...section.fields]),
  );
}

/** With a spec, an id in the task's own list is the spec's criterion, whatever words are beside it. */
function criteriaIn(sections: readonly TaskSection[], fields: Task["fields"]): Pick<Task, "criteria" | "listed"> {
  const all = listedCriteria(sections.filter(({ kind }) => kind === "head" || kind === "other"));
  const hasSpec = items(fields.spec).length > 0;
  const isReference = ({ id, description }: ListedCriterion): boolean =>
    hasSpec ? /\bAC-\d/i.test(`${id} ${description}`) : description === "";

  const listed = all.filter((criterion) => !isReference(criterion));
  const ids = [...(fields.criteria?.toUpperCase().match(/AC-\d+/g) ?? []), ...all.map(({ id }) => id)];
  const named = ids.filter((id) => id.startsWith("AC-") && !listed.some((criterion) => criterion.id === id));
  return { criteria: [...new Set(named)], listed };
}

/** An After-Work section that someone has begun to fill in. */
function isNote(section: TaskSection): boolean {
  const { outcome, done } = filled(section.fields);
  return section.kind === "after-work" && (outcome ?? done) !== undefined;
}

export function parseTask(text: string, file: string): Task {
  const sections = readSections(text);
  const head = headFields(sections);
  const fields = filled(head);
  // Only among the task's own fields: further down, "Version: 18" is part of a bug report.
  const typed = sections.find((section) => section.fields.size > 0)?.fields.get("version")?.value ?? "";
  const version = /^\d+$/.test(typed) ? Number(typed) : 1;
  assertKnownVersion(file, version, TASK_VERSION);

  const lineOf = (key: string): number => (head.get(key)?.line ?? 0) + 1;
  const defects: Defect[] = [];
  const unreadable = (line: number, message: string) => defects.push({ rule: "unreadable", file, line, message });

  function word<T extends string>(key: string, words: readonly T[], fallback: T): T {
    const found = wordFor(words, fields[key]);
    if (found === undefined && fields[key] !== undefined) {
      unreadable(lineOf(key), `${key} must be one of: ${words.join(", ")}`);
    }
    return found ?? fallback;
  }

  if (text.includes("\0")) unreadable(1, "it is not UTF-8 text");

  const conflict = conflictMarkerLine(text);
  if (conflict) unreadable(conflict, "it has git conflict markers");

  const notes = sections.filter(isNote);
  const last = notes.at(-1);
  const isCurrent = last && !sections.some(({ kind, line }) => kind === "resumed" && line > last.line);
  const handoff = isCurrent ? toHandoff(last) : undefined;
  if (isCurrent && !handoff) {
    const message = `the After-Work note needs an Outcome (${OUTCOMES.join(", ")}) and a Done of ${MIN_DONE_LENGTH} characters or more`;
    defects.push({ rule: "unfilled-handoff", file, line: last.line + 1, message });
  }

  const id = items(fields.id)[0] ?? path.posix.basename(file).replace(/\.md$/i, "");
  return {
    id,
    path: file,
    title: fields.title ?? sections.find(({ kind }) => kind === "other")?.heading ?? id,
    status: word("status", STATUSES, "todo"),
    lane: word("lane", LANES, "normal"),
    spec: items(fields.spec)[0],
    ...criteriaIn(sections, fields),
    dependsOn: items(fields.dependson),
    decisions: items(fields.decision),
    scope: items(fields.scope),
    forbidden: items(fields.forbidden),
    fields,
    lineOf,
    handoffs: notes.flatMap((note) => toHandoff(note) ?? []),
    handoff,
    review: readReview(sections),
    notedFailures: notedFailures(sections),
    judgments: sections.filter(({ kind }) => kind === "judgment").map((section) => filled(section.fields)),
    closing: readClosing(sections),
    version,
    defects,
  };
}

function toHandoff(note: TaskSection): Handoff | undefined {
  const fields = filled(note.fields);
  const outcome = wordFor(OUTCOMES, fields.outcome);
  const { done = "" } = fields;
  if (outcome === undefined || done.length < MIN_DONE_LENGTH) return undefined;

  const date = /\d{4}-\d\d-\d\d(T[\d:]+Z)?/.exec(note.heading)?.[0];
  return { line: note.line + 1, date, outcome, done, filesChanged: items(fields.fileschanged), fields };
}

function filled(fields: ReadonlyMap<string, Field>): Record<string, string> {
  const entries = [...fields].map(([key, { value }]) => [key, value] as const);
  return Object.fromEntries(
    entries.filter(([key, value]) => value !== "" && (key === "status" || !isBlankValue(value))),
  );
}

/** Only a value that is nothing but a placeholder: a note may well say that it removed a FIXME. */
export function isBlankValue(value: string): boolean {
  return /^(<[^<>]*>|<!--.*-->|\[[^\]]* [^\]]*\])$/.test(value) || (!value.includes(" ") && isUnfilled(value));
}
