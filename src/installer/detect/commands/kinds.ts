import type { Leaf } from "../../../ecosystem/tasks/follow.ts";
import { anyOf, asText, toolsFor } from "../../../ecosystem/tools/kinds.ts";
import type { CommandKind } from "../../../project/config/workspaces.ts";

/** The names under which repositories declare each kind of command, best first. A hyphen reads as a colon. */
export const TASK_NAMES: Record<CommandKind, string[]> = {
  test: [
    "test",
    "tests",
    "test:unit",
    "test:run",
    "test:ci",
    "test:once",
    "unit",
    "unit:test",
    "unit:tests",
    "unittest",
    "unittests",
  ],
  lint: ["lint", "lint:check", "check:lint", "lint:ci", "ci:lint", "test:lint", "lint:all"],
  typecheck: [
    "typecheck",
    "type:check",
    "check:types",
    "types:check",
    "test:types",
    "test:typecheck",
    "lint:types",
    "typing",
    "mypy",
  ],
  format: ["format:check", "check:format", "fmt:check", "check:fmt", "prettier:check", "lint:format", "format", "fmt"],
  build: ["build"],
};

const LIKELY_NAMES: Record<CommandKind, RegExp> = {
  test: /:tests?$|^(tests?\b|unit|jest|vitest|mocha|pytest|phpunit|spec$)/,
  lint: /lint|^(check|cs|vet|analy[sz]e|style)\b/,
  typecheck: /type|typing|tsc|mypy|stan|psalm|^(check|analy[sz]e|compile)\b/,
  format: /format|fmt|prettier|\b(cs|style)\b/,
  build: /^build\b/,
};

export function hasLikelyName(kind: CommandKind, name: string): boolean {
  return LIKELY_NAMES[kind].test(name) && !/fix|watch|debug|update|staged|stats|^(pre|post)(?!ttier)/.test(name);
}

/** A name for something beside the everyday check, such as integration tests or the documentation's. */
export function hasSideName(name: string): boolean {
  return /integ|e2e|smoke|bench|perf|fuzz|slow|docs?\b|example|downstream|release|publish|^(pre|post)(?!ttier)/i.test(
    name,
  );
}

const FORMATTER = anyOf("prettier|oxfmt|(?<!--profile )black|(ruff|biome) format|dprint (fmt|check)");

export function toolsAmong(kind: CommandKind, leaves: readonly Leaf[]): string[] {
  return toolsFor(
    kind,
    leaves.map(({ words }) => words),
  );
}

/** The tools whose main job is this kind of work. A formatter counts even where it is set to write. */
export function toolsOfKind(kind: CommandKind, leaves: readonly Leaf[]): string[] {
  if (kind === "format") return leaves.flatMap(formattersIn);

  // `cargo test` and `cargo clippy` check types along the way.
  const isOwn = (leaf: Leaf): boolean => kind !== "typecheck" || !/^cargo (?!check)/.test(asText(leaf.words));
  return toolsAmong(kind, leaves.filter(isOwn));
}

function formattersIn(leaf: Leaf): string[] {
  const named = FORMATTER.exec(asText(leaf.words))?.[0];
  return named ? named.trim().split(" ", 1) : toolsAmong("format", [leaf]);
}

export function doesWork(kind: CommandKind, leaves: readonly Leaf[]): boolean {
  return toolsAmong(kind, leaves).length > 0;
}

const BROWSER_TESTS = anyOf("playwright|cypress|wdio|nightwatch|testcafe");

/** Browser tests need a running application, so they are the test command only where there is no other. */
export function isEndToEnd(leaves: readonly Leaf[]): boolean {
  return leaves.some(({ words }) => BROWSER_TESTS.test(asText(words)));
}
