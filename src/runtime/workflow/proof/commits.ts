import { USUAL_DEFAULT_BRANCHES } from "../../../project/branches.ts";
import { commitThatAdded, filesInLog, tryGit } from "../../../project/git.ts";
import { PATHS } from "../../../project/paths.ts";
import { isWorkRecord } from "./tree.ts";

const TRUNK_REFS = [
  ...["HEAD", ...USUAL_DEFAULT_BRANCHES].map((name) => `refs/remotes/*/${name}`),
  ...USUAL_DEFAULT_BRANCHES.map((name) => `refs/heads/${name}`),
];

/** How many commits that only touch work records may lie on top of the latest work. */
const LOOK_BACK = 10;

function filesOf(root: string, ...range: string[]): string[] {
  return (filesInLog(root, range) ?? []).filter((file) => !isWorkRecord(file));
}

/** The default branches, local and remote, less the one that is checked out. */
function trunkRefs(root: string, ...filter: string[]): string[] {
  const refs = tryGit(root, ["for-each-ref", "--format=%(HEAD)%(refname)", ...filter, ...TRUNK_REFS]) ?? "";
  return refs.split("\n").flatMap((line) => (line.startsWith(" ") ? [line.trim()] : []));
}

/** The files of the commits since `base`. A branch that was merged in counts, and the trunk's own commits do not. */
export function committedSince(root: string, base: string): string[] {
  const merged = filesOf(root, "HEAD", "--not", base, ...trunkRefs(root, "--no-contains=HEAD"));
  return [...filesOf(root, "--first-parent", "--no-merges", `${base}..HEAD`), ...merged];
}

/** The files of this branch's own commits. Undefined where there is no trunk to tell them from. */
export function committedOnBranch(root: string): string[] | undefined {
  const trunks = trunkRefs(root);
  return trunks.length === 0 ? undefined : filesOf(root, "HEAD", "--not", ...trunks);
}

/** Where this branch left the trunk, or else where the harness was installed. */
export function startOfBranch(root: string): string | undefined {
  const trunks = trunkRefs(root);
  return trunks.length === 0 ? commitThatAdded(root, PATHS.config) : tryGit(root, ["merge-base", "HEAD", ...trunks]);
}

export function committedSinceInstall(root: string): string[] {
  const install = commitThatAdded(root, PATHS.config);
  return install === undefined ? [] : filesOf(root, `${install}..HEAD`);
}

/** The files of this branch, or else of the last commit that changed any since the harness was installed. */
export function latestWork(root: string): string[] {
  const onBranch = committedOnBranch(root);
  if (onBranch?.length) return onBranch;

  const install = commitThatAdded(root, PATHS.config);
  const range = ["--first-parent", `--max-count=${LOOK_BACK}`, install ? `${install}..HEAD` : "HEAD"];

  for (const commit of tryGit(root, ["rev-list", ...range, "--"])?.match(/\w+/g) ?? []) {
    const files = filesOf(root, `${commit}^..${commit}`);
    if (files.length > 0) return files;
  }
  return [];
}
