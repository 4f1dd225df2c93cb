import { contentHash, type OwnedFile } from "../../project/manifest.ts";
import { decodeExactly, lineAt } from "../../project/text.ts";
import {
  addBlock,
  addBlockBelow,
  type Block,
  blockContent,
  findBlock,
  removeBlock,
  replaceBlock,
} from "../formats/block.ts";
import type { BlockArtifact } from "../plan/artifact.ts";
import type { FileOutcome } from "./outcome.ts";
import { type OwnershipPolicy, type Subject, textState } from "./policy.ts";
import { isUnedited, updateText } from "./three-way.ts";

export const block: OwnershipPolicy<BlockArtifact> = {
  sync(artifact, subject): FileOutcome {
    const { path, current, owned, force, isIgnored } = subject;
    const { text, found } = read(subject);
    const wanted = blockContent(artifact.content);

    if (found) {
      const firstLine = lineAt(text, found.start) + 2;
      const { text: content, hash, proposal, ...update } = updateText(found.content, wanted, subject, firstLine);
      return {
        ...update,
        owned: { ...(owned ?? howAdded(text, found)), policy: "block", hash },
        next: content === undefined ? undefined : textState(replaceBlock(text, path, found, content)),
        proposal: proposal && replaceBlock(text, path, found, proposal),
      };
    }

    if (artifact.unless?.test(text)) return {};
    if (owned && !force && !isIgnored) {
      const base = subject.bases.get(owned.hash ?? "");
      return { owned, base, notices: ["our block was deleted and stays so; --force puts it back"] };
    }

    const added = artifact.below
      ? { text: addBlockBelow(text, path, wanted, artifact.below), padding: 0 }
      : addBlock(text, path, wanted, artifact.position === "start");
    if (added.text === undefined) {
      const byHand = addBlock("", path, wanted).text.trimEnd();
      return { notices: [`we cannot tell where these lines belong in it, so add them yourself:\n${byHand}`] };
    }

    return {
      next: textState(added.text, current ? undefined : artifact.executable),
      owned: {
        policy: "block",
        hash: contentHash(wanted),
        created: current ? undefined : true,
        padding: added.padding || undefined,
      },
      base: wanted,
      merged: true,
    };
  },

  retire(subject): FileOutcome {
    const { text, found } = read(subject);
    if (!found) return {};
    if (!isUnedited(found.content, subject)) return { kept: true, notices: ["our block stays, because you edited it"] };

    const rest = removeBlock(text, found, subject.owned.padding);
    return { next: subject.owned.created && rest === "" ? null : textState(rest) };
  },

  isEdited(subject): boolean {
    const { found } = read(subject);
    return !found || !isUnedited(found.content, subject);
  },
};

/** The likeliest history of a block that has no record. */
function howAdded(text: string, found: Block): Pick<OwnedFile, "created" | "padding"> {
  if (removeBlock(text, found) === "") return { created: true };
  return /\n\r?\n$/.test(text.slice(0, found.start)) ? { padding: 1 } : {};
}

function read({ path, current }: Subject): { text: string; found?: Block } {
  const text = current ? decodeExactly(current.bytes, path) : "";
  return { text, found: findBlock(text, path) };
}
