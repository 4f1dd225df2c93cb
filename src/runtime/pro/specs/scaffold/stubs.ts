import type { Criterion } from "../../../specs/schema.ts";
import { lowerCaseWords } from "../../../specs/words.ts";
import { partsOf } from "../../../workflow/criteria/test-names.ts";
import { STUB_MESSAGE } from "../../../workflow/criteria/test-sources.ts";

export const RUNNERS = ["vitest", "jest", "node", "pytest", "go", "rust"] as const;
export type TestRunner = (typeof RUNNERS)[number];

const NAME_WORDS = 8;

export interface Suite {
  topic: string;
  criteria: readonly Criterion[];
  /** The Go package of the folder that it goes in. */
  goPackage: string;
}

/** Words that Python, Go and Rust all take in a name. Go takes no combining mark. */
function identifierWords(text: string): string[] {
  return lowerCaseWords(text)
    .map((word) => word.replace(/\p{M}/gu, ""))
    .filter((word) => word !== "");
}

export function snakeCase(text: string): string {
  return identifierWords(text).join("_");
}

function pascalCase(text: string): string {
  return identifierWords(text)
    .map((word) => word.replace(/^[a-z]/, (first) => first.toUpperCase()))
    .join("");
}

function withoutControls(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();
}

/** The name that the spec gives, or else the id and the first words. `prefix` goes before the latter. */
function functionName({ id, description, test }: Criterion, prefix = ""): string {
  const named = test && identifierWords(partsOf(test).at(-1) ?? test).join(" ");
  if (named !== undefined) return named.replace(/^test /, "");

  return [prefix, id, ...identifierWords(description).slice(0, NAME_WORDS)].join(" ");
}

/** The description goes in a comment, where no language gives its characters a meaning. */
function body({ id, description }: Criterion, indent: string, comment: string, fail: (text: string) => string): string {
  return `${indent}${comment} ${id}: ${withoutControls(description)}\n${indent}${fail(`"${id} ${STUB_MESSAGE}"`)}`;
}

function javascript(imports: string[]): (suite: Suite) => string[] {
  return ({ criteria }) => [
    ...imports,
    ...criteria.map((criterion) => {
      const { id, description, test } = criterion;
      const failure = body(criterion, "  ", "//", (text) => `throw new Error(${text});`);
      const name = test ? partsOf(test).join(" ") : `${id} ${description}`;
      return `test(${JSON.stringify(withoutControls(name))}, () => {\n${failure}\n});`;
    }),
  ];
}

function pytest({ criteria }: Suite): string[] {
  const tests = criteria.map((criterion) => {
    const failure = body(criterion, "    ", "#", (text) => `pytest.fail(${text})`);
    return `\ndef test_${snakeCase(functionName(criterion))}():\n${failure}`;
  });
  return ["import pytest", ...tests];
}

/** Go reports no file, so the topic is in each name. A lower-case letter right after `Test` would hide the test. */
function go({ topic, criteria, goPackage }: Suite): string[] {
  const tests = criteria.map((criterion) => {
    const name = pascalCase(functionName(criterion, topic))
      .replace(/Ac(\d+)/, "_AC$1_")
      .replace(/^\p{Ll}/u, "_$&");
    return `func Test${name}(t *testing.T) {\n${body(criterion, "\t", "//", (text) => `t.Fatal(${text})`)}\n}`;
  });
  return [`package ${goPackage}`, 'import "testing"', ...tests];
}

/** Rust reports no file either. `test_` keeps a function's name from being a keyword, or starting with a digit. */
function rust({ topic, criteria }: Suite): string[] {
  return criteria.map((criterion) => {
    const failure = body(criterion, "    ", "//", (text) => `panic!(${text});`);
    return `#[test]\nfn test_${snakeCase(functionName(criterion, topic))}() {\n${failure}\n}`;
  });
}

const BLOCKS: Record<TestRunner, (suite: Suite) => string[]> = {
  vitest: javascript(['import { test } from "vitest";']),
  jest: javascript([]),
  node: javascript(['import { test } from "node:test";']),
  pytest,
  go,
  rust,
};

/** A file with one failing test for each criterion. */
export function stubFile(runner: TestRunner, suite: Suite): string {
  return `${BLOCKS[runner](suite).join("\n\n")}\n`;
}
