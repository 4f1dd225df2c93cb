import { HOOK_MANAGERS } from "../../../ecosystem/hook-managers.ts";
import { checkoutAt } from "../../../project/checkouts.ts";
import { readText } from "../../../project/text.ts";
import { isOneOf, parseArguments } from "../arguments.ts";
import { askGit, isClone, isScratch, topOf } from "../checkouts.ts";
import { type Command, isKnown, UNKNOWN } from "../effect.ts";
import { below, covers, isBuildOutput, resolvePath, statOf } from "../places.ts";
import { parseGit } from "../shell/git.ts";
import { hasWildcard } from "../wildcard.ts";
import { commandsBefore, onCommand, type Rule, type RuleContext } from "./rule.ts";

/** The branch that a file of the git folder, such as HEAD, points to. Reading it is much faster than starting git. */
function branchIn(file: string, cwd: string): string | undefined {
  const checkout = isKnown(cwd.charAt(0)) ? checkoutAt(cwd) : undefined;
  const folder = file === "HEAD" ? checkout?.gitFolder : checkout?.commonFolder;
  return folder && /^ref: refs\/(?:heads|remotes\/origin)\/(.+)/.exec(readText(`${folder}/${file}`) ?? "")?.[1];
}

/** Whether a path is in a clone in the temp folder: one that is there, or one that this action makes. */
export function isInThrowawayClone(path: string, context: RuleContext): boolean {
  if (!isScratch(path, context)) return false;

  const top = topOf(path);
  if (top !== undefined) return isClone(top) && isScratch(top, context);

  return context.effects.some(({ kind, by }) => {
    if (kind !== "run") return false;

    const { verb, args, cwd } = parseGit(by);
    const [first, second] = parseArguments(args, "-b --branch --depth -o -c --filter").operands;
    const folder = resolvePath(cwd, (verb === "clone" ? second : first) ?? ".");
    return isOneOf(verb, "clone init") && isScratch(folder, context) && below(folder, path) !== undefined;
  });
}

/** The branch that is checked out when the command runs: an earlier command of the line may have changed it. */
function currentBranch(command: Command, context: RuleContext): string {
  let branch = branchIn("HEAD", parseGit(command).cwd) ?? UNKNOWN;

  for (const earlier of commandsBefore(command, context)) {
    const { verb, args } = parseGit(earlier);
    if (!isOneOf(verb, "checkout switch") || args.includes("--")) continue;

    const options = parseArguments(args, "-b -B -c -C");
    branch = options.values("-b -B -c -C")[0] ?? options.operands[0] ?? branch;
  }
  return branch === "-" ? UNKNOWN : branch;
}

interface Overwrite {
  /** `*` for every branch. */
  branch: string;
  /** A lease or a deletion: fine for a feature branch. */
  isCareful: boolean;
}

/** The remote branches whose history a push may replace. */
function overwrites(command: Command, context: RuleContext): Overwrite[] {
  const { verb, args } = parseGit(command);
  if (!isOneOf(verb, "push send-pack")) return [];

  const options = parseArguments(args, "-o --push-option --repo --receive-pack");
  if (options.has("-n --dr[y-run] --help")) return [];

  const isForced = options.has("-f --for[ce] --m[irror]");
  const isCareful = options.has("--force-w[ith-lease] -d --de[lete]");
  const named = options.operands.slice(1);
  const implied = options.has("--al[l] --br[anches] --m[irror]") ? "*" : options.has("--tags") ? UNKNOWN : "HEAD";

  return (named.length > 0 ? named : [implied]).flatMap((refspec) => {
    const isBlunt = isForced || refspec.startsWith("+");
    if (!isBlunt && !isCareful && !refspec.startsWith(":")) return [];

    const target = refspec.slice(refspec.lastIndexOf(":") + 1).replace(/^\+?(refs\/heads\/)?/, "");
    const isDeletion = options.has("-d --de[lete]") || refspec.startsWith(":");
    if (isDeletion && !isKnown(target)) return [];
    return [{ branch: isOneOf(target, "HEAD @") ? currentBranch(command, context) : target, isCareful: !isBlunt }];
  });
}

function isMain(branch: string, root: string): boolean {
  return isOneOf(branch, "main master trunk *") || branch === branchIn("refs/remotes/origin/HEAD", root);
}

function isFeature(branch: string): boolean {
  return (
    isKnown(branch.charAt(0)) && !/^(develop|development|dev|staging|production|prod|release(\/.*)?)$/.test(branch)
  );
}

/** Whether restoring these paths takes back edits in a folder, where it is easy not to know of them all. */
function takesEditedFolder(paths: readonly string[], cwd: string): boolean {
  const folders = paths.filter((path) => hasWildcard(path) || statOf(resolvePath(cwd, path))?.isDirectory());
  const many = folders.filter((path) => !statOf(resolvePath(cwd, path))?.isFile());
  return many.length > 0 && Boolean(askGit(cwd, "status", "--porcelain", "--untracked-files=no", "--", ...many));
}

function discardsWork(command: Command, context: RuleContext): boolean {
  if (!discards(command, context)) return false;

  // These point git at another repository than the one that it runs in.
  const isAimedElsewhere =
    command.args.some((word) => /^--(git-dir|work-tree)/.test(word)) ||
    ["GIT_DIR", "GIT_WORK_TREE"].some((name) => command.variables.has(name));
  return isAimedElsewhere || !isInThrowawayClone(parseGit(command).cwd, context);
}

