import { CLI } from "../../../project/paths.ts";
import { listDefects } from "../../../project/record-files.ts";
import { counted } from "../../../project/text.ts";
import type { Drift } from "../../../runtime/pro/specs/drift/index.ts";
import type { Evaluation } from "../../../runtime/pro/specs/evaluate/index.ts";
import type { Score } from "../../../runtime/pro/specs/interview/index.ts";
import type { Scaffold } from "../../../runtime/pro/specs/scaffold/index.ts";
import type { Evolution } from "../../../runtime/pro/specs/similarity.ts";
import { table } from "../../output.ts";

/** After one answer, it speaks only of that item. Otherwise it lists all that are open. */
export function ambiguityText(score: Score, answered?: string): string {
  const { ok, ambiguity, threshold, topic, kind, dimensions, items, next } = score;
  const parts = dimensions.map(({ name, clarity, weight }) => `${name} ${clarity} × ${weight}`);
  const open = items.filter(({ item, clarity }) => clarity < 1 && item === (answered ?? item));

  const lines = [
    `Ambiguity of ${topic}: ${ambiguity}, ${ok ? "clear enough to freeze" : `above ${threshold}`}.`,
    `Clarity, weighted for ${kind === "new" ? "a new project" : "existing code"}: ${parts.join(", ")}.`,
    !answered && table(open.map(({ item, clarity, question }) => [`  ${item}`, String(clarity), question])),
    ...open.map(({ item, clarity, lowered }) => lowered && `${item} counts as ${clarity}: ${lowered}.`),
    next &&
      `${ok ? "Still open" : "Ask next"}: ${next.question}\n  ${CLI} interview ${topic} --item ${next.item} --answer "<the answer>"`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function evolutionText(evolution: Evolution): string {
  const { from, to, similarity, names, types, exact, threshold, evaluation, converged, stalled } = evolution;
  const obstacles = [
    similarity < threshold && `the similarity is below ${threshold}`,
    evaluation !== "pass" && `its evaluation ${evaluation === "fail" ? "fails" : `is ${evaluation}`}`,
  ];

  const lines = [
    `Similarity of ${from} and ${to}: ${similarity} (names ${names}, types ${types}, exact ${exact}).`,
    converged ? "The spec has converged." : `It has not converged: ${obstacles.filter(Boolean).join(", and ")}.`,
    stalled && `Go back to the interview before another version: ${stalled}.`,
  ];
  return lines.filter(Boolean).join("\n");
}

export function driftText({ specs, tasks, checked, files }: Drift): string {
  if (checked === 0) return "Nothing has changed, so nothing was checked. For committed work, add --since <ref>.";

  const against = `${counted(checked, "file")}, against ${[...specs, ...tasks].join(" and ")}`;
  const found = files.map(({ level, score, findings }) => `${listDefects(findings)}\n  ${level} drift, ${score}`);
  const verdict = files.length === 0 ? `No drift in ${against}.` : `Drift in ${files.length} of ${against}.`;
  return [...found, verdict].join("\n");
}

export function evaluationText({ ok, spec, frozen, stages }: Evaluation): string {
  const lines = stages.flatMap(({ name, status, reason, checks }, index) => [
    `${index + 1}. ${name}: ${status}${reason ? ` (${reason})` : ""}`,
    ...checks.map(({ id, status, priority, detail }) => {
      const label = `${id}${priority === "nice" ? " (nice to have)" : ""}`;
      return `   ${status.padEnd(8)} ${label}  ${detail.replaceAll("\n", "\n      ")}`.trimEnd();
    }),
  ]);
  return [...lines, `${spec}${frozen ? "" : ", a draft,"} ${ok ? "passes" : "fails"} its evaluation.`].join("\n");
}

export function scaffoldText({ ok, spec, created, kept }: Scaffold): string {
  if (!ok) return `Nothing was written: those criteria of ${spec} are manual, or have a command.`;

  return [
    ...kept.map(({ criterion, path }) => `${criterion} has a test already, in ${path}.`),
    ...created.map(({ path, criteria }) => `Created ${path}, with failing stubs for ${criteria.join(", ")}.`),
    created.length > 0 ? "Keep their names, and replace each body with a real test." : "Nothing was written.",
  ].join("\n");
}
