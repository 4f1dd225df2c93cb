import { holdsEntries, syncEntries } from "../../project/entries/sync.ts";
import { isHarnessError } from "../../project/errors.ts";
import type { Entry } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { decodeExactly } from "../../project/text.ts";
import { editorFor } from "../formats/editors.ts";
import type { EntriesArtifact } from "../plan/artifact.ts";
import type { Outcome } from "./outcome.ts";
import { type Policy, type Subject, textState } from "./policy.ts";

export const entries: Policy<EntriesArtifact> = {
  sync(artifact, subject): Outcome {
    const { path, current, owned, force } = subject;
    if (!current && owned && !force) return { owned, notices: ["it was deleted and stays so; --force puts it back"] };

    try {
      return edit(artifact.entries, current ? subject : { ...subject, owned: undefined });
    } catch (error) {
      // A file of our own that no longer parses is what --force is for. One of the user's is never rewritten.
      if (!force || !isOurFile(path) || !isHarnessError(error)) throw error;
      return { ...edit(artifact.entries, { ...subject, current: undefined, owned: undefined }), backup: true };
    }
  },

  retire(subject): Outcome {
    const outcome = edit([], subject);
    if (subject.owned.created && outcome.next?.bytes.toString().trim() === "")
      return { next: null, backup: outcome.backup };
    return { ...outcome, owned: undefined, kept: subject.owned.created };
  },

  isEdited: (subject) => !holdsEntries(editorFor(subject.path), textOf(subject), subject.owned.entries ?? []),
};

function edit(wanted: readonly Entry[], subject: Subject): Outcome {
  const { path, current, owned, force, rebuilding, jsonStyle } = subject;
  const adopts = (entry: Entry): boolean =>
    Boolean(rebuilding) && (isOurFile(path) || "prefix" in entry || "marker" in entry);
  const synced = syncEntries(editorFor(path, jsonStyle), textOf(subject), wanted, owned, {
    reset: force,
    restore: subject.branchesMerged,
    adopts,
  });

  const created = current ? owned?.created : true;
  return {
    next: current || synced.text !== "" ? textState(synced.text) : undefined,
    owned: synced.ownership.entries?.length ? { policy: "entries", created, ...synced.ownership } : undefined,
    merged: !owned,
    backup: synced.discardsEdits,
    notices: synced.notices,
  };
}

function textOf({ path, current }: Subject): string {
  return current ? decodeExactly(current.bytes, path) : "";
}

function isOurFile(file: string): boolean {
  return file === PATHS.policy;
}
