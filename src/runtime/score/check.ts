import { recordOf, strictJson } from "../../project/json/parse.ts";
import { someOf } from "../../project/text.ts";
import type { Tree } from "./scan.ts";

export interface Outcome {
  passed: boolean;
  evidence: string;
}

export interface Check {
  id: string;
  points: number;
  title: string;
  remedy: string;
  run(tree: Tree): Outcome;
}

export function pass(evidence: string): Outcome {
  return { passed: true, evidence };
}

export function fail(evidence: string): Outcome {
  return { passed: false, evidence };
}

/** Passes on any sign. A sign that was not seen is given as false. */
export function anyOf(signs: readonly (string | false)[], missing: string): Outcome {
  const seen = signs.filter((sign) => sign !== false);
  return seen.length > 0 ? pass(`Found ${someOf(seen)}.`) : fail(`No ${missing}.`);
}

/** Passes when there are files and none has the fault. */
export function noneHas(files: readonly string[], fault: string, hasFault: (file: string) => boolean): Outcome {
  if (files.length === 0) return fail("There is none to check.");

  const faulty = files.filter(hasFault);
  return faulty.length > 0 ? fail(`${someOf(faulty)}: ${fault}.`) : pass(`Checked ${someOf(files)}.`);
}

export function existing(tree: Tree, ...files: string[]): string[] {
  return files.filter(tree.has);
}

export function rootPackage(tree: Tree): Record<string, unknown> {
  return recordOf(strictJson(tree.text("package.json")));
}
