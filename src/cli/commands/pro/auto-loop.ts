import { existsSync, realpathSync } from "node:fs";
import { constants } from "node:os";
import * as z from "zod/mini";
import type { Project } from "../../../project/config/index.ts";
import { HarnessError } from "../../../project/errors.ts";
import { cleanUp, resumeRun, startRun } from "../../../runtime/pro/auto-loop/index.ts";
import { DEFAULTS, DRIVEN_CLIENTS, type Settings } from "../../../runtime/pro/auto-loop/settings.ts";
import { ENDING_SIGNALS } from "../../../runtime/process/run.ts";
import { decimal, list, optional, optionalWord, text, wholeNumber } from "../../../runtime/records/fields.ts";
import { type Answer, answerWith, flagName, toggle } from "../../command.ts";
import { printError } from "../../output.ts";
import type { Registrar } from "../../program.ts";
import { describeCleanup, describeReport } from "./auto-loop-text.ts";
import { proCommand } from "./command.ts";

const DAY_MINUTES = 24 * 60;

const minutes = decimal(0.01, DAY_MINUTES);

const autoLoopFlags = z.object({
  project: optional("read the sessions of this folder, not of this repository", text),
  allProjects: toggle("read the sessions of every project"),
  filter: optional("read only sessions that hold all of these words", text),
  days: optional(`how far back to read (default ${DEFAULTS.days})`, wholeNumber(1)),
  issuesOnly: toggle("file issues, and fix none"),
  fixOnly: optional('fix these issues, such as "12,15" or all, and read no session', list),
  client: optionalWord(DRIVEN_CLIENTS),
  base: optional("the branch of origin to start from and to merge into", text),
  setup: optional("the command that installs dependencies in the worktree", text),
  maxIssues: optional(`how many issues to file, and to fix (default ${DEFAULTS.maxIssues})`, wholeNumber(1)),
  maxTurns: optional(`tool calls in one session of the agent (default ${DEFAULTS.maxTurns})`, wholeNumber(1)),
  maxMinutes: optional(`how long to work before pausing (default ${DEFAULTS.maxMinutes})`, minutes),
  dryRun: toggle("show what would be filed and fixed, and change nothing"),
  resume: toggle("go on with the unfinished run"),
  answer: optional("with --resume: your answer to its question", text),
  skip: toggle("with --resume: leave out the issue that it asks about"),
  cleanup: toggle("drop the unfinished run and its worktree"),
});

type Flags = z.output<typeof autoLoopFlags> & { request?: string };
type Name = keyof Flags;

const SOURCES: Name[] = ["project", "allProjects", "filter", "days"];
const CONFLICTS: Partial<Record<Name, Name[]>> = {
  project: ["allProjects"],
  answer: ["skip"],
  fixOnly: ["issuesOnly", ...SOURCES],
  resume: ["cleanup", "request", "issuesOnly", "fixOnly", ...SOURCES],
  cleanup: ["request", "issuesOnly", "fixOnly", ...SOURCES],
};

export const autoLoopCommand: Registrar = (program, context) => {
  const summary = "File issues from past sessions, fix them in a worktree, and open one pull request";
  const command = proCommand(program, "auto-loop", summary).argument("[request...]", "what to look for");

  answerWith(command, context, autoLoopFlags, (project, flags, words) =>
    autoLoop(project, words.length > 0 ? { ...flags, request: words.join(" ") } : flags),
  );
};

async function autoLoop(project: Project, flags: Flags): Promise<Answer> {
  assertCompatible(flags);
  const { dryRun: given, resume, answer, skip, cleanup, ...asked } = flags;
  // Without `--`, npm keeps the flag for itself.
  const dryRun = given ?? process.env.npm_config_dry_run === "true";

  if (cleanup) {
    const cleaned = await cleanUp(project, { dryRun });
    return { json: { ok: true, ...cleaned }, text: describeCleanup(cleaned) };
  }

  exitOnSignals();
  const options = { dryRun, show: printError };
  const report = await (resume
    ? resumeRun(project, toSettings(asked), { answer, skip }, options)
    : startRun(project, toSettings(asked), options));
  return { json: report, text: describeReport(report), ok: report.ok };
}

function assertCompatible(flags: Flags): void {
  const shown = (name: string): string => (name === "request" ? "a request" : flagName(name));
  const remedy = "Add --help to see every flag.";

  for (const [name, others] of Object.entries(CONFLICTS)) {
    const other = name in flags && others.find((each) => each in flags);
    if (other) throw new HarnessError(`${shown(name)} does not go with ${shown(other)}`, { remedy });
  }
  if ((flags.answer || flags.skip) && !flags.resume) {
    throw new HarnessError("--answer and --skip need --resume", { remedy });
  }
}

function toSettings({ project, allProjects, fixOnly, ...rest }: Flags): Partial<Settings> {
  if (project !== undefined && !existsSync(project)) throw new HarnessError(`--project: there is no folder ${project}`);

  return {
    ...rest,
    ...((project || allProjects) && { project: project && realpathSync(project) }),
    ...(fixOnly && { fixOnly: issuesNamed(fixOnly.join(",")) }),
  };
}

function issuesNamed(typed: string): "all" | number[] {
  if (typed.toLowerCase() === "all") return "all";

  const numbers = typed.match(/[^\s,]+/g) ?? [];
  if (numbers.length > 0 && numbers.every((word) => /^#?[1-9]\d{0,9}$/.test(word))) {
    return numbers.map((word) => Number(word.replace("#", "")));
  }
  throw new HarnessError(`--fix-only takes all or issue numbers, not "${typed}"`, { remedy: 'Write it as "12,15".' });
}

/** An orderly exit ends the client too. It waits a turn, so that a running command's own listener can end that. */
function exitOnSignals(): void {
  for (const signal of ENDING_SIGNALS) {
    process.on(signal, () => {
      setImmediate(() => {
        printError("Interrupted. Go on with --resume, or drop the run with --cleanup.");
        process.exit(128 + constants.signals[signal]);
      });
    });
  }
}
