import * as z from "zod/mini";
import { HarnessError } from "../../project/errors.ts";
import { PATHS } from "../../project/paths.ts";
import { type Defect, listRecords, unreadable } from "../../project/record-files.ts";
import { readUtf8, splitFrontMatter } from "../../project/text.ts";
import { parseRecordYaml, parseTyped, RECORD_VERSION } from "../../project/typed-records.ts";
import type { Spec } from "../specs/parse.ts";
import type { Criterion } from "../specs/schema.ts";
import type { Task } from "../task-files/parse.ts";
import { listTasks, taskWithId } from "./task/read.ts";
import { resolveSpec, validateTask } from "./task/validate.ts";

const planSchema = z.strictObject({
  version: z.optional(z.literal(RECORD_VERSION)),
  spec: z.string(),
  approved: z._default(z.boolean(), false),
  tasks: z._default(z.array(z.string()), []),
});

/** The design of one spec, in Markdown. Its front matter lists the tasks that carry it out. */
export interface Plan extends z.output<typeof planSchema> {
  path: string;
  lineOf(at: readonly PropertyKey[]): number;
}

export function listPlanFiles(root: string): string[] {
  return listRecords(root, PATHS.plans, /\.md$/i);
}

export function readPlan(root: string, file: string): Plan {
  const { matter } = splitFrontMatter(readUtf8(root, file)?.trimStart() ?? "") ?? {};
  if (matter === undefined) {
    throw new HarnessError("a plan starts with spec, approved and tasks, between two lines of ---", { file });
  }

  const yaml = parseRecordYaml(matter, file);
  return { ...parseTyped(planSchema, yaml.value ?? {}, yaml), path: file, lineOf: (at) => yaml.lineOf?.(at) ?? 1 };
}

export function validatePlan(root: string, file: string): Defect[] {
  let plan: Plan;
  try {
    plan = readPlan(root, file);
  } catch (error) {
    return [unreadable(file, error)];
  }

  const defects: Defect[] = [];
  function report(rule: string, at: PropertyKey[], message: string): void {
    defects.push({ rule, file, line: plan.lineOf(at), message });
  }

  const { spec, fault } = resolveSpec(root, plan.spec);
  if (fault) report("missing-reference", ["spec"], fault);
  if (!plan.approved) report("not-approved", ["approved"], "approved is not true; set it once the user agrees");

  const all = listTasks(root);
  const covered = new Set<string>();

  for (const [index, id] of plan.tasks.entries()) {
    const task = taskWithId(all, id);
    if (!task) {
      report("missing-reference", ["tasks", index], `there is no task ${id}`);
      continue;
    }

    const criteria = spec ? criteriaCovered(root, task, spec) : [];
    for (const criterion of criteria) covered.add(criterion.id);

    defects.push(...validateTask(root, task, all));
    if (spec && criteria.length === 0) report("orphan", ["tasks", index], `${id} serves no criterion of ${spec.path}`);
    if (!task.fields.test) report("missing-test", ["tasks", index], `${id} has no Test field to say how it is checked`);
  }

  for (const { id } of spec?.content.acceptance_criteria.filter(({ id }) => !covered.has(id)) ?? []) {
    report("uncovered", ["tasks"], `no task covers ${id}`);
  }
  return defects;
}

/** A task written for an earlier version still covers the criteria whose words have not changed. */
function criteriaCovered(root: string, task: Task, spec: Spec): Criterion[] {
  const own = task.spec === undefined ? undefined : resolveSpec(root, task.spec).spec;
  if (own?.topic !== spec.topic) return [];

  const claimed = own.content.acceptance_criteria.filter(({ id }) => task.criteria.includes(id));
  return spec.content.acceptance_criteria.filter(({ id, description }) =>
    claimed.some((criterion) => criterion.id === id && criterion.description === description),
  );
}
