import path from "node:path";
import * as clack from "@clack/prompts";
import { defaultAnswers } from "../../installer/defaults.ts";
import { COMMIT_STEP, finishInstall } from "../../installer/finish.ts";
import { type Preview, previewInstall } from "../../installer/install.ts";
import type { Change } from "../../installer/reconcile/changes.ts";
import type { Side } from "../../installer/reconcile/policy.ts";
import { commitFolder, ensureRepository, isInRepository } from "../../installer/repository.ts";
import { isEmptyFolder, runScaffold } from "../../installer/scaffold.ts";
import type { Session } from "../../installer/session.ts";
import { askAnswers } from "../../installer/wizard/index.ts";
import { askNewProject, showScaffold } from "../../installer/wizard/new-project.ts";
import { askYes, Cancelled, pickOne, showLines, showPages } from "../../installer/wizard/prompts.ts";
import { clipped, rowsAbove, rowsLeft, rowsOf } from "../../installer/wizard/screen.ts";
import type { Config } from "../../project/config/index.ts";
import { VERSION } from "../../project/version.ts";
import { paint } from "../output.ts";
import {
  followedSection,
  headingOf,
  LISTED_LINES,
  noticeSection,
  resultSections,
  type Section,
  skippedSection,
  summedUp,
} from "./report.ts";
import { diffRows, reviewChanges } from "./review.ts";
import { hasConflicts, type InstallFlags, scaffoldOf, startSession } from "./run-install.ts";

/** The exit code of a program that the user interrupted. */
const INTERRUPTED = 130;
/** The rows of the closing words, and of the shell's prompt after them. */
const CLOSING_ROWS = 4;
const FEWEST_URGENT = 3;
const FIRST_COMMIT = "Start the project";

export async function runWizard(root: string, flags: InstallFlags): Promise<void> {
  const first = await startSession(root, flags);
  const given = await scaffoldOf(first, flags);

  await inTerminal(`create-harness ${VERSION}  ${paint("dim", `in ${path.basename(first.root)}`)}`, async () => {
    if (given) showScaffold(given);

    const isOpen = !given && flags.stack === undefined && isEmptyFolder(first.root);
    const { scaffold = given, stack = flags.stack } = isOpen
      ? await askNewProject(first.root, first.assets, flags.name)
      : {};
    if (!scaffold) return install(first, { ...flags, stack });

    const gitInit = await askGitInit(first.root, flags);
    await withTaskLog("Generating", "Generated", (tell) =>
      runScaffold(first.root, scaffold, (line) => tell(clipped(line))),
    );
    if (gitInit) await ensureRepository(first.root);

    try {
      return await install(await startSession(root, flags), { ...flags, gitInit }, { isNew: true });
    } catch (error) {
      throw error instanceof Cancelled ? new Cancelled("The new project stays, with no harness.") : error;
    }
  });
}

/** Asks, previews and installs. Returns the closing words. */
async function install(session: Session, flags: InstallFlags, { isNew = false } = {}): Promise<string> {
  const defaults = await defaultAnswers(session, flags.stack);
  show(followedSection(defaults.followed), noticeSection(defaults.notices));

  const config = await askAnswers(session, defaults, flags);
  const gitInit = await askGitInit(session.root, flags);
  const preview = await previewAndSettle(session, config, flags);
  const { changes, notices } = preview;

  show(skippedSection(preview.manifest, session.manifest), noticeSection(notices));
  if (changes.length > 0) await reviewChanges(changes, noticeSection([...defaults.notices, ...notices]).lines);

  const finished = await withTaskLog("Writing", "Written", () => finishInstall(session, preview, { gitInit }));
  const nextSteps = isNew ? await offerCommit(session.root, finished.nextSteps) : finished.nextSteps;
  show(...resultSections(preview, { ...finished, nextSteps }));

  if (hasConflicts(preview)) process.exitCode = 1;
  if (changes.length === 0) return "Nothing to change: the harness is up to date.";
  return hasConflicts(preview) ? "Done, with conflicts left to settle." : "The harness is in place.";
}

