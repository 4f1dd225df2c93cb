import * as z from "zod/mini";
import { joinPath } from "../../../ecosystem/paths.ts";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { relativeTo } from "../../../project/paths.ts";
import { someOf } from "../../../project/text.ts";
import { giveUp } from "../../../runtime/workflow/proof/give-up.ts";
import { describeFailures, stepLabel } from "../../../runtime/workflow/proof/report.ts";
import { type Verification, type VerifyOptions, verify } from "../../../runtime/workflow/proof/verify.ts";
import { addCommand, answerWith, jsonFlag, textOption, toggle } from "../../command.ts";
import { continued, joined, refuseBoth } from "../../options.ts";
import { paint, printError, table } from "../../output.ts";
import { GROUPS, type Registrar } from "../../program.ts";
import { namedTask, pathFromRoot } from "./arguments.ts";

const SHOWN_WORKSPACES = 5;

const verifyFlags = z.object({
  task: textOption("--task <id>", "run what this task's lane requires"),
  workspace: textOption("--workspace <path>", "run only this workspace's commands", joined),
  all: toggle("run every workspace's commands, and not only those that the change can affect"),
  force: toggle("also run what has already passed on this code"),
  giveUp: textOption(
    "--give-up <reason>",
    "run nothing; let the agent stop with failing tests, and tell the user why",
    continued,
  ),
  json: jsonFlag,
});

const showProgress = (text: string): void => printError(paint("dim", text, process.stderr));

export const PROGRESS: VerifyOptions = {
  onProgress: showProgress,
  onStep: (step, position, total) => showProgress(`[${position}/${total}] Running ${stepLabel(step)}`),
  onReplay: () => showProgress("It failed. Running it without the change, in a scratch copy"),
};

export const verifyCommand: Registrar = (program, context) => {
  const summary = "Run the gates, lint, typecheck, test and build, and store proof for this working tree";

  answerWith(addCommand(program, GROUPS.workflow, "verify", summary), context, verifyFlags, async (project, flags) => {
    if (flags.giveUp !== undefined) {
      const reason = giveUp(project.root, flags.giveUp);
      const text = "Noted until the code changes. This is not verified: tell the user what still fails, and why.";
      return { json: { verified: false, reason }, text };
    }

    const task = flags.task === undefined ? undefined : namedTask(project.root, flags.task);
    const workspaces = chosenWorkspaces(project, flags);
    const progress = flags.json ? {} : PROGRESS;
    const verification = await verify(project, { task, workspaces, force: flags.force, ...progress });

    return { json: verification, text: describe(verification, flags.workspace !== undefined), ok: verification.ok };
  });
};

function chosenWorkspaces(
  { root, config }: Project,
  { workspace, all }: z.output<typeof verifyFlags>,
): string[] | undefined {
  const paths = config.workspaces.map(({ path }) => path);
  if (all && workspace !== undefined) refuseBoth("--all", "--workspace");
  if (all) return paths;

  return workspace?.split(",").map((typed) => {
    const folder = relativeTo(root, pathFromRoot(root, typed.trim().replaceAll("\\", "/")));
    const found = paths.find((path) => joinPath(path) === folder);
    if (found !== undefined) return found;

    throw new HarnessError(`there is no workspace "${typed}"`, {
      remedy: `Name one of: ${[...new Set(paths)].join(", ")}.`,
    });
  });
}

/** A failing row names no gate, since each finding below the table names its own. */
function gatesRow({ gatesRun, gateFailures }: Verification): string[] {
  if (gateFailures.length > 0) return ["fail", "", "gates"];
  return gatesRun.length > 0 ? ["pass", "", `gates: ${gatesRun.join(", ")}`] : ["skip", "", "gates"];
}

function describe(verification: Verification, isChosen: boolean): string {
  const { ok, lane, raisedBecause, steps, leftOut } = verification;
  const rows = steps.map((step) => {
    const time = step.cached ? "unchanged" : `${(step.durationMs / 1000).toFixed(1)} s`;
    return [step.status, step.status === "skip" ? "" : time, stepLabel(step)];
  });

  const isPart = isChosen && leftOut.length > 0;
  const verdict = isPart
    ? "Verified in part. This is no proof for the workspaces that were left out."
    : "Verified. The proof holds until the code changes.";

  const parts = [
    raisedBecause && `The lane is ${lane}, because ${raisedBecause}.`,
    table([gatesRow(verification), ...rows]),
    leftOut.length > 0 &&
      `Left out${isChosen ? "" : ", since the change cannot affect them"}: ${someOf(leftOut, SHOWN_WORKSPACES)}.`,
    describeFailures(verification),
    ok ? paint("green", verdict) : paint("red", "Not verified."),
  ];
  return parts.filter(Boolean).join("\n\n");
}
