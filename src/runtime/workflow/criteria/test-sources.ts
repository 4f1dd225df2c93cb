import path from "node:path";
import { frameworksFor } from "../../../ecosystem/test-frameworks/index.ts";
import { listFiles } from "../../../project/git.ts";
import { either } from "../../../project/patterns.ts";
import { readText } from "../../../project/text.ts";
import { mayHoldTests } from "../../gates/tests/code/compare.ts";
import { outlineOf } from "../../gates/tests/code/outline.ts";
import { isTestPath } from "../../source/kinds.ts";
import { lexSource } from "../../source/lexemes.ts";
import { nameKey } from "../../specs/words.ts";
import { partsOf, testKey } from "./test-names.ts";

/** What a scaffolded test fails with. */
export const STUB_MESSAGE = "is not proven yet: replace this stub";

const CANNOT_FAIL = either(
  {
    tautology: /expect\((true|1)\)\.to\w+\((\1)?\)|assert(\.ok|True|!)?[ (]true\b\)?/,
    logging: /\bt\.(Log|Logf|Parallel)\(|(console\.log|print|println!)\(/,
    startOfFunction: /\b(async|function|func)\b|(\w+ )?=>/,
  },
  "gi",
);
const DOES_SOMETHING = either(
  {
    call: /[\p{L}\p{N}_!>] ?[([{]/u,
    assertion: /\bassert\b/,
    bodyElsewhere: /, [\w$.]+\);?$/,
  },
  "u",
);

/** A test as it is written. */
export interface WrittenTest {
  names: string[];
  file: string;
  /** The test is a scaffold's stub, or has nothing in it that could fail. */
  hollow: boolean;
}

function writtenIn(file: string, text: string): WrittenTest[] {
  const frameworks = frameworksFor(file);
  const source = lexSource({ path: file, text });
  if (!frameworks || !source) return [];

  const { code, lexemes } = source;
  return outlineOf(text, source, frameworks).blocks.map(({ title, titleAt, end }) => {
    const body = code.slice(lexemes[titleAt]?.end, lexemes[end - 1]?.end);
    const isStub = lexemes.slice(titleAt, end).some((lexeme) => lexeme.text.includes(STUB_MESSAGE));
    return { names: [title], file, hollow: isStub || !DOES_SOMETHING.test(body.replace(CANNOT_FAIL, "")) };
  });
}

/** Every test and group in the repository. */
export function writtenTests(root: string): WrittenTest[] {
  return listFiles(root)
    .filter(mayHoldTests)
    .flatMap((file) => writtenIn(file, readText(path.join(root, file)) ?? ""));
}

/** The test files that have this name in them, also in languages whose tests `writtenTests` cannot find. */
export function filesNaming(root: string, test: string): string[] {
  const key = testKey(partsOf(test).at(-1) ?? test);

  return listFiles(root)
    .filter((file) => isTestPath(file) && !file.startsWith(".harness/"))
    .filter((file) => nameKey(readText(path.join(root, file)) ?? "").includes(key));
}
