import { CLI } from "../../../project/paths.ts";
import { counted } from "../../../project/text.ts";
import type { Cleanup, Report } from "../../../runtime/pro/auto-loop/index.ts";
import { table } from "../../output.ts";

const RESUME = `${CLI} auto-loop --resume`;

export function describeReport(report: Report): string {
  const { status, sessions, findings, issues } = report;
  const dryWords: Record<string, string> = status === "dry-run" ? { new: "would file", waiting: "would fix" } : {};

  const rows = [
    ...findings.map((each) => [dryWords[each.status] ?? each.status, each.issue ? `#${each.issue}` : "", each.title]),
    ...issues.map(({ status, number, title, note }) => [
      dryWords[status] ?? status,
      `#${number}`,
      note && status !== "fixed" ? `${title}: ${note.split("\n")[0]}` : title,
    ]),
  ];
  return [sessions && describeSessions(sessions), table(rows), ending(report)].filter(Boolean).join("\n\n");
}

function describeSessions({ read, leftOut }: NonNullable<Report["sessions"]>): string {
  const reasons = Object.entries(leftOut).map(([reason, count]) => `${count} (${reason})`);
  return `Read ${counted(read, "session")}.${reasons.length > 0 ? ` Left out: ${reasons.join(", ")}.` : ""}`;
}

function ending({ status, intervention, pullRequest, issues, log }: Report): string {
  if (intervention) {
    const { reason, issue, question, options } = intervention;
    return [
      `A person has to decide (${reason}${issue ? `, #${issue}` : ""}): ${question}`,
      ...options.map((option) => `- ${option}`),
      `Answer with \`${RESUME} --answer "<text>"\`${issue ? ", or leave the issue out with --skip" : ""}.`,
    ].join("\n");
  }

  if (status === "dry-run") return "This was a dry run. Nothing was changed.";
  if (status === "out-of-time") return `The time is up (--max-minutes). Go on with \`${RESUME}\`.`;
  if (pullRequest) return `The pull request is ${pullRequest}`;
  return `${issues.length > 0 ? "Nothing was fixed, so there is no pull request" : "Finished"}. The log is ${log}.`;
}

export function describeCleanup({ dryRun, removed, kept }: Cleanup): string {
  const lines = [
    ...removed.map((what) => `${dryRun ? "Would remove" : "Removed"} ${what}.`),
    ...kept.map((branch) => `Kept the branch ${branch}: it is checked out, or has commits that origin lacks.`),
  ];
  return lines.join("\n") || "There is nothing to clean up.";
}