/** Many clean scripts are `git clean -xdf node_modules dist`: they name folders in which git tracks nothing. */
function cleansBuildOutput(command: Command): boolean {
  const { verb, args, cwd } = parseGit(command);
  if (verb !== "clean") return false;

  const paths = parseArguments(args, "-e --exclude").operands;
  if (paths.length === 0 || !paths.every(isKnown)) return false;
  return paths.every(isBuildOutput) || askGit(cwd, "ls-files", "--", ...paths) === "";
}

function discards(command: Command, { root }: RuleContext): boolean {
  const { verb, args, cwd, settings } = parseGit(command);
  if (!isOneOf(verb, "reset clean checkout switch restore rm checkout-index read-tree stash reflog")) return false;

  const options = parseArguments(args, "-e --exclude -b -B -c -C -s --source");
  const isWholeTree = (path: string): boolean =>
    isOneOf(path, `. ./ * ./* ./${UNKNOWN} :/ :/. :/* :(top)`) || (path !== "" && covers(resolvePath(cwd, path), root));
  const takesMany = (paths = options.operands): boolean =>
    !options.has("-p --patch --ours --theirs") && (options.operands.some(isWholeTree) || takesEditedFolder(paths, cwd));
  if (options.has("-h --help")) return false;

  switch (verb) {
    case "reset":
      return options.has("--h[ard]");
    case "clean":
      return (options.has("-f --f[orce]") || settings.has("clean.requireforce")) && !options.has("-n --d[ry-run] -i");
    case "checkout": {
      if (args.includes("--")) return takesMany(args.slice(args.indexOf("--") + 1));
      if (options.has("-f --f[orce]")) return true;

      // A branch may be named like a folder, as `docs` often is, and git then takes it for the branch.
      const [first = ""] = options.operands;
      const isBranch = (): boolean =>
        askGit(cwd, "rev-parse", "--verify", "--quiet", `${first}^{commit}`) !== undefined;
      return takesMany() && (!isBranch() || takesMany(options.operands.slice(1)));
    }
    case "switch":
      return options.has("-f --for[ce] --di[scard-changes]");
    case "restore":
      return (options.has("-W --w[orktree]") || !options.has("-S --st[aged]")) && takesMany();
    case "rm":
      return options.has("-f --f[orce]") && !options.has("--cached -n --dry-run") && takesMany();
    case "checkout-index":
      return options.has("-f --f[orce]") && options.has("-a --a[ll]") && !options.has("--prefix");
    case "read-tree":
      return options.has("--res[et]") && options.has("-u");
    case "stash":
      return args[0] === "clear" || (args[0] === "drop" && args[1] === UNKNOWN);
    case "reflog":
      return (
        args[0] === "expire" && options.values("--exp[ire] --expire-u[nreachable]").some((at) => isOneOf(at, "now all"))
      );
    default:
      return false;
  }
}

function skipsHooks(command: Command): boolean {
  const { verb, args, settings } = parseGit(command);
  const commitsVersion = isOneOf(command.name, "npm pnpm yarn lerna") && command.args[0] === "version";
  if (!commitsVersion && !isOneOf(verb, "commit push merge rebase pull am cherry-pick revert")) return false;

  const valued = "-m --message -F --file -C -c -t --author --date --fixup --squash --trailer -o --push-option -X";
  // `-uno` and `-S<key>` carry their value with them, and its letters are not options.
  const words = args.map((word) => (/^-[uS]\w+$/.test(word) ? word.slice(0, 2) : word));
  const options = parseArguments(words, verb === "commit" ? valued.replace(" -o", "") : valued);

  const switches = Object.values(HOOK_MANAGERS).flatMap((manager) => Object.entries(manager.offSwitches));

  return (
    options.has(verb === "commit" ? "-n --no-veri[fy]" : "--no-veri[fy]") ||
    (commitsVersion && command.args.some((word) => isOneOf(word, "--no-commit-hooks --commit-hooks=false"))) ||
    settings.has("core.hookspath") ||
    /hookspath/i.test(command.variables.get("GIT_CONFIG_PARAMETERS")?.[0] ?? "") ||
    switches.some(([name, off]) => off.test(command.variables.get(name)?.[0] ?? ""))
  );
}

export const gitRules: Rule[] = [
  {
    id: "force-push-main",
    summary: "overwrites or deletes the main branch on the remote",
    advice: "Everyone builds on that history. Push a feature branch and open a pull request, or use `git revert`.",
    matches: onCommand((command, context) =>
      overwrites(command, context).some(({ branch }) => isMain(branch, context.root)),
    ),
  },
  {
    id: "force-push",
    summary: "force-pushes without a lease, or to a branch that may be shared",
    advice: "That can erase other people's commits. Use `git push --force-with-lease origin <feature-branch>`.",
    matches: onCommand((command, context) =>
      overwrites(command, context).some(({ branch, isCareful }) => !isCareful || !isFeature(branch)),
    ),
  },
  {
    id: "discard-work",
    summary: "throws away uncommitted or stashed work",
    advice: "Git cannot restore it. Set it aside with `git stash push -u`, or restore single files by name.",
    matches: (effect, context) =>
      effect.kind === "run" && !(effect.origin && cleansBuildOutput(effect.by)) && discardsWork(effect.by, context),
  },
  {
    id: "skip-hooks",
    summary: "skips the git hooks",
    advice: "They run the project's checks. Fix what they report, then run the command without the bypass.",
    matches: onCommand(skipsHooks),
  },
];
