import { shortHash } from "../../project/hash.ts";
import type { Defect } from "../../project/record-files.ts";
import type { TaskSection } from "./markdown.ts";
import type { Task } from "./parse.ts";

/** From this version of the format on, a task that is done has a Closed section. */
const SEALED_FROM = 2;
const PROOF = /^`?[0-9a-f]{16}`?, \d{4}-\d\d-\d\d$/;
const ENTRY = /^[-*+] \*\*(.+?):\*\* (.*)$/;

/** What `task done` found, by label: each criterion's id, Review, and Old failures. */
export interface Closing {
  entries: Record<string, string>;
  seal: string;
}

export function readClosing(sections: readonly TaskSection[]): Closing | undefined {
  const lines = sections.findLast(({ kind }) => kind === "closed")?.lines;
  if (!lines) return undefined;

  const unwrapped = lines.join("\n").replace(/\n +/g, " ").split("\n");
  const pairs = unwrapped.map((line) => ENTRY.exec(line)?.slice(1) ?? []).filter((pair) => pair.length > 0);
  const { Seal: seal = "", ...entries } = Object.fromEntries(pairs);
  return { entries, seal: seal.trim() };
}

/**
 * Ties a closing to its task and its criteria, so that one which was typed, or copied from another task, does not fit.
 * Only letters and digits count, since a formatter may change the rest.
 */
export function sealOf({ id, criteria, listed }: Task, proof: string, entries: Closing["entries"]): string {
  const parts = [id, proof, criteria, listed.map(({ description }) => description), Object.entries(entries)];
  const text = parts.flat(2).join("");
  return shortHash(text.replace(/[^\p{L}\p{N}]/gu, ""));
}

function fault(task: Task): string | undefined {
  const { proof = "" } = task.fields;
  const { closing, handoff, version } = task;

  if (!PROOF.test(proof) || handoff?.outcome !== "completed" || (!closing && version >= SEALED_FROM)) {
    return "it was marked done by hand, so nothing proves it";
  }
  if (closing && closing.seal !== sealOf(task, proof, closing.entries)) {
    return "its criteria, or what proved them, are not what it was closed with";
  }
  return undefined;
}

/** Whether `task done` closed it. A status that was typed by hand does not count. */
export function isClosed(task: Task): boolean {
  return task.status === "done" && fault(task) === undefined;
}

export function unprovenClosing(task: Task): Defect[] {
  const cause = task.status === "done" ? fault(task) : undefined;
  if (cause === undefined) return [];

  const message = `${cause}; close it with \`task done ${task.id}\``;
  return [{ rule: "unproven", file: task.path, line: task.lineOf("status"), message }];
}
