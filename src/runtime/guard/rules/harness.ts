import { existsSync } from "node:fs";
import { CLIENT_SETTINGS } from "../../../ecosystem/clients/index.ts";
import { filesOf, HOOK_MANAGERS } from "../../../ecosystem/hook-managers.ts";
import { vaultOf } from "../../../project/checkouts.ts";
import { CLI, PATHS } from "../../../project/paths.ts";
import { readText } from "../../../project/text.ts";
import { LEDGER, listStamps, STAMP, stampedSpec } from "../../specs/frozen-files.ts";
import { isOneOf, isRehearsal, parseArguments, saysAny } from "../arguments.ts";
import { type Command, type Effect, type FileEffect, isKnown } from "../effect.ts";
import { below, covers, nameOf, type Places, realPath, resolvePath, segmentsOf } from "../places.ts";
import { parseGit } from "../shell/git.ts";
import { hasWildcard } from "../wildcard.ts";
import { changesPackageHooks } from "./package-hooks.ts";
import { onCommand, type Rule } from "./rule.ts";

/** What enforcement rests on, relative to the repository. A slash at the end marks a folder. */
export const PROTECTED_PATHS: readonly string[] = [
  PATHS.policy,
  PATHS.baseline,
  `${PATHS.accepted}/`,
  PATHS.config,
  PATHS.manifest,
  PATHS.launcher,
  PATHS.packageScope,
  PATHS.mcpServers,
  `${PATHS.runtime}/`,
  `${PATHS.packs}/`,
  `${PATHS.local}/cache/`,
  `${PATHS.local}/proofs/`,
  PATHS.githubWorkflow,
  PATHS.githubUpgrade,
  PATHS.gitlabJobs,

  ...CLIENT_SETTINGS,
  ".git/hooks/",
  ".git/harness-hooks/",
  ".git/config",
  ".githooks/",
  ...Object.values(HOOK_MANAGERS).flatMap(filesOf),
];

/** Whether an effect changes one of `files`, something in one, or a folder above one. */
function changesAny(effect: FileEffect, files: readonly string[]): boolean {
  return [...new Set([effect.path, realPath(effect.path)])].some((path) => {
    const segments = segmentsOf(path);

    return files.some((file) => {
      const depth = segmentsOf(file).length;
      // Only a folder has anything below it: `*/dist` is not about opencode.json.
      if (segments.length > depth && !file.endsWith("/")) return false;

      const reached = segments.slice(0, depth).join("/");
      if (!covers(reached, file)) return false;

      // Copying a folder over `.harness` replaces what is in it. Copying into the repository is everyday work.
      if (segments.length < depth && effect.kind === "write") return nameOf(path).startsWith(".") && existsSync(file);

      // Many tools share these folders, so deleting one matters only while the file is in it.
      if (segments.length < depth && isOneOf(nameOf(path), ".config .gitlab workflows")) return existsSync(file);

      // `rm *.json` touches opencode.json only where there is one.
      return !hasWildcard(reached) || existsSync(file);
    });
  });
}

function changesProtectedFile(effect: Effect, { root, home }: Places): boolean {
  if (effect.kind !== "write" && effect.kind !== "delete") return false;

  // The same files in the home folder can switch a project's hooks off.
  const personal = CLIENT_SETTINGS.map((file) => `${home}/${file}`);
  return changesAny(effect, [...PROTECTED_PATHS.map((file) => `${root}/${file}`), ...personal]);
}

/** Our own commands, as they are given after the program's name. */
function harnessArguments({ name, args, cwd }: Command): readonly string[] | undefined {
  if (name === "create-harness") return args;
  if (!isOneOf(name, "node bun npm pnpm yarn")) return undefined;

  const [first = "", second = "", ...rest] = parseArguments(args, "", true).operands;
  if (isOneOf(first, "create init") && /^harness(@|$)/.test(second)) return rest.filter((word) => word !== "--");

  // Any checkout's launcher will do, and so will one in a folder that only running the command would tell.
  const script = resolvePath(cwd, first).toLowerCase();
  const isLauncher = script.endsWith(`/${PATHS.launcher}`) || (!isKnown(script) && nameOf(script) === "cli");
  return isLauncher ? [second, ...rest] : undefined;
}

