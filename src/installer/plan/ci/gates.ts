import { NO_COMMIT } from "../../../project/branches.ts";
import { CLI } from "../../../project/paths.ts";

// The shell lines of the gates job, which both CI systems run. They find the base in the variable `base`.

/** Where a CI system wants the results. */
export interface Outlet {
  /** Flags for `check`. They go to the base's runtime too, so every release must know them. */
  format: string[];
  /** The file of Markdown that the reviewer sees, as a shell word. */
  summary: string;
  /** Ends a command, and sends what it prints to that file. */
  toSummary: string;
}

export const ALL_BRANCHES = "origin '+refs/heads/*:refs/remotes/origin/*'";
export const IF_SHALLOW = 'if [ "$(git rev-parse --is-shallow-repository)" = true ]; then';

/** The report and the base's verdict. */
export function byBaseRules({ format, summary, toSummary }: Outlet): string[] {
  const check = ['node "$cli" check --root . --all --base "$base" --summary', summary, ...format].join(" ");

  return [
    "# The base's own runtime judges the change, before anything of the branch's has run.",
    'copy="$(mktemp -d)"',
    'home="$(git rev-parse --show-prefix).harness"',
    'cli="$copy/$home/cli"',
    'git worktree add --quiet --detach --no-checkout "$copy"',
    'if git cat-file -e "$base:$home" 2> /dev/null; then git -C "$copy" restore --source="$base" -- "$home"; fi',
    'case "$(node "$cli" check --help 2>&1)" in',
    "  *--base*)",
    `    node "$cli" report --root . --since "$base" ${toSummary}`,
    `    ${check} ;;`,
    "  *)",
    `    echo "The base has no harness that can judge a branch, so only this branch's rules do." ${toSummary}`,
    `    ${CLI} report --since "$base" ${toSummary} ;;`,
    "esac",
    'git worktree remove --force "$copy"',
  ];
}

/** The local gates on the whole tree, and then all of them on the change, so that an advisory which it brings in blocks. */
export function byOwnRules(outlet: Outlet): string[] {
  return [ownCheck(outlet), ownCheck(outlet, '--all --since "$base" --summary', outlet.summary)];
}

/** For a push to the default branch. `before` is the commit that it replaces, as a shell word. */
export function withoutBase(outlet: Outlet, before: string, checksSecrets: boolean): string[] {
  const whole = ownCheck(outlet, "--all --summary", outlet.summary);
  if (!checksSecrets) return [whole];

  return [
    whole,
    "# After a first push or a force-push, zeros make it read every commit since the install.",
    `if git merge-base ${before} HEAD > /dev/null 2>&1; then since=${before}; else since=${NO_COMMIT}; fi`,
    ownCheck(outlet, 'secrets --all --since "$since"'),
  ];
}

export function asScript(...lines: string[]): string {
  return `${lines.join("\n")}\n`;
}

function ownCheck({ format }: Outlet, ...words: string[]): string {
  return [CLI, "check", ...words, ...format].join(" ");
}
