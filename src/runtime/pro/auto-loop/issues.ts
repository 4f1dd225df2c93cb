import { HarnessError } from "../../../project/errors.ts";
import { slug } from "../../../project/record-files.ts";
import { counted, shorten } from "../../../project/text.ts";
import { oneLine } from "../../task-files/markdown.ts";
import { type AnalysisFinding, analysisSchema } from "./answers.ts";
import { ask } from "./clients/index.ts";
import { createIssue, type Issue, isOpenIssue, issuesUnderReview, listIssues, viewIssue } from "./github.ts";
import { privateTextRemover } from "./private-text.ts";
import { analysisPrompt } from "./prompts.ts";
import { inert, redact } from "./redact.ts";
import { type AutoLoop, timeLeft } from "./run.ts";
import type { FindingRecord, IssueRecord } from "./state.ts";
import { exportSessions } from "./transcripts.ts";

const TITLE_LENGTH = 120;
const TEXT_LENGTH = 10_000;
const FILLER = new Set(["a", "an", "the", "is", "are"]);

export async function analyse(run: AutoLoop): Promise<void> {
  const { state } = run;
  const known = await listIssues(run.project.root, "all");
  const { text, ...counts } = exportSessions(state.settings);

  state.sessions = counts;
  run.log(`Read ${counted(counts.read, "session")}.`);
  if (counts.read === 0) return;

  run.keep("sessions.md", text);
  const reply = await ask(run, analysisPrompt(run, text, known), analysisSchema);
  if ("failure" in reply) throw new HarnessError(`the analysis failed: ${reply.failure}`);

  const posted = known.map(({ title, body }) => `${title}\n${body}`).join("\n");
  const withoutPrivate = privateTextRemover(run.project.root, text, posted);
  const records = reply.answer.findings.map((finding) => toRecord(finding, withoutPrivate));
  state.findings = records.filter(({ title }) => title !== "");
}

function toRecord(finding: AnalysisFinding, withoutPrivate: (text: string) => string): FindingRecord {
  const forPosting = (text: string): string => shorten(withoutPrivate(redact(text)), TEXT_LENGTH);

  return {
    title: shorten(oneLine(forPosting(finding.title)), TITLE_LENGTH),
    problem: forPosting(finding.problem),
    evidence: forPosting(finding.evidence),
    acceptance: forPosting(finding.acceptance),
    duplicateOf: finding.duplicateOf,
    status: "new",
  };
}

/** In a dry run, what would be filed stays `new`. */
export async function fileFindings(run: AutoLoop): Promise<void> {
  const { project, state } = run;
  const known = state.findings.length > 0 ? await listIssues(project.root, "all") : [];

  for (const [index, finding] of state.findings.entries()) {
    if (finding.status !== "new") continue;

    // A run that was killed as it filed has no record of the issue, and finds it again by this.
    const marker = `<!-- auto-loop ${state.id} ${index} -->`;
    Object.assign(finding, placeOf(finding, marker, known, state.findings.slice(0, index), state.settings.maxIssues));

    if (finding.status === "new" && !run.dryRun) {
      timeLeft(run);
      finding.issue = await createIssue(project.root, { title: finding.title, body: bodyOf(finding, marker) });
      finding.status = "filed";
      run.log(`Filed #${finding.issue}: ${finding.title}`);
    }
    run.save();
  }
}

function placeOf(
  finding: FindingRecord,
  marker: string,
  known: readonly Issue[],
  earlier: readonly FindingRecord[],
  maxIssues: number,
): Pick<FindingRecord, "status" | "issue"> {
  const own = known.find(({ body }) => body.includes(marker));
  if (own) return { status: "filed", issue: own.number };

  const twin = known.find(({ number, title }) => number === finding.duplicateOf || isSameTitle(title, finding.title));
  if (twin) return { status: "duplicate", issue: twin.number };

  const taken = earlier.filter(({ status }) => status === "new" || status === "filed");
  const sibling = taken.find(({ title }) => isSameTitle(title, finding.title));
  if (sibling) return { status: "duplicate", issue: sibling.issue };

  return { status: taken.length < maxIssues ? "new" : "over-limit" };
}

/** Titles may differ only in case, punctuation and filler, since one word can change the problem. The model judges others. */
function isSameTitle(one: string, other: string): boolean {
  const wordsOf = (title: string): string[] => slug(title).split("-");
  const gist = (title: string): string =>
    wordsOf(title)
      .filter((word) => !FILLER.has(word))
      .join(" ");
  return gist(one) === gist(other);
}

function bodyOf({ problem, evidence, acceptance }: AnalysisFinding, marker: string): string {
  return [
    inert(problem),
    `## Evidence\n\n${inert(evidence)}`,
    `## Fixed when\n\n${inert(acceptance)}`,
    `A model wrote this from redacted agent sessions, through \`auto-loop\`.\n${marker}\n`,
  ].join("\n\n");
}

/** Chooses the issues to fix, and keeps their text as it is now. */
export async function selectIssues(run: AutoLoop): Promise<void> {
  const { project, state } = run;
  const { fixOnly, issuesOnly, maxIssues } = state.settings;
  if (issuesOnly) return;

  const candidates = await candidatesOf(run);
  const underReview = candidates.length > 0 ? await issuesUnderReview(project.root) : [];
  const records: IssueRecord[] = [];

  for (const issue of candidates) {
    const isFull = records.filter(({ status }) => status === "waiting").length >= maxIssues;
    if (isFull && fixOnly === "all") break;

    const note = [
      !isOpenIssue(issue) && "It is closed.",
      underReview.includes(issue.number) && "An open pull request fixes it.",
      isFull && "It is over --max-issues.",
    ].find((reason) => reason !== false);
    const text = { title: oneLine(redact(issue.title)), body: shorten(redact(issue.body), TEXT_LENGTH) };
    records.push({ number: issue.number, ...text, status: note ? "skipped" : "waiting", note, answers: [] });
  }
  state.issues = records;
}

async function candidatesOf({ project, state }: AutoLoop): Promise<Issue[]> {
  const { fixOnly } = state.settings;
  if (fixOnly === "all") return (await listIssues(project.root, "open")).sort((a, b) => a.number - b.number);

  const issues: Issue[] = [];
  for (const number of new Set(fixOnly ?? state.findings.flatMap(({ issue }) => issue ?? []))) {
    issues.push(await viewIssue(project.root, number));
  }
  return issues;
}