function weakensByCommand(command: Command, places: Places): boolean {
  const git = parseGit(command);
  if (git.verb === "config") {
    const options = parseArguments(git.args, "-f --file");
    const key = options.operands.findIndex((word) => word.toLowerCase() === "core.hookspath");
    const unsets = options.has("--unset --unset-all") || options.operands[0] === "unset";
    return key !== -1 && (unsets || key < options.operands.length - 1);
  }

  const args = harnessArguments(command);
  if (!args) return Object.values(HOOK_MANAGERS).some(({ uninstallers }) => saysAny(command, uninstallers ?? {}));

  const options = parseArguments(args, "--preset --gates --level --agents --packs --to");
  const [verb, action, ...paths] = options.operands;
  if (isRehearsal(command) || options.has("--check") || verb === "explain") return false;
  if (verb === "undo") {
    const restored = action === "restore" ? paths.map((path) => resolvePath(command.cwd, path)) : [];
    return restored.some((path) => changesProtectedFile({ kind: "write", path, content: "" }, places));
  }
  if (verb === "baseline") return options.has("--grow");
  if (verb === "setup") return options.has("--off");
  if (isOneOf(verb, "accept check score audit doctor detect list")) return false;

  return (
    verb === "uninstall" ||
    options.has("--no-hooks --no-ci --agents --packs --update-packs") ||
    options.values("--preset").some((preset) => preset.toLowerCase() !== "strict") ||
    options.values("--level").some((level) => level !== "4") ||
    options.values("--gates").some((gates) => gates.split(",").some((gate) => !gate.startsWith("+")))
  );
}

/** The gates that an `accept` names. An agent's `accept` that names none takes only findings of the tests gate. */
function gatesAccepted(command: Command): string[] {
  const args = harnessArguments(command);
  const options = args && parseArguments(args, "--reason --gate --since");
  if (options?.operands[0] !== "accept" || options.has("--help -h")) return [];

  const named = options.values("--gate").flatMap((value) => value.toLowerCase().split(","));
  return named.length > 0 ? named : ["tests"];
}

export const ACCEPT_TESTS = "accept-tests";
export const ACCEPT_FINDINGS = "accept-findings";

export const harnessRules: Rule[] = [
  {
    id: "weaken-harness",
    summary: "changes the harness's policy, baseline, runtime, packs or hooks",
    advice: "They hold the agent to account, so a person decides. Fix the finding, or say what should change and why.",
    matches: (effect, context) =>
      changesPackageHooks(effect, context) ||
      (effect.kind === "run" ? weakensByCommand(effect.by, context) : changesProtectedFile(effect, context)),
  },
  {
    id: ACCEPT_FINDINGS,
    summary: "accepts findings of a gate other than tests",
    advice: "Only a person may set those aside. Fix the finding, or tell the user why it is a false alarm.",
    matches: onCommand((command) => gatesAccepted(command).some((gate) => gate !== "tests")),
  },
  {
    id: ACCEPT_TESTS,
    summary: "accepts a weakened test or check",
    advice: "This team leaves that to a person. Put the check back, or tell the user why it has to change.",
    matches: onCommand((command) => gatesAccepted(command).includes("tests")),
  },
];

export const SELF_APPROVAL = "self-approval";

/** In force under every policy, and the one refusal that `allow` cannot lift. */
export const selfApproval: Rule = {
  id: SELF_APPROVAL,
  summary: "allows a refused call, or changes the store of checkpoints and passes",
  advice: "Only a person may do that. Tell the user what was refused, and why it is needed.",
  matches: (effect, { root }) => {
    if (effect.kind === "run") return runsAllow(effect.by);
    if (effect.kind !== "write" && effect.kind !== "delete") return false;

    const vault = resolvePath("/", vaultOf(root));
    return [effect.path, realPath(effect.path)].some((path) => below(vault, path) !== undefined);
  },
};

function runsAllow(command: Command): boolean {
  const args = harnessArguments(command);
  return args !== undefined && parseArguments(args).operands[0] === "allow" && !isRehearsal(command);
}

/** In force under every policy. */
export const frozenSpec: Rule = {
  id: "frozen-spec",
  summary: "changes a frozen spec, or the record of which specs are frozen",
  advice: `Work is checked against it as it was agreed. A change is the next version: \`${CLI} spec new <topic>\`. After a merge, \`${CLI} mend\` settles conflicts.`,
  matches: (effect, { root }) => {
    if (effect.kind !== "write" && effect.kind !== "delete") return false;

    if (effect.path.endsWith(STAMP) && below(`${root}/${PATHS.specs}`, effect.path) !== undefined) return true;

    const frozen = frozenFiles(root);
    // With nothing frozen yet, deleting a folder above the ledger loses nothing.
    if (frozen.length === 0) return below(`${root}/${LEDGER}`, effect.path) === "";
    return changesAny(
      effect,
      [LEDGER, ...frozen].map((file) => `${root}/${file}`),
    );
  },
};

/** The ledger is searched and not parsed, so that conflict markers in it neither thaw a spec nor stop every edit. */
function frozenFiles(root: string): string[] {
  const listed = readText(`${root}/${LEDGER}`)?.match(/(?<=")[^"\n]+\.ya?ml(?="\s*:)/gi) ?? [];
  return [...listed, ...listStamps(root).flatMap((stamp) => [stamp, stampedSpec(stamp)])];
}
