import { CLI } from "../../../project/paths.ts";
import { counted, shorten } from "../../../project/text.ts";
import type { Restoration } from "../../../runtime/checkpoints/restore.ts";
import type { Checkpoint } from "../../../runtime/checkpoints/store.ts";
import { paint, printable, table } from "../../output.ts";

export const ROWS_SHOWN = 20;
const CHANGES_SHOWN = 200;
const HASH_SHOWN = 7;
const REASON_WIDTH = 54;
const COLOURS = { create: "green", update: "yellow", delete: "red" } as const;

export function describeCheckpoint({ id, time, session, reason }: Checkpoint): object {
  return { id: String(id), time, session, reason };
}

/** Such as "Dec 29 17:04:31", on the reader's clock. */
export function localTime(time: string): string {
  const [, month, day, , clock] = new Date(time).toString().split(" ");
  return `${month} ${day} ${clock}`;
}

/** A table of the first rows, unless `all` are wanted. */
export function newestRows(heading: readonly string[], rows: readonly string[][], all = false): string {
  const shown = all ? rows : rows.slice(0, ROWS_SHOWN);
  const more = rows.length - shown.length;
  return table([heading, ...shown]) + (more > 0 ? `\n… and ${more} older; add --all` : "");
}

export function checkpointsText(checkpoints: readonly Checkpoint[], all = false): string {
  if (checkpoints.length === 0) return "There are no checkpoints yet. The hooks take them as an agent works.";

  const rows = checkpoints.map(({ id, time, reason }) => [
    `${id}`,
    localTime(time),
    shorten(printable(reason), REASON_WIDTH),
  ]);
  return newestRows(["Id", "Time", "Taken"], rows, all);
}

/** Going back past a commit or a change of branch turns that difference into uncommitted changes. */
function movedHeadLines({ head: then }: Checkpoint, now: string | undefined): string[] {
  if (then === undefined || now === undefined || then === now) return [];

  const move = `${then.slice(0, HASH_SHOWN)} to ${now.slice(0, HASH_SHOWN)}`;
  return [`Git has moved from ${move} since then. A restore changes files, and leaves the branch and its commits.`];
}

/** `head` is the commit that is checked out now. */
export function restorationText({ checkpoint, changes, skipped, safety }: Restoration, head?: string): string {
  if (!checkpoint) return "No checkpoint differs from what is there now.";

  const { id, time, reason } = checkpoint;
  const outcome = `${safety ? "Changed" : "A restore would change"} ${counted(changes.length, "file")}`;
  const more = changes.length - CHANGES_SHOWN;

  return [
    `Checkpoint ${id}, taken ${localTime(time)} ${printable(reason)}`,
    ...movedHeadLines(checkpoint, head),
    "",
    ...changes
      .slice(0, CHANGES_SHOWN)
      .map(({ action, path }) => `  ${paint(COLOURS[action], action)}  ${printable(path)}`),
    ...(more > 0 ? [`  … and ${more} more; --json lists them all`] : []),
    ...skipped.map(({ path, reason: why }) => `  skip    ${printable(path)}: ${why}`),
    ...(changes.length + skipped.length > 0 ? [""] : []),
    safety ? `${outcome}. To take this back: ${CLI} undo restore --to ${safety.id}` : `${outcome}.`,
  ].join("\n");
}
