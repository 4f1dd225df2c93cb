import path from "node:path";
import { type AnswerFlags, withFlags } from "../../installer/answers/flags.ts";
import { recover } from "../../installer/apply/index.ts";
import { wasInterrupted } from "../../installer/apply/journal.ts";
import { defaultAnswers } from "../../installer/defaults.ts";
import { type FinishedInstall, finishInstall } from "../../installer/finish.ts";
import { type InstallOptions, type Preview, previewInstall } from "../../installer/install.ts";
import type { Notice } from "../../installer/reconcile/changes.ts";
import { ensureRepository } from "../../installer/repository.ts";
import { commandLines, planScaffold, runScaffold, type Scaffold } from "../../installer/scaffold.ts";
import { openSession, type Session } from "../../installer/session.ts";
import { HarnessError } from "../../project/errors.ts";
import { rememberingGit } from "../../project/git.ts";
import { counted } from "../../project/text.ts";
import type { ReportedFinding } from "../../runtime/gates/index.ts";
import { print, printError, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { diffOf } from "./diff.ts";
import {
  changeLines,
  followedSection,
  noticeSection,
  profileStates,
  resultSections,
  sectionsAsText,
  skippedSection,
} from "./report.ts";

export interface InstallFlags
  extends AnswerFlags,
    Pick<InstallOptions, "force" | "link" | "updatePacks" | "resolutions"> {
  dryRun?: boolean;
  check?: boolean;
  json?: boolean;
  gitInit?: boolean;
  scaffold?: string;
}

interface Prepared {
  session: Session;
  preview: Preview;
  followed: string[];
}

interface ScaffoldSummary {
  stack: string;
  commands: string[];
}

/** Rolls back an interrupted run before anything is read. A run that may not write says so instead. */
export async function recoverFirst(root: string, readOnly: boolean): Promise<Notice[]> {
  if (!readOnly) return (await recover(root)) ? [{ message: "An interrupted run was rolled back first." }] : [];
  if (!wasInterrupted(root)) return [];

  throw new HarnessError("an earlier run was interrupted, or is still going, so the files are half changed", {
    remedy: "Run create-harness --yes, which rolls that run back first.",
  });
}

export async function startSession(root: string, flags: InstallFlags): Promise<Session> {
  const recovered = await recoverFirst(root, Boolean(flags.dryRun || flags.check));
  const session = openSession(root, flags);
  return { ...session, notices: [...recovered, ...session.notices] };
}

/** What --scaffold asks for. The other flags are read first, so that a mistyped one costs no download. */
export async function scaffoldOf(session: Session, flags: InstallFlags): Promise<Scaffold | undefined> {
  if (flags.scaffold === undefined) return undefined;

  const scaffold = await planScaffold(session.root, session.assets, flags.scaffold, flags.name);
  const config = withFlags((await defaultAnswers(session, flags.stack)).config, flags, session);
  await previewInstall(session, config);
  return scaffold;
}

/** An install that asks nothing. */
export async function runInstall(root: string, flags: InstallFlags): Promise<void> {
  const scaffold = flags.scaffold === undefined ? undefined : await scaffoldOf(await startSession(root, flags), flags);
  if (!scaffold) return install(root, flags);

  const ran = { stack: scaffold.stack, commands: commandLines(scaffold) };
  if (flags.dryRun || flags.check) return describeScaffold(ran, flags);

  await runScaffold(root, scaffold, (line) => printError(`Running ${line}`));
  if (flags.gitInit !== false) await ensureRepository(root);
  return install(root, flags, ran);
}

/** The harness depends on what the generator makes, so there is no diff to show before it has run. */
function describeScaffold(scaffold: ScaffoldSummary, flags: InstallFlags): void {
  if (flags.check) process.exitCode = 1;

  if (flags.json) printJson({ ok: !flags.check, applied: false, scaffold, changes: [], notices: [] });
  else {
    const section = { title: "Would run these, then install the harness for what they make", lines: scaffold.commands };
    print(`${sectionsAsText([section])}\n\nNothing was run or written.`);
  }
}

async function prepare(root: string, flags: InstallFlags): Promise<Prepared> {
  const session = await startSession(root, flags);
  const { config, notices, followed } = await defaultAnswers(session, flags.stack);
  const answers = withFlags(config, flags, session);

  const planned = await withProgress((onProgress) => previewInstall(session, answers, { ...flags, onProgress }));
  return { session, preview: { ...planned, notices: [...planned.notices, ...notices] }, followed };
}

async function install(root: string, flags: InstallFlags, scaffold?: ScaffoldSummary): Promise<void> {
  const { session, preview, followed } = await rememberingGit(() => prepare(root, flags));
  const finished = flags.dryRun || flags.check ? undefined : await finishInstall(session, preview, flags);

  const failed = flags.check ? preview.changes.length > 0 : !flags.resolutions && hasConflicts(preview);
  if (failed) process.exitCode = 1;

  if (flags.json)
    printJson({
      ok: !failed,
      applied: finished !== undefined,
      scaffold,
      followed,
      ...documentOf(session, preview, finished),
    });
  else printReport(session, { ...preview, followed }, finished, flags);
}

export function hasConflicts({ changes }: Preview): boolean {
  return changes.some(({ action }) => action === "conflict");
}

function documentOf(session: Session, preview: Preview, finished: FinishedInstall | undefined): object {
  const { changes, notices, findings, uncommitted, manifest, scores } = preview;
  const brief = ({ gate, rule, file, line, message }: ReportedFinding): object => ({ gate, rule, file, line, message });
  const summary = (side: "before" | "after"): object | undefined =>
    scores && { level: scores[side].level.index, ...scores[side].score };

  return {
    changes: changes.map(({ path, action }) => ({ path, action })),
    notices,
    profiles: profileStates(manifest, session.manifest),
    packs: manifest.packs?.map(({ name, source, commit }) => ({ name, source, commit })),
    baselined: findings.map(brief),
    uncommittedSecrets: uncommitted.map(brief),
    score: scores && { before: summary("before"), after: summary("after") },
    ...finished,
  };
}

function printReport(
  session: Session,
  preview: Preview & { followed: string[] },
  finished: FinishedInstall | undefined,
  flags: InstallFlags,
): void {
  const { changes, notices, manifest } = preview;
  if (flags.dryRun) for (const change of changes) print(`${diffOf(change)}\n`);

  const folder = path.relative(process.cwd(), session.root);
  const place = folder === "" ? "" : ` in ${session.root}`;
  const title = `${finished ? "Made" : "Would make"} ${counted(changes.length, "change")}${place}`;
  const sections = [
    followedSection(preview.followed),
    { title, lines: changeLines(changes, finished || !session.manifest ? undefined : changes.length) },
    skippedSection(manifest, session.manifest),
    noticeSection(notices),
    ...(finished ? resultSections(preview, finished) : []),
  ];

  if (changes.length === 0) print(`Nothing to change${place}: the harness is up to date.\n`);
  print(sectionsAsText(sections));

  const command = `create-harness --yes${flags.updatePacks ? " --update-packs" : ""}`;
  if (!finished && changes.length > 0) print(`\nNothing was written. To apply this, run ${command}.`);
}
