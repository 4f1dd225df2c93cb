import * as z from "zod/mini";
import { localStore } from "../../../project/local-store.ts";
import { PATHS } from "../../../project/paths.ts";
import type { TestRun } from "./run.ts";

/** Among the proofs, which the guard protects. Every name there that ends in .json is a proof. */
const FILE = `${PATHS.local}/proofs/tests`;

const status = z.enum(["pass", "fail", "skip"]);
const tests = z.array(z.object({ names: z.array(z.string()), file: z.optional(z.string()), status }));
const run = z.object({ command: z.string(), failure: z.optional(z.string()), tests, empty: z.boolean() });
const store = localStore(1, z.object({ tree: z.string(), runs: z.array(z.tuple([z.string(), run])) }));

/** By `stepKey`. */
export type TestRuns = ReadonlyMap<string, TestRun>;

/** What `verify` read of single tests on this content of the working tree. */
export function readTestRuns(root: string, tree: string): TestRuns {
  const stored = store.read(root, FILE);
  return new Map(stored?.tree === tree ? stored.runs : []);
}

export function addTestRuns(root: string, tree: string, runs: TestRuns): void {
  if (runs.size > 0) store.write(root, FILE, { tree, runs: [...new Map([...readTestRuns(root, tree), ...runs])] });
}

export function forgetTestRuns(root: string): void {
  store.write(root, FILE, { tree: "", runs: [] });
}
