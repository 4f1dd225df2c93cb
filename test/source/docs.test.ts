import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { COMPLEXITY_LIMITS, PERFORMANCE_LIMITS } from "../../src/project/config/architecture.ts";
import { PACKAGE_ROOT } from "../support/repository.ts";

const page = readFileSync(path.join(PACKAGE_ROOT, "docs/architecture-gates.md"), "utf8");

test("the manual gives each limit's key and default", () => {
  const rows = [...page.matchAll(/^\| `[\w-]+` +\| `(\w+)` +\| (\d+) +\|/gm)].map(([, key, limit]) => [
    key,
    Number(limit),
  ]);

  expect(Object.fromEntries(rows)).toEqual({ ...COMPLEXITY_LIMITS, ...PERFORMANCE_LIMITS });
});

test("the manual lists every antipattern rule", () => {
  const folder = path.join(PACKAGE_ROOT, "src/runtime/gates/antipatterns");
  const code = readdirSync(folder).map((file) => readFileSync(path.join(folder, file), "utf8"));
  const section = page.slice(page.indexOf("## ai-antipatterns"));

  expect(new Set(section.match(/(?<=^\| `)[\w-]+/gm))).toEqual(new Set(code.join("").match(/(?<=rule: ")[\w-]+/g)));
});
