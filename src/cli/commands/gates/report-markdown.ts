import { shortName } from "../../../project/branches.ts";
import { groupBy, groupsOf } from "../../../project/collections.ts";
import { code, plainWithCode } from "../../../project/markdown.ts";
import { redactText } from "../../../project/redact.ts";
import { counted, someOf } from "../../../project/text.ts";
import type { AcceptedFinding, BranchReport, WeakenedTest } from "../../../runtime/branch/report.ts";
import type { SettingChange } from "../../../runtime/branch/settings.ts";
import type { TaskSummary } from "../../../runtime/workflow/task/summary.ts";
import { bullets, findingItem, summedUp } from "./check-markdown.ts";

const MOST_NESTED = 8;
const LONGEST_TEXT = 300;

/** One page. What weakens a check comes first in each list, so that it is never among what a long list sums up. */
export function reportMarkdown(report: BranchReport): string {
  const { since, commit, tasks, tests, settings, unread } = report;
  const isShownWithTests = ({ gate, file, reason }: AcceptedFinding): boolean =>
    gate === "tests" && tests.some((test) => test.file === file && test.reason === reason);
  const accepted = report.accepted.filter((finding) => !isShownWithTests(finding));

  const sections = {
    "Could not be read": unread.map(prose),
    "Changes to the harness": settingItems(settings),
    "Weakened tests": summedUp(firstWhere(tests, ({ reason }) => reason === undefined).map(testItem)),
    "Accepted findings": summedUp(acceptedItems(accepted)),
    Tasks: summedUp(firstWhere(tasks, ({ closed }) => !closed).map(taskItem)),
  };

  const counts = [
    countOf(settings, "change to the harness", "changes to the harness"),
    countOf(tests, "weakened test"),
    countOf(accepted, "accepted finding"),
    countOf(tasks, "task"),
  ];

  return `${[
    "## Harness report",
    `Since ${code(shortName(since))} (${commit.slice(0, 10)}): ${counts.join(", ")}.`,
    ...Object.entries(sections).flatMap(([title, items]) =>
      items.length === 0 ? [] : [`### ${title}`, bullets(items)],
    ),
  ].join("\n\n")}\n`;
}

function countOf(items: readonly unknown[], noun: string, plural = `${noun}s`): string {
  return items.length === 0 ? `no ${plural}` : counted(items.length, noun, plural);
}

function firstWhere<T>(items: readonly T[], isUrgent: (item: T) => boolean): T[] {
  return items.toSorted((one, other) => Number(isUrgent(other)) - Number(isUrgent(one)));
}

function prose(text: string): string {
  const redacted = redactText(text);
  return plainWithCode(redacted.length > LONGEST_TEXT ? `${redacted.slice(0, LONGEST_TEXT)}…` : redacted);
}

function nested(title: string, items: readonly string[]): string {
  return items.length === 0 ? title : `${title}\n${bullets(items, "  ")}`;
}

/** An item for each file. Files of which the same is said, as of the runtime's in an upgrade, share one. */
function settingItems(settings: readonly SettingChange[]): string[] {
  const files = [...groupBy(settings, ({ file }) => file)].map(([file, changes]) => ({
    file,
    loosens: changes.some(({ loosens }) => loosens),
    lines: firstWhere(changes, ({ loosens }) => loosens).map(({ change, loosens }) =>
      loosens ? `**Looser:** ${change}` : change,
    ),
  }));

  const looserFirst = firstWhere(files, ({ loosens }) => loosens);
  const items = groupsOf(looserFirst, ({ lines }) => lines.join("\n")).map((alike) => {
    const paths = alike.map(({ file }) => code(file));
    const names = someOf(paths, MOST_NESTED);
    const { lines } = alike[0];
    return lines.length === 1 ? `${names}: ${lines[0]}` : nested(names, summedUp(lines));
  });
  return summedUp(items);
}

function testItem(test: WeakenedTest): string {
  const reason = test.reason === undefined ? "**No reason is recorded.**" : `Reason: ${prose(test.reason)}`;
  return nested(findingItem(test), [reason]);
}

/** An item for each reason, with the findings that it covers. */
function acceptedItems(accepted: readonly AcceptedFinding[]): string[] {
  return groupsOf(accepted, ({ by, reason }) => `${by}\n${reason}`).map((findings) => {
    const { by, reason } = findings[0];
    const who = by === "comment" ? "In a comment" : by === "person" ? "By a person" : `By an agent in ${prose(by)}`;

    const places = findings.map(({ gate, file, line, message }) => {
      const place = `${code(`${file}:${line}`)} (${prose(gate)})`;
      return message === undefined ? place : `${place}: ${prose(message)}`;
    });
    return nested(`${who}: ${prose(reason)}`, summedUp(places, MOST_NESTED));
  });
}

function taskItem({ id, title, status, lane, closed, criteria, review, oldFailures }: TaskSummary): string {
  const state = closed ? "done" : status === "done" ? "**marked done by hand**" : `**${status.replace("_", " ")}**`;
  const proofs = firstWhere(criteria, ({ proof }) => proof === undefined).map(({ id, description, proof }) => {
    return `${prose(id)} ${prose(description)}: ${proof === undefined ? "**no proof is recorded**" : prose(proof)}`;
  });

  return nested(`${prose(id)} ${prose(title)} (${lane} lane): ${state}`, [
    ...summedUp(proofs),
    `Review: ${prose(review)}`,
    ...(oldFailures === undefined ? [] : [`**Closed over old failures:** ${prose(oldFailures)}`]),
  ]);
}
