import { FROM_LEVEL } from "../../project/config/answers.ts";
import type { Project } from "../../project/config/index.ts";
import { isHarnessError } from "../../project/errors.ts";
import { listFiles } from "../../project/git.ts";
import { type Manifest, readManifest } from "../../project/manifest.ts";
import { once } from "../../project/memo.ts";
import { PATHS } from "../../project/paths.ts";
import { BLINDNESS_REMEDY, blindness } from "../gates/engine/exclusions.ts";
import { enabledGateIds } from "../gates/registry.ts";
import { probeCommands } from "./commands.ts";
import { probeGitHook } from "./git-hook.ts";
import { type HookProbe, probeHooks } from "./hooks/index.ts";
import { probeCheckout, probeIgnored, probeLocalFiles, probeRuntime } from "./installation.ts";
import { failed, type Probe, REINSTALL, warned } from "./probe.ts";
import { probeUndo } from "./undo.ts";

export interface DoctorReport {
  ok: boolean;
  probes: HookProbe[];
}

/** With `ci`, what only a developer's clone has is skipped. */
export async function runDoctor(project: Project, { ci = false } = {}): Promise<DoctorReport> {
  // Every other probe would take these files for deleted.
  const checkout = probeCheckout(project.root);
  if (checkout) return toReport([checkout]);

  return toReport([
    ...(await probeInstallation(project, ci)),
    ...(await probeHooks(project.root, project.config, ci)),
    await probeUndo(project),
    ...probeHookSettings(project),
    ...probeExcludes(project),
    ...probeCommands(project, ci),
  ]);
}

/** For a repository with no harness: only the hooks that its clients have. */
export async function runHookProbes(root: string): Promise<DoctorReport> {
  return toReport(await probeHooks(root, undefined, false));
}

/** A hook answers a probe even when the config has taken its work away. */
function probeHookSettings({ config: { hooks, level } }: Project): Probe[] {
  const off = (["format", "lint", "stopGates", "stopTests"] as const).filter((key) => hooks?.[key] === false);
  if (level < FROM_LEVEL.agentHooks || off.length === 0) return [];

  return [
    warned(
      "hook-settings",
      `The config turns off ${off.join(", ")}.`,
      "Remove that under `hooks`, unless it is meant.",
    ),
  ];
}

function probeExcludes({ root, config }: Project): Probe[] {
  const allPaths = once(() => listFiles(root));
  const blind = enabledGateIds(config).flatMap((gate) => blindness(config, gate, allPaths) ?? []);
  return blind.slice(0, 1).map((detail) => failed("gate-excludes", `${detail}.`, BLINDNESS_REMEDY));
}

function toReport(probes: HookProbe[]): DoctorReport {
  return {
    ok: probes.every((probe) => probe.status !== "fail"),
    probes,
  };
}

async function probeInstallation(project: Project, ci: boolean): Promise<Probe[]> {
  let manifest: Manifest | undefined;
  try {
    manifest = readManifest(project.root);
  } catch (error) {
    if (!isHarnessError(error)) throw error;
    return [failed("runtime", `${PATHS.manifest}: ${error.message}.`, error.details.remedy ?? REINSTALL)];
  }
  if (!manifest) return [failed("runtime", `${PATHS.manifest} is missing.`, REINSTALL)];

  const { root } = project;
  return [
    probeRuntime(root, manifest),
    probeIgnored(root, manifest),
    probeLocalFiles(root),
    await probeGitHook(project, manifest, ci),
  ];
}
