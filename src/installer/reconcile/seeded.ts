import { fileHash } from "../../project/manifest.ts";
import type { SeededArtifact } from "../plan/artifact.ts";
import type { Outcome } from "./outcome.ts";
import { type Policy, removeUnlessEdited, type Subject, textState } from "./policy.ts";

export const seeded: Policy<SeededArtifact> = {
  sync(artifact, subject): Outcome {
    const { current, owned, rebuilding } = subject;
    const next = textState(artifact.content);
    const record = { policy: "seeded", hash: fileHash(artifact.path, next.bytes) } as const;

    if (!current) return owned && !artifact.revised ? { owned } : { next, owned: record };
    // An edited file keeps its old hash, so that it still counts as edited after the revision.
    if (artifact.revised) return { next, owned: isEdited(subject) ? owned : record };

    return { owned: rebuilding && fileHash(artifact.path, current.bytes) === record.hash ? record : owned };
  },

  retire: (subject) => removeUnlessEdited(isEdited(subject), subject.owned),
  isEdited,
};

function isEdited({ path, current, owned }: Subject): boolean {
  return current !== undefined && fileHash(path, current.bytes) !== owned?.hash;
}
