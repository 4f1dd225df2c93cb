import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import path from "node:path";
import { checkoutAt } from "../../project/checkouts.ts";
import { FROM_LEVEL } from "../../project/config/answers.ts";
import { type Config, type Project, parseConfig } from "../../project/config/index.ts";
import { HarnessError, recovering } from "../../project/errors.ts";
import { git, splitNul, tryGit } from "../../project/git.ts";
import { PATHS, relativeTo } from "../../project/paths.ts";
import { asPlain, readBytes, readText } from "../../project/text.ts";
import { parseBaseline } from "./baseline/file.ts";
import type { CheckOptions } from "./check.ts";

/** In an entry of git's index, two bytes of flags lie between the blob's id and the path (gitformat-index). */
const FLAG_BYTES = 2;

/**
 * The config and the baseline that the next commit will hold, which are those that CI reads. Until a harness with
 * gates is staged, those on disk apply.
 */
export function stagedRules(root: string, open: () => Project): { project: Project } & Pick<CheckOptions, "baseline"> {
  const staged = stagedReader(root);
  const { text, isOnDisk } = staged(PATHS.config);
  if (text === undefined) return { project: open() };

  const project = isOnDisk ? open() : { root, config: parseStagedConfig(text) };
  if (project.config.level < FROM_LEVEL.gates) return { project: open() };

  return { project, baseline: { entries: parseBaseline(staged(PATHS.baseline).text), revision: "HEAD" } };
}

/** Its error must not send anyone looking for a fault that they have mended on disk. */
function parseStagedConfig(text: string): Config {
  const remedy = "This is the version that is staged. Correct the file, and `git add` it.";
  return recovering(
    () => parseConfig(text),
    ({ message, details }) => {
      throw new HarnessError(message, { ...details, remedy });
    },
  );
}

function stagedReader(root: string): (file: string) => { text?: string; isOnDisk: boolean } {
  const { top = root, gitFolder = root } = checkoutAt(root) ?? {};
  const index = readBytes(path.resolve(top, process.env.GIT_INDEX_FILE ?? path.join(gitFolder, "index")));

  return (file) => {
    const place = path.join(root, file);
    const onDisk = readText(place);
    // Of a symbolic link, git holds only where it leads.
    const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
    if (isLink || (index && agrees(index, relativeTo(top, place), onDisk))) return { text: onDisk, isOnDisk: true };

    const blob = tryGit(root, ["cat-file", "--filters", `:./${file}`]);
    return { text: blob && asPlain(blob), isOnDisk: false };
  };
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
