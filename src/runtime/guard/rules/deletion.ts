import { type Effect, isKnown } from "../effect.ts";
import {
  below,
  covers,
  isBuildOutput,
  isInTemp,
  nameOf,
  type Places,
  parentOf,
  realPath,
  resolvePath,
  segmentsOf,
  TEMP_FOLDERS,
} from "../places.ts";
import { matchesName } from "../wildcard.ts";
import type { Rule } from "./rule.ts";

/** The tree that an effect deletes, with links above it followed. `folder/*` counts as the folder. */
function deletedTree(effect: Effect): string | undefined {
  if (effect.kind !== "delete" || !effect.recursive) return undefined;

  const { path } = effect;
  const located = path.includes("/") ? resolvePath(realPath(parentOf(path)), `./${nameOf(path)}`) : path;
  return located.replace(/(\/(\*+|\.\*|\.\[[!^]\.\]\*|\.\?\?\*))+$/, "") || "/";
}

export function isRootOrHome(folder: string, { home }: Places): boolean {
  return covers(folder, home) || /^([a-z]:|\/mnt\/[a-z])?(\/(users|home)(\/[^/]+)?|\/root|\/)?$/i.test(folder);
}

/** What holds history in .git, and our checkpoints. Other tools keep state files there, which they make again. */
const GIT_DATA =
  "head index config packed-refs shallow objects refs reftable logs info modules worktrees lfs annex svn git-crypt harness";

/** A stale lock or a stuck rebase is cleared by hand; hooks have a rule of their own. */
function isInGitFolder(file: string, root: string): boolean {
  const inside = below(`${root}/.git`, file);
  if (inside === undefined) return covers(file, `${root}/.git`);

  const [entry = "*"] = segmentsOf(inside);
  const isData =
    !isKnown(entry) ||
    /^(harness-(?!hooks)|sharedindex|config)/.test(entry) ||
    GIT_DATA.split(" ").some((name) => matchesName(entry, name));
  return isData && !/(\.lock|\.pid|\.log|\.swp|_HEAD|MSG)$|^(modules|worktrees)\/./i.test(inside);
}

export const deletionRules: Rule[] = [
  {
    id: "delete-root-or-home",
    summary: "deletes a whole disk or home folder",
    advice: "Nothing could bring it back. Name the one folder in the repository that should go.",
    matches: (effect, places) => {
      const emptied = effect.kind === "delete" && nameOf(effect.path) === "*" ? parentOf(effect.path) : undefined;
      const tree = deletedTree(effect) ?? emptied;
      return tree !== undefined && isRootOrHome(tree, places);
    },
  },
  {
    id: "delete-repository",
    summary: "deletes the repository or its .git folder",
    advice: "Uncommitted work and local history would be lost. Name the folders that should go, such as `dist`.",
    matches: (effect, { root }) => {
      if (effect.kind !== "delete") return false;

      const tree = deletedTree(effect);
      return tree === undefined
        ? below(`${root}/.git`, effect.path) !== undefined && isInGitFolder(effect.path, root)
        : isInGitFolder(tree, root);
    },
  },
  {
    id: "delete-outside",
    summary: "deletes a tree outside the repository and the temp folder",
    advice: "Git cannot restore it. Use the tool's own clean command, or ask a person to delete it.",
    matches: (effect, places) => {
      const tree = deletedTree(effect);
      if (tree === undefined || !isKnown(tree.charAt(0))) return false;

      const isTempItself = effect.kind === "delete" && [places.tmp, ...TEMP_FOLDERS].includes(effect.path);
      return isTempItself || (below(places.root, tree) === undefined && !isInTemp(tree, places));
    },
  },
  {
    id: "delete-unknown",
    typedOnly: true,
    summary: "deletes a tree whose place is known only once the command runs",
    advice: "An empty or stale variable could point anywhere. Write the path out, or set it in the same command.",
    matches: (effect) => {
      const tree = deletedTree(effect);
      return tree !== undefined && !isKnown(tree.charAt(0)) && !isBuildOutput(tree);
    },
  },
  {
    id: "delete-recursive",
    typedOnly: true,
    summary: "deletes a tree",
    advice:
      "This policy leaves that to people. Delete single files, use `git rm -r`, or run the project's clean script.",
    matches: (effect) => effect.kind === "delete" && effect.recursive,
  },
];
