import { lockfilesOf } from "../../ecosystem/manifests/package-managers.ts";
import { foldersUp, joinPath } from "../../ecosystem/paths.ts";
import { quoted } from "../../ecosystem/shell.ts";
import type { Leaf } from "../../ecosystem/tasks/follow.ts";
import { anyOf, asText } from "../../ecosystem/tools/kinds.ts";
import { CI_CHECKS, type CiCheck, type CiJob } from "../../project/config/workspaces.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Sources } from "./commands/candidate.ts";
import type { Found } from "./commands/choose.ts";
import { toolsAmong } from "./commands/kinds.ts";
import { applies, filesOfSite, type Site } from "./signs.ts";
import type { Starters } from "./starters.ts";
import type { Part } from "./survey.ts";

/** Programs that need a browser, a service or secrets, or that our set-up does not install. */
const NOT_ON_A_RUNNER = anyOf(
  "playwright|cypress|wdio|karma|ng test|docker|docker-compose|dotenv|env-cmd|doppler|infisical",
  "golangci-lint|staticcheck|swiftlint|hadolint|xcodebuild",
);

type ToolsByCheck = Record<CiCheck, Set<string>>;

/** The lint, typecheck and test commands that no CI runs yet, and what it takes to run them. */
export function proposeCi(
  found: Found[],
  sources: Sources,
  starters: Starters,
): { ciJobs: CiJob[]; ciElsewhere: CiCheck[] } {
  const { catalogue, evidence } = sources;
  const ciCommands = evidence.ciText;
  const ciTools = byCheck((check) => toolsAmong(check, evidence.inCi));
  const isWanted = wantedIn(found, ciCommands, ciTools, sources);
  const jobs = new Map<string, CiJob>();

  for (const workspace of found) {
    const { site, parts, stacks } = workspace;
    const checks = CI_CHECKS.filter((check) => isWanted(workspace, check));
    // With no language, nothing says which tools a command needs, unless the team wrote it down.
    const isKnown = parts.length > 0 || stacks.some((id) => catalogue.teamIds.includes(id));
    // A starter may bring the first test, and its job needs the same set-up.
    const mayGainTest = Object.hasOwn(starters, site.folder) && !workspace.commands.test;
    if (!isKnown || (checks.length === 0 && !mayGainTest)) continue;

    const path = parts[0] ? installFolder(parts[0]) : site.folder;
    const job = jobs.get(path) ?? { path, toolchains: {}, setup: [], checks: {} };
    for (const part of parts) addSetup(job, part, catalogue);
    job.checks[site.folder] = checks;
    jobs.set(path, job);
  }

  const isElsewhere = (check: CiCheck): boolean =>
    found.some(
      ({ commands: { [check]: command } }) => command && (ciTools[check].size > 0 || runsCommand(ciCommands, command)),
    );
  return { ciJobs: [...jobs.values()], ciElsewhere: CI_CHECKS.filter(isElsewhere) };
}

/** The versions that the project pins, of the package managers that CI installs by version. The root's comes first. */
export function proposeManagerVersions(found: Found[]): Record<string, string> {
  const pins = found
    .flatMap(({ parts }) => parts.flatMap(({ manager }) => manager ?? []))
    .flatMap(({ profile, version }) =>
      version && profile.bootstrap?.includes("{version}") ? [[profile.id, version]] : [],
    );
  return Object.fromEntries(pins.reverse());
}

/** As whole words: `npm run lint:docs` is not `npm run lint`. */
function runsCommand(ciCommands: string, command: string): boolean {
  const spaced = (text: string): string => ` ${text.replace(/[\s;&|()"']+/g, " ").trim()} `;
  return spaced(ciCommands).includes(spaced(command));
}

