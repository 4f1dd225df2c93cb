import { HarnessError } from "../../../project/errors.ts";
import { tryGit } from "../../../project/git.ts";
import { shortHash } from "../../../project/hash.ts";
import { sameName, today } from "../../../project/record-files.ts";
import type { Spec } from "../../specs/parse.ts";
import { type Judgment, readSignoffs, recordJudgment, specHash } from "../../specs/signoffs.ts";
import { nameKey } from "../../specs/words.ts";
import type { Task } from "../../task-files/parse.ts";
import { verdictOf } from "../../task-files/review.ts";
import { updateTask } from "../task/write.ts";
import { criteriaOf, type TaskCriterion } from "./of-task.ts";
import type { CriterionEvidence, CriterionResult } from "./prove.ts";

type JudgmentDraft = Pick<Judgment, "criterion" | "verdict" | "reason" | "by">;

function signed({ reason, by, date }: Partial<Judgment>): string {
  return `${reason} (${by ? `${by}, ` : ""}${date})`;
}

/** A judgment holds only for the spec as it was then. */
function currentJudgment(judgments: readonly Judgment[], spec: Spec, id: string): Judgment | undefined {
  return judgments.findLast((judgment) => judgment.criterion === id && judgment.specHash === specHash(spec));
}

/** The last judgment of each criterion that takes one. */
export function judgedCriteria(root: string, spec: Spec): CriterionResult[] {
  const { judgments } = readSignoffs(root, spec);

  return spec.content.acceptance_criteria
    .filter(({ verification }) => verification !== "automated")
    .map(({ id, priority }) => {
      const current = currentJudgment(judgments, spec, id);
      if (current) return { id, priority, status: current.verdict, detail: signed(current) };

      const remedy = `record one with \`spec judge ${id} ${spec.topic} --verdict pass|fail --reason "<what was seen>"\``;
      return judgments.some(({ criterion }) => criterion === id)
        ? { id, priority, status: "stale", detail: `the spec has changed since its judgment; ${remedy}` }
        : { id, priority, status: "unproven", detail: `it has no judgment; ${remedy}` };
    });
}

/** A judgment in a task holds only for the words that were judged. */
function wordingHash({ description }: TaskCriterion): string {
  return shortHash(nameKey(description));
}

/** A manual criterion's judgment is kept beside its spec, where every task finds it. Any other is in the task. */
function keptWithSpec(criterion: TaskCriterion): Spec | undefined {
  return criterion.verification === "automated" ? undefined : criterion.spec;
}

export function judgmentFor(root: string, task: Task, criterion: TaskCriterion): CriterionEvidence | undefined {
  const spec = keptWithSpec(criterion);
  const judgment = spec
    ? currentJudgment(readSignoffs(root, spec).judgments, spec, criterion.id)
    : task.judgments.findLast(({ wording }) => wording === wordingHash(criterion));

  const status = verdictOf(judgment?.verdict);
  return judgment && status && { status, detail: `judged to ${status}: ${signed(judgment)}` };
}

export function judgeCriterion(root: string, task: Task, draft: JudgmentDraft): void {
  const criteria = criteriaOf(root, task);
  const criterion = criteria.find(({ id }) => sameName(id, draft.criterion));
  if (!criterion) {
    const remedy = criteria.length > 0 ? `Name one of: ${criteria.map(({ id }) => id).join(", ")}.` : "It lists none.";
    throw new HarnessError(`it has no criterion ${draft.criterion}`, { file: task.path, remedy });
  }

  const spec = keptWithSpec(criterion);
  if (spec) return void recordJudgment(root, spec, draft);

  const fields = {
    Criterion: criterion.id,
    Verdict: draft.verdict,
    Reason: draft.reason,
    By: draft.by ?? tryGit(root, ["config", "user.name"]),
    Date: today(),
    Wording: wordingHash(criterion),
  };
  updateTask(root, task, {}, { heading: `Judgment ${today()}`, fields });
}
