import { createHash } from "node:crypto";
import path from "node:path";
import { checkoutAt } from "../../project/checkouts.ts";
import { type Project, parseConfig } from "../../project/config/index.ts";
import { git, splitNul, tryGit } from "../../project/git.ts";
import { PATHS, relativeTo } from "../../project/paths.ts";
import { asPlain, readBytes, readText } from "../../project/text.ts";
import { parseBaseline } from "./baseline/file.ts";
import type { CheckOptions } from "./check.ts";

/** In an entry of git's index, two bytes of flags lie between the blob's id and the path (gitformat-index). */
const FLAG_BYTES = 2;

/**
 * The config and the baseline that the next commit will hold, which are those that CI reads. Until the harness is first
 * staged, those on disk apply.
 */
export function stagedRules(root: string, open: () => Project): { project: Project } & Pick<CheckOptions, "baseline"> {
  const checkout = checkoutAt(root);
  if (!checkout) return { project: open() };

  const { top, gitFolder } = checkout;
  const index = readBytes(path.resolve(top, process.env.GIT_INDEX_FILE ?? path.join(gitFolder, "index")));
  if (!index) return { project: open() };

  const stagedText = (file: string, onDisk: string | undefined): string | undefined => {
    if (agrees(index, relativeTo(top, path.join(root, file)), onDisk)) return onDisk;

    const text = tryGit(root, ["cat-file", "blob", `:./${file}`]);
    return text && asPlain(text);
  };

  const configOnDisk = readText(path.join(root, PATHS.config));
  const config = stagedText(PATHS.config, configOnDisk);
  if (config === undefined) return { project: open() };

  const entries = parseBaseline(stagedText(PATHS.baseline, readText(path.join(root, PATHS.baseline))));
  const project = config === configOnDisk ? open() : { root, config: parseConfig(config) };
  return { project, baseline: { entries, revision: "HEAD" } };
}

/**
 * Whether the index has the file with this text, which spares a usual commit two git processes. A no proves nothing,
 * since git has other layouts of its index too.
 */
function agrees(index: Buffer, file: string, text: string | undefined): boolean {
  const name = `${file}\0`;
  if (text === undefined) return !index.includes(name);

  const blob = `blob ${Buffer.byteLength(text)}\0${text}`;
  const id = createHash("sha1").update(blob).digest();
  const idAt = index.indexOf(id);
  return idAt !== -1 && index.indexOf(name, idAt) === idAt + id.length + FLAG_BYTES;
}

/** The config, the baseline and the records of `accept`, where they have changes that the next commit leaves out. */
export function unstagedRules(root: string): string[] {
  const files = [PATHS.config, PATHS.baseline, PATHS.accepted];
  return splitNul(git(root, ["ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", ...files]));
}