function wantedIn(
  found: Found[],
  ciCommands: string,
  ciTools: ToolsByCheck,
  sources: Sources,
): (workspace: Found, check: CiCheck) => boolean {
  const hasChecks = CI_CHECKS.some((check) => ciTools[check].size > 0);
  const isOneLanguage = new Set(found.map(({ parts }) => parts[0]?.language.id)).size === 1;

  const leavesOf = ({ site, commands }: Found, check: CiCheck): Leaf[] =>
    sources.expander.expandLine(commands[check] ?? "", site.folder);
  const homes = new Set(found.flatMap(({ parts }) => parts.filter((part) => part.isMember).map((part) => part.home)));
  const monorepos = found.filter(({ site }) => homes.has(site.folder));
  const monorepoTools = byCheck((check) => monorepos.flatMap((top) => toolsAmong(check, leavesOf(top, check))));

  return (workspace, check) => {
    const command = workspace.commands[check];
    if (command === undefined || runsCommand(ciCommands, command)) return false;
    // A team that chose its checks and left this one out may well fail it today.
    if (hasChecks && check !== "test" && workspace.inferred.includes(check)) return false;

    const leaves = leavesOf(workspace, check);
    const isRunBy = (tools: Set<string>): boolean =>
      isOneLanguage ? tools.size > 0 : toolsAmong(check, leaves).some((tool) => tools.has(tool));
    if (isRunBy(ciTools[check]) || (workspace.parts[0]?.isMember && isRunBy(monorepoTools[check]))) return false;

    return canRun(workspace, check, leaves, sources.catalogue);
  };
}

function byCheck(toolsOf: (check: CiCheck) => string[]): ToolsByCheck {
  return { lint: new Set(toolsOf("lint")), typecheck: new Set(toolsOf("typecheck")), test: new Set(toolsOf("test")) };
}

function canRun({ site, stacks, commands }: Found, check: CiCheck, leaves: Leaf[], catalogue: Catalogue): boolean {
  if (/^(just|task) /.test(commands[check] ?? "")) return false;
  if (leaves.some(({ words }) => NOT_ON_A_RUNNER.test(asText(words)))) return false;

  const limits = stacks.flatMap((id) => catalogue.get(id).notInCi);
  return !limits.some((limit) => limit.checks.includes(check) && applies(site, limit));
}

function addSetup(job: CiJob, part: Part, catalogue: Catalogue): void {
  const profile = part.stacks.map((id) => catalogue.get(id)).find(({ toolchain }) => toolchain);
  if (!profile?.toolchain || profile.id in job.toolchains) return;

  const { version, versionFrom } = profile.toolchain;
  job.toolchains[profile.id] = declaredVersion(part.site, versionFrom) ?? version;
  if (!part.manager) return;

  const { bootstrap, install, version: usual = "" } = part.manager.profile;
  const home = { ...part.site, folder: installFolder(part) };
  if (bootstrap) job.setup.push(bootstrap.replace("{version}", part.manager.version ?? usual));

  const tools = part.stacks.flatMap((id) => catalogue.get(id).setup).filter((step) => applies(part.site, step));
  job.setup.push(...tools.map(({ run }) => run).filter((run) => run !== bootstrap));

  for (const { run, each } of install.filter((step) => applies(home, step))) {
    const files = each === undefined ? [""] : filesOfSite(home, each);
    job.setup.push(...files.map((file) => run.replace("{extras}", extrasOf(part)).split("{file}").join(quoted(file))));
  }
}

const DEVELOPMENT_EXTRA = /^(dev|develop(ment)?|tests?|testing|lint|typing)$/;

/** Such as "[dev,test]", or nothing. */
function extrasOf({ manifests }: Part): string {
  const wanted = manifests.flatMap(({ extras = [] }) => extras).filter((name) => DEVELOPMENT_EXTRA.test(name));
  return wanted.length > 0 ? `[${wanted.join(",")}]` : "";
}

/** A member with a lockfile of its own is installed by itself, with its own package manager. */
function installFolder({ folder, home, manager, site }: Part): string {
  const isLocked = lockfilesOf(manager?.profile.id ?? "").some((file) => filesOfSite(site, file).length > 0);
  return isLocked ? folder : home;
}

function declaredVersion({ tree, folder }: Site, versionFrom: Record<string, string>): string | undefined {
  const versions = Object.entries(versionFrom).flatMap(([file, pattern]) =>
    foldersUp(folder).flatMap((parent) =>
      new RegExp(pattern, "m").exec(tree.read(joinPath(parent, file)) ?? "")?.slice(1),
    ),
  );
  return versions.find((version) => version !== undefined);
}
