import { contentHash } from "../../project/manifest.ts";
import { decodeExactly, lineEndOf, plainText, splitBom, toLf } from "../../project/text.ts";
import type { MergedArtifact } from "../plan/artifact.ts";
import type { FileState } from "./disk.ts";
import type { FileOutcome } from "./outcome.ts";
import { type OwnershipPolicy, removeUnlessEdited, type Subject, textState } from "./policy.ts";
import { isUnedited, updateText } from "./three-way.ts";

export const merged: OwnershipPolicy<MergedArtifact> = {
  sync(artifact, subject): FileOutcome {
    const { current, owned, force, isIgnored } = subject;
    const wanted = toLf(splitBom(artifact.content)[1]);
    const fresh = { owned: { policy: "merged", hash: contentHash(wanted) }, base: wanted } as const;

    if (!current && owned && !force && !isIgnored) {
      return { ...fresh, notices: artifact.source ? ["this copy was deleted and stays so; --force puts it back"] : [] };
    }
    if (!current) return { ...fresh, next: textState(wanted, artifact.executable) };
    if (!owned && !wasOurs(current, wanted, subject)) {
      if (plainText(current.bytes) !== wanted) return { notices: ["yours stays in place of ours"] };
      return { ...fresh, owned: { ...fresh.owned, found: true } };
    }

    const [bom, raw] = splitBom(decodeExactly(current.bytes, artifact.path));
    const { text, hash, ...update } = updateText(toLf(raw), wanted, subject);
    const editedCopy = artifact.source !== undefined && (text ?? toLf(raw)) !== wanted && isEdited(subject);

    return {
      ...update,
      owned: { policy: "merged", hash, found: owned?.found },
      next: textState(bom + (text?.replaceAll("\n", lineEndOf(raw)) ?? raw), artifact.executable),
      notices: editedCopy ? [`you edited this copy; edit ${artifact.source} to reach every client`] : [],
    };
  },

  retire: (subject) => removeUnlessEdited(isEdited(subject), subject.owned),
  isEdited,
};

function isEdited(subject: Subject): boolean {
  return subject.current !== undefined && !isUnedited(plainText(subject.current.bytes), subject);
}

/** With the manifest gone, or taken from one of two merged branches, the merge bases still show what we rendered. */
function wasOurs(current: FileState, wanted: string, { rebuilding, bases }: Subject): boolean {
  return bases.size > 0 || (Boolean(rebuilding) && plainText(current.bytes) === wanted);
}
