import { recovering } from "../../project/errors.ts";
import type { OwnedFile } from "../../project/manifest.ts";
import { findSecrets } from "../../project/secrets/index.ts";
import { plainText } from "../../project/text.ts";
import { hasSourceLine } from "../clients/generated.ts";
import type { Notice } from "../reconcile/changes.ts";
import { type FileState, type Repository, targetOf } from "../reconcile/disk.ts";

export interface TeamFile extends FileState {
  path: string;
  /** The path once links are followed. */
  target: string;
  text: string;
}

/** The files that the whole team shares: none of ours, none that git ignores, and none from outside the repository. */
export interface TeamView {
  files: readonly string[];
  read(path: string): TeamFile | undefined;
  /** The files in a folder and below it, through links. */
  below(folder: string): TeamFile[];
  /** What the manifest says of a file, by whichever path we wrote to it. */
  ownershipOf(file: TeamFile): OwnedFile | undefined;
}

/** Something of the team's that stays where it is, and why. */
export interface Left extends Notice {
  path: string;
}

const PERSONAL = /(^|\/)\.env(\.(?!example$|sample$|template$)[^/]+)?$|\.local(\.[^/]+)?$/i;

export function openTeamView({ disk, files, manifest }: Repository): TeamView {
  const listed = new Set(files);
  const records = new Map(
    Object.entries(manifest?.files ?? {}).map(([path, record]) => [targetOf(disk, path), record]),
  );

  function isOurs({ target, text }: TeamFile): boolean {
    const record = records.get(target);
    // A copy of ours has no record when the manifest was lost, or taken from one of two merged branches.
    if (!record) return hasSourceLine(text) || target.includes("/skills/harness-");
    return !record.found && (record.policy === "merged" || record.policy === "managed");
  }

  function read(path: string): TeamFile | undefined {
    const target = targetOf(disk, path);
    const state = target !== undefined && listed.has(target) ? disk.read(target) : undefined;
    const file = state && target ? { ...state, path, target, text: plainText(state.bytes) } : undefined;
    return file && !isOurs(file) ? file : undefined;
  }

  function below(folder: string, above: readonly string[] = []): TeamFile[] {
    const location = disk.locateFolder(folder);
    if ("obstacle" in location || above.includes(location.target)) return [];

    const { target } = location;
    const inside = files.filter((file) => file.startsWith(`${target}/`));
    // Git lists a link to a folder as one file.
    return inside
      .map((file) => folder + file.slice(target.length))
      .flatMap((path) => read(path) ?? below(path, [...above, target]));
  }

  return { files, read, below, ownershipOf: ({ target }) => records.get(target) };
}

/** Why a file may not be copied, if there is a reason. */
function objectionTo({ path, target, text }: TeamFile): Left | undefined {
  if (PERSONAL.test(path) || PERSONAL.test(target)) return { path, message: "not copied, because it is personal" };

  // With no path, the scanner makes no allowance for a manual or a test.
  const [secret] = findSecrets(text, "");
  return secret && { path, message: `not copied, because line ${secret.line} holds a credential (${secret.rule})` };
}

/** What `read` makes of a file that may be copied. A file of the team's that we cannot read never stops an install. */
export function readIfAllowed<T>(file: TeamFile, left: Left[], read: () => T[]): T[] {
  const objection = objectionTo(file);
  if (!objection) return readIfValid(file, left, read);

  left.push(objection);
  return [];
}

export function readIfValid<T>({ path }: TeamFile, left: Left[], read: () => T[]): T[] {
  return recovering(read, ({ message }) => {
    left.push({ path, message: `not copied, because ${message}` });
    return [];
  });
}