async function askGitInit(root: string, flags: InstallFlags): Promise<boolean> {
  return flags.gitInit ?? (!isInRepository(root) && (await askYes("This is not a git repository. Run git init?")));
}

/** Returns the steps that are left. The harness is written by now, so leaving the question only means no. */
async function offerCommit(root: string, steps: string[]): Promise<string[]> {
  const byHand = steps.map((step) =>
    step === COMMIT_STEP ? `Commit: git add -A, then git commit -m "${FIRST_COMMIT}"` : step,
  );
  if (!isInRepository(root) || (await clack.confirm({ message: "Commit the new project?" })) !== true) return byHand;

  const refusal = await commitFolder(root, FIRST_COMMIT);
  if (refusal === undefined) return steps.filter((step) => step !== COMMIT_STEP);

  show({ title: "Git did not commit", tone: "error", lines: refusal.split("\n") });
  return byHand;
}

/** Frames a dialogue, which returns its closing words. */
export async function inTerminal(title: string, dialogue: () => Promise<string>): Promise<void> {
  clack.intro(title);

  try {
    clack.outro(await dialogue());
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;

    clack.cancel(`Cancelled. ${error.message || "Nothing was written."}`);
    process.exitCode = INTERRUPTED;
  }
}

/** Shows a conflict, and asks. Undefined leaves it for later. */
export async function askSide(conflict: Change): Promise<Side | undefined> {
  const rows = diffRows(conflict);
  if (rows.length <= rowsAbove(0)) showLines(rows);
  else await showPages(conflict.path, rows);

  const side = await pickOne(`You and this version both changed ${conflict.path}`, [
    { value: "later", label: "Decide later", hint: "your file stays; ours is set aside" },
    { value: "mine", label: "Keep mine", hint: "your file stays as it is" },
    { value: "theirs", label: "Take the new lines", hint: "as shown above; your file is backed up" },
  ]);
  return side === "later" ? undefined : (side as Side);
}

async function previewAndSettle(session: Session, config: Config, flags: InstallFlags): Promise<Preview> {
  const resolutions = new Map<string, Side>();
  const preview = (): Promise<Preview> =>
    withTaskLog("Planning", "Planned", (onProgress) =>
      previewInstall(session, config, { ...flags, resolutions, onProgress }),
    );

  const first = await preview();
  for (const conflict of first.changes.filter(({ action }) => action === "conflict")) {
    const side = await askSide(conflict);
    if (side) resolutions.set(conflict.path, side);
  }
  return resolutions.size > 0 ? preview() : first;
}

async function withTaskLog<T>(
  doing: string,
  done: string,
  work: (tell: (message: string) => void) => Promise<T>,
): Promise<T> {
  const progress = clack.taskLog({ title: doing, limit: 1 });

  try {
    const result = await work((message) => progress.message(message));
    progress.success(done);
    return result;
  } catch (error) {
    progress.error(`${doing} failed`);
    throw error;
  }
}

/** Shows sections together, with their lists as long as one screen allows. */
function show(...sections: Section[]): void {
  const filled = sections.filter(({ lines }) => lines.length > 0);
  const laidOut = (most: number): string[][] =>
    filled.map((section) => [
      ...rowsOf(section.title).map((title) => headingOf({ ...section, title })),
      ...summedUp(section, section.tone === "error" ? Math.max(most, FEWEST_URGENT) : most).flatMap((line) =>
        rowsOf(line),
      ),
    ]);

  // Each section has a gap above it.
  const fits = (most: number): boolean => laidOut(most).flat().length + filled.length <= rowsLeft(CLOSING_ROWS);
  let most = LISTED_LINES;
  while (most > 1 && !fits(most)) most--;

  for (const rows of laidOut(most)) showLines(rows);
}
