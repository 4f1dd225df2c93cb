import { CI_CHECKS, type CiCheck, type CiJob } from "../../project/config/workspaces.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Found, Sources } from "./commands/choose.ts";
import { anyOf, asText } from "./commands/hazards.ts";
import { toolsFor } from "./commands/kinds.ts";
import { quoted, type Words } from "./commands/words.ts";
import { applies, filesMatching, type Site } from "./signs.ts";
import type { Part } from "./survey.ts";
import { upFrom, within } from "./tree.ts";

/** Programs that need a browser, a service or secrets, or that our set-up does not install. */
const NOT_ON_A_RUNNER = anyOf(
  "playwright|cypress|wdio|karma|ng test|docker|docker-compose|dotenv|env-cmd|doppler|infisical",
  "golangci-lint|staticcheck|swiftlint|hadolint|xcodebuild",
);

/** The lint, typecheck and test commands that no CI runs yet, and what it takes to run them. */
export function proposeCiJobs(found: Found[], ciCommands: string, sources: Sources): CiJob[] {
  const isCovered = coverage(found, ciCommands, sources);
  const byFolder = new Map(found.map((workspace) => [workspace.site.folder, workspace]));
  const jobs = new Map<string, CiJob>();

  for (const workspace of found) {
    const [main] = workspace.parts;
    const monorepo = byFolder.get(main?.memberOf ?? "");

    const checks = CI_CHECKS.filter((check) => {
      const command = workspace.commands[check];
      if (command === undefined || monorepo?.commands[check] !== undefined) return false;

      const leaves = sources.expander.expandLine(command, workspace.site.folder);
      return !isCovered(check, command, leaves) && canRun(workspace, check, leaves, sources.catalogue);
    });
    // With no language, nothing says which tools a command needs, unless the team wrote it down.
    const isKnown = main !== undefined || workspace.stacks.some((id) => sources.catalogue.teamIds.includes(id));
    if (checks.length === 0 || !isKnown) continue;

    const path = main?.manager?.home ?? workspace.site.folder;
    const job = jobs.get(path) ?? { path, toolchains: {}, setup: [], checks: {} };
    for (const part of workspace.parts) addSetup(job, part, sources.catalogue);
    job.checks[workspace.site.folder] = checks;
    jobs.set(path, job);
  }
  return [...jobs.values()];
}

/** Whether the repository's own CI runs a check: the same command, or the same tool behind another command. */
function coverage(
  found: Found[],
  ciCommands: string,
  { expander }: Sources,
): (check: CiCheck, command: string, leaves: Words[]) => boolean {
  const named = found.map(({ site }) => site.folder).filter((folder) => ciCommands.includes(folder));
  const script = [...new Set(ciCommands.split("\n"))].join("\n");
  const ciLeaves = [...new Set([".", ...named])].flatMap((folder) => expander.expandLine(script, folder));
  const ciTools = new Map(CI_CHECKS.map((check) => [check, new Set(toolsFor(check, [...new Set(ciLeaves)]))]));
  const isOneLanguage = new Set(found.map(({ parts }) => parts[0]?.language.id)).size === 1;

  return (check, command, leaves) => {
    const tools = ciTools.get(check) ?? new Set();
    if (isOneLanguage && tools.size > 0) return true;
    return ciCommands.includes(command) || toolsFor(check, leaves).some((tool) => tools.has(tool));
  };
}

function canRun({ site, stacks, commands }: Found, check: CiCheck, leaves: Words[], catalogue: Catalogue): boolean {
  if (/^(just|task) /.test(commands[check] ?? "")) return false;
  if (leaves.some((words) => NOT_ON_A_RUNNER.test(asText(words)))) return false;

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
  const home = { ...part.site, folder: part.manager.home };
  if (bootstrap) job.setup.push(bootstrap.replace("{version}", part.manager.version ?? usual));

  for (const { run, each } of install.filter((step) => applies(home, step))) {
    const files = each === undefined ? [""] : filesMatching(home, each);
    job.setup.push(...files.map((file) => run.split("{file}").join(quoted(file))));
  }
}

function declaredVersion({ tree, folder }: Site, versionFrom: Record<string, string>): string | undefined {
  const versions = Object.entries(versionFrom).flatMap(([file, pattern]) =>
    upFrom(folder).flatMap((parent) => new RegExp(pattern, "m").exec(tree.read(within(parent, file)) ?? "")?.slice(1)),
  );
  return versions.find((version) => version !== undefined);
}
