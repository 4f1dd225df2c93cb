import { readdirSync } from "node:fs";
import path from "node:path";
import { programName, type SimpleCommand, simpleCommands } from "../../../ecosystem/shell.ts";
import { goingOn, RUNNER_CONFIG, STOP_SETTING } from "../../../ecosystem/test-frameworks/fail-fast.ts";
import { toolsFor } from "../../../ecosystem/tools/kinds.ts";
import { CI_CHECKS } from "../../../project/config/workspaces.ts";
import { readText } from "../../../project/text.ts";
import { isTestPath } from "../../source/kinds.ts";
import type { Failures } from "./failures.ts";
import { runStep } from "./run-step.ts";
import { expandScripts, rewritten, scriptPath } from "./scripts.ts";
import type { ProofStep } from "./steps.ts";

const INTERPRETER = /^(node|tsx|bun|python[\d.]*|ruby|php|(ba)?sh)$/;
/** Succeeds and does nothing, in sh and in cmd.exe. */
const NO_COMMAND = "cd .";

/**
 * Command lines that together run all of a step's checks, whatever fails. There are none where the step itself does so,
 * and where that cannot be seen.
 */
export function linesToTheEnd(command: string, folder: string): string[] {
  const line = expandScripts(command, folder);
  const checks = simpleCommands(line).filter(isCheck);
  const isSetToStop = readdirSync(folder).some(
    (name) => RUNNER_CONFIG.test(name) && STOP_SETTING.test(readText(path.join(folder, name)) ?? ""),
  );

  if (checks.length < 2) {
    // What follows the check, such as an upload, is meant to run only after a pass.
    const upToCheck = line.slice(0, checks[0]?.end);
    const changed = rewritten(upToCheck, (_, text) => goingOn(text, isSetToStop));
    return changed === upToCheck ? [] : [changed];
  }

  // Each check of `a && b` gets a line of its own, which keeps whatever sets it up.
  return checks.map(({ start, end }) =>
    rewritten(line.slice(0, end), (each, text) =>
      isCheck(each) && each.start !== start ? NO_COMMAND : goingOn(text, isSetToStop),
    ),
  );
}

function isCheck({ words }: SimpleCommand): boolean {
  const runsTestFile = INTERPRETER.test(programName(words[0] ?? "")) && words.some(isTestPath);
  return runsTestFile || CI_CHECKS.some((kind) => toolsFor(kind, [words]).length > 0);
}

/** All that fails in a step that would stop at its first failure. Undefined for any other step, and when time runs out. */
export async function failuresToTheEnd(
  root: string,
  step: ProofStep,
  timeLeft: () => number,
  inherited: NodeJS.ProcessEnv = {},
): Promise<Failures | undefined> {
  const folder = path.resolve(root, step.workspace);
  const lines = linesToTheEnd(step.command, folder);
  if (lines.length === 0) return undefined;

  const env = { ...inherited, PATH: scriptPath(folder, inherited.PATH) };
  const all: Failures = { lines: [], count: 0 };

  for (const command of lines) {
    const { result, failures } = await runStep(root, { ...step, command }, { timeoutMs: timeLeft(), env });
    if (result.status === "timeout") return undefined;

    all.lines.push(...(failures?.lines ?? []));
    all.count += failures?.count ?? 0;
  }
  return all;
}
