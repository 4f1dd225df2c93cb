import type { Container } from "../../project/entries/draft.ts";
import { holdsEntries, syncEntries } from "../../project/entries/sync.ts";
import { isHarnessError } from "../../project/errors.ts";
import type { Entry } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { conflictMarkerLine, decodeExactly } from "../../project/text.ts";
import { editorFor } from "../formats/editors.ts";
import { isReformatting } from "../formats/equivalence.ts";
import { conflictSides } from "../formats/git-conflict.ts";
import type { EntriesArtifact } from "../plan/artifact.ts";
import type { FileOutcome } from "./outcome.ts";
import { type OwnershipPolicy, type Subject, textState } from "./policy.ts";

/** No value, key or comment. `\s` takes in a byte-order mark. */
const EMPTY_SHELL = /^[\s{}-]*$/;

export const entries: OwnershipPolicy<EntriesArtifact> = {
  sync(artifact, subject): FileOutcome {
    const { path, current, owned, force, isIgnored } = subject;
    if (!current && owned && !force && !isIgnored) {
      return { owned, notices: ["it was deleted and stays so; --force puts it back"] };
    }

    try {
      return edit(artifact.entries, current ? subject : { ...subject, owned: undefined });
    } catch (error) {
      // A file of our own that no longer parses is what --force is for. One of the user's is never rewritten.
      if (!force || !isOurFile(path) || !isHarnessError(error)) throw error;
      return { ...edit(artifact.entries, { ...subject, current: undefined, owned: undefined }), backup: true };
    }
  },

  retire(subject): FileOutcome {
    const outcome = edit([], subject);
    if (subject.owned.created && EMPTY_SHELL.test(outcome.next?.bytes.toString() ?? ""))
      return { next: null, backup: outcome.backup };
    return { ...outcome, owned: undefined, kept: subject.owned.created };
  },

  isEdited: (subject) => !holdsEntries(editorFor(subject.path), textOf(subject), subject.owned.entries ?? []),
};

function edit(wanted: readonly Entry[], subject: Subject): FileOutcome {
  const { path, current, owned, force, rebuilding, jsonStyle } = subject;
  const adopts = (entry: Entry): boolean =>
    Boolean(rebuilding) && (isOurFile(path) || "prefix" in entry || "marker" in entry);
  const recovered = rebuilding ? { containers: containersOf(wanted) } : undefined;
  const synced = syncEntries(editorFor(path, jsonStyle), textOf(subject), wanted, owned ?? recovered, {
    reset: force,
    restore: subject.branchesMerged || subject.isIgnored,
    adopts,
  });

  const created = !current || (rebuilding && isOurFile(path)) || owned?.created;
  return {
    next: current || synced.text !== "" ? textState(synced.text) : undefined,
    owned: synced.ownership.entries?.length ? { policy: "entries", created, ...synced.ownership } : undefined,
    merged: !owned,
    backup: synced.discardsEdits,
    notices: synced.notices,
  };
}

/** Where git left a conflict between two sets of our entries and nothing else, either side will do. */
function textOf({ path, current, owned }: Subject): string {
  const text = current ? decodeExactly(current.bytes, path) : "";
  if (!owned || conflictMarkerLine(text) === undefined) return text;

  const sides = conflictSides(text).map((side) => side.text);
  try {
    const [ours, theirs] = sides.map((side) => syncEntries(editorFor(path), side, [], owned));
    const same = ours && theirs && !theirs.discardsEdits && isReformatting(path, ours.text, theirs.text);
    return same ? (sides[0] as string) : text;
  } catch {
    // A side that does not parse by itself: the editor reports the markers.
    return text;
  }
}

/** With no record of which objects and lists we added, any that our entries leave empty is taken for one. */
function containersOf(wanted: readonly Entry[]): Container[] {
  const parents = wanted.map((entry) => ("item" in entry ? entry.at : entry.at.slice(0, -1)));
  const paths = parents.flatMap((at) => at.map((_, depth) => at.slice(0, depth + 1)));
  return [...new Map(paths.map((at) => [JSON.stringify(at), { at }])).values()];
}

function isOurFile(file: string): boolean {
  return file === PATHS.policy;
}
