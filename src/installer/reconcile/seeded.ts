import { fileHash } from "../../project/manifest.ts";
import { PATHS } from "../../project/paths.ts";
import { commentsIn } from "../formats/equivalence.ts";
import type { SeededArtifact } from "../plan/artifact.ts";
import type { FileOutcome } from "./outcome.ts";
import { type OwnershipPolicy, removeUnlessEdited, type Subject, textState } from "./policy.ts";

export const seeded: OwnershipPolicy<SeededArtifact> = {
  sync(artifact, subject): FileOutcome {
    const { current, owned, rebuilding, bases } = subject;
    const next = textState(artifact.content);
    const record = { policy: "seeded", hash: fileHash(artifact.path, next.bytes) } as const;
    // Of the seeded files only the config has a merge base: what detection last proposed for it.
    const [base] = bases.values();

    if (!current) return owned && !artifact.revised ? { owned } : { next, owned: record, base };
    if (!artifact.revised) {
      return { owned: rebuilding && fileHash(artifact.path, current.bytes) === record.hash ? record : owned, base };
    }

    // An edited file keeps its old hash, so that it still counts as edited after the revision.
    if (!isEdited(subject)) return { next, owned: record, base };
    return { next, owned, base, backup: dropsEdits(artifact, current.bytes.toString()) };
  },

  retire: (subject) => removeUnlessEdited(isEdited(subject), subject.owned),
  isEdited,
};

/** The baseline only grows, and the config's values change only as the user asks. Any other file is replaced whole. */
function dropsEdits({ path, content }: SeededArtifact, before: string): boolean {
  if (path !== PATHS.config) return path !== PATHS.baseline;
  return commentsIn(before).some((comment) => !content.includes(comment));
}

function isEdited({ path, current, owned }: Subject): boolean {
  return current !== undefined && fileHash(path, current.bytes) !== owned?.hash;
}
