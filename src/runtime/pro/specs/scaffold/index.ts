import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { uniqueBy } from "../../../../project/collections.ts";
import type { Project } from "../../../../project/config/index.ts";
import { HarnessError } from "../../../../project/errors.ts";
import { isInside } from "../../../../project/paths.ts";
import { sameName } from "../../../../project/record-files.ts";
import type { Spec } from "../../../specs/parse.ts";
import { readSpec } from "../../../specs/read.ts";
import type { Criterion } from "../../../specs/schema.ts";
import { partsOf, testKey, testMatcher } from "../../../workflow/criteria/test-names.ts";
import { writtenTests } from "../../../workflow/criteria/test-sources.ts";
import { type PlaceOptions, placeFor } from "./place.ts";
import type { TestRunner } from "./stubs.ts";
import { stubFile } from "./stubs.ts";

export interface Scaffold {
  /** False when no criterion is proven by a test. */
  ok: boolean;
  spec: string;
  created: { path: string; runner: TestRunner; criteria: string[] }[];
  /** Criteria that have a test already. */
  kept: { criterion: string; path: string }[];
}

export interface ScaffoldOptions extends PlaceOptions {
  /** Only these, so that the stubs of later tasks do not fail this one's verification. */
  criteria?: readonly string[];
}

function chosenCriteria({ path: file, content }: Spec, ids: readonly string[] | undefined): Criterion[] {
  const all = content.acceptance_criteria;
  const unknown = ids?.find((id) => !all.some((criterion) => sameName(criterion.id, id)));
  if (unknown === undefined) return all.filter(({ id }) => ids?.some((wanted) => sameName(wanted, id)) ?? true);

  throw new HarnessError(`it has no criterion ${unknown}`, {
    file,
    remedy: `Name some of: ${all.map(({ id }) => id).join(", ")}.`,
  });
}

function needsTest({ verification, command, test }: Criterion): boolean {
  return verification !== "manual" && (command === undefined || test !== undefined);
}

/** Writes a failing test for each criterion that has none, always into a new file. */
export function scaffoldTests(project: Project, reference: string | undefined, options: ScaffoldOptions): Scaffold {
  const { root } = project;
  if (options.dir !== undefined && !isInside(root, path.resolve(root, options.dir))) {
    throw new HarnessError(`${options.dir} is outside the repository`, { remedy: "Give --dir a folder inside it." });
  }

  const spec = readSpec(root, reference);
  const testable = chosenCriteria(spec, options.criteria).filter(needsTest);
  const matches = testMatcher(root, spec);
  const written = writtenTests(root);

  const kept = testable.flatMap((criterion) => {
    // A test's groups are known only when it runs.
    const ungrouped = { ...criterion, test: criterion.test && partsOf(criterion.test).at(-1) };
    const test = written.find((test) => matches(criterion, test) || matches(ungrouped, test));
    return test ? { criterion: criterion.id, path: test.file } : [];
  });

  const missing = testable.filter(({ id }) => !kept.some(({ criterion }) => criterion === id));
  const criteria = uniqueBy(missing, ({ id, test }) => testKey(test ?? id));
  if (criteria.length === 0) return { ok: testable.length > 0, spec: spec.path, created: [], kept };

  const { runner, goPackage, fileFor } = placeFor(project, options);
  let file = fileFor(spec.topic);
  for (let copy = 2; lstatSync(path.join(root, file), { throwIfNoEntry: false }); copy++) {
    file = fileFor(`${spec.topic} ${copy}`);
  }

  mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  writeFileSync(path.join(root, file), stubFile(runner, { topic: spec.topic, criteria, goPackage }), { flag: "wx" });
  return { ok: true, spec: spec.path, created: [{ path: file, runner, criteria: criteria.map(({ id }) => id) }], kept };
}
