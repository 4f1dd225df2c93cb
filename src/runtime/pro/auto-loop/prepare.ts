import { existsSync } from "node:fs";
import path from "node:path";
import { openProject, type Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { PATHS } from "../../../project/paths.ts";
import { probeHooks } from "../../doctor/hooks/index.ts";
import { runCommand, tail } from "../../process/run.ts";
import type { Task } from "../../task-files/parse.ts";
import { describeFailures, stepLabel } from "../../workflow/proof/report.ts";
import { NO_COMMANDS, requirementOf } from "../../workflow/proof/steps.ts";
import { type Verification, verify } from "../../workflow/proof/verify.ts";
import { installsFor } from "./dependencies.ts";
import { redact } from "./redact.ts";
import { type AutoLoop, Pause, timeLeft } from "./run.ts";
import { AUTO_LOOP_COMMAND } from "./state.ts";
import {
  addWorktree,
  discardChanges,
  fetchBase,
  hasWorktree,
  untrackedPaths,
  worktreeFolder,
  worktreeRoot,
} from "./worktree.ts";

/** The worktree at the last verified commit, with its dependencies. Its config is read before any agent works there. */
export async function openWorktree(run: AutoLoop): Promise<Project> {
  const { project, state } = run;
  const root = worktreeRoot(project.root);

  if (state.leftovers && hasWorktree(project.root) && existsSync(root)) {
    discardChanges(run);
    return openProject(root);
  }

  state.leftovers = undefined;
  if (state.issues.every(({ commit }) => commit === undefined)) state.base = await fetchBase(run);
  run.save();

  run.log(`Making the worktree ${worktreeFolder(project.root)}`);
  addWorktree(run);
  const worktree = await guardedProject(run, root);
  await install(run, worktree);
  if (!state.startsRed) await assertGreen(run, worktree);

  state.leftovers = untrackedPaths(worktreeFolder(project.root));
  run.save();
  discardChanges(run);
  return worktree;
}

async function guardedProject({ state }: AutoLoop, root: string): Promise<Project> {
  const base = `origin/${state.base?.branch}`;
  const remedy = `Commit the harness, with a working guard for ${state.settings.client}, and push it to ${base}.`;
  if (!existsSync(path.join(root, PATHS.config))) throw new HarnessError(`${base} has no harness`, { remedy });

  const worktree = openProject(root);
  if (requirementOf(worktree).unprovable) throw new HarnessError(`no fix could be verified. ${NO_COMMANDS}`);

  const probes = await probeHooks(root, { ...worktree.config, agents: [state.settings.client] }, true, ["pre-tool"]);
  const guard = probes.find(({ id }) => id === `${state.settings.client}:pre-tool`);
  if (guard?.status === "pass") return worktree;

  const cause = (guard ?? probes.find(({ id }) => id.startsWith(state.settings.client)))?.detail;
  throw new HarnessError(`the guard does not work on ${base}. ${cause ?? ""}`, { remedy });
}

async function install(run: AutoLoop, worktree: Project): Promise<void> {
  const { setup } = run.state.settings;

  for (const { folder, command } of setup ? [{ folder: ".", command: setup }] : installsFor(worktree)) {
    run.log(`Running ${command} in ${folder}`);
    const cwd = path.join(worktree.root, folder);
    const { status, stdout, stderr } = await runCommand(command, { cwd, timeoutMs: timeLeft(run) });
    if (status === 0) continue;

    timeLeft(run);
    throw new HarnessError(redact(`\`${command}\` failed in the worktree:\n${tail(stdout + stderr, 20)}`), {
      remedy: "Give the command that installs this project's dependencies with --setup.",
    });
  }
}

/** Without this, a missing dependency would be blamed on each fix in turn. */
async function assertGreen(run: AutoLoop, worktree: Project): Promise<void> {
  const verification = await verifyNow(run, worktree);
  if (verification.ok) return;

  throw new Pause({
    reason: "doubtful",
    question: redact(`Verify fails in the fresh worktree, before any change.\n${describeFailures(verification)}`),
    options: [
      `If dependencies are missing: ${AUTO_LOOP_COMMAND} --resume --setup "<command>"`,
      "If the issues are about this very failure, answer to go on.",
    ],
  });
}

/** Runs everything again: stored proof could be the agent's own work. */
export async function verifyNow(run: AutoLoop, worktree: Project, task?: Task): Promise<Verification> {
  const verification = await verify(worktree, {
    task,
    force: true,
    budgetMs: timeLeft(run),
    onStep: (step) => run.log(`Verifying ${stepLabel(step)}`),
  });

  if (!verification.ok) timeLeft(run);
  return verification;
}
