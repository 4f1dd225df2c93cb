import { fileHash } from "../../project/manifest.ts";
import type { ManagedArtifact } from "../plan/artifact.ts";
import { type FileState, isSameState } from "./disk.ts";
import type { FileOutcome } from "./outcome.ts";
import { type OwnershipPolicy, removeUnlessEdited, type Subject } from "./policy.ts";

export const managed: OwnershipPolicy<ManagedArtifact> = {
  sync(artifact, subject): FileOutcome {
    const { current, owned, rebuilding } = subject;
    const bytes = Buffer.from(artifact.content);
    const record = { policy: "managed", hash: fileHash(artifact.path, bytes), found: owned?.found } as const;
    const next: FileState = artifact.linkTo
      ? { bytes: Buffer.alloc(0), link: artifact.linkTo }
      : { bytes, executable: artifact.executable };

    if (!current) return { next, owned: record };

    const same =
      isSameState(current, next) ||
      (!current.link && !next.link && fileHash(artifact.path, current.bytes) === record.hash);
    if (same && !owned && !rebuilding) return { owned: { ...record, found: true } };
    if (same) return { owned: record, next: { ...current, executable: artifact.executable } };
    if (!owned && !rebuilding) return { notices: ["yours stays in place of ours"] };

    const backup = isEdited(subject);
    return {
      next,
      owned: record,
      backup,
      notices: backup ? ["your edit is replaced; this file is ours to manage"] : [],
    };
  },

  retire: (subject) => removeUnlessEdited(isEdited(subject), subject.owned),
  isEdited,
};

function isEdited({ path, current, owned }: Subject): boolean {
  return current !== undefined && current.link === undefined && fileHash(path, current.bytes) !== owned?.hash;
}
