import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { newFailures, readFailures } from "../../src/runtime/workflow/proof/failures.ts";
import { requirementOf } from "../../src/runtime/workflow/proof/steps.ts";
import { oldFailuresOnly } from "../../src/runtime/workflow/proof/store.ts";
import { linesToTheEnd } from "../../src/runtime/workflow/proof/to-the-end.ts";
import { verify } from "../../src/runtime/workflow/proof/verify.ts";
import { openFolder, temporaryFolder } from "../support/repository.ts";
import { createProject, startedTask, withCommands } from "./fixtures.ts";

function failuresIn(output, root = "/work/shop") {
  const reader = readFailures(root);
  reader.stream()(output);
  return reader.failures();
}

describe("two runs are compared by what fails in them", () => {
  test.each([
    ["TAP", (name, n) => `not ok ${n} - ${name}\n  duration_ms: ${n}.5`],
    ["Node", (name, n) => `✖ ${name} (${n}.25ms)`],
    ["Vitest", (name, n) => ` FAIL  a.test.ts > ${name}\n   × ${name} ${n}ms`],
    ["Jest", (name) => `FAIL ./a.test.js\n  ● sums › ${name}`],
    ["Mocha", (name, n) => `  ${n}) ${name}`],
    ["pytest", (name, n) => `a.py::test_${name} FAILED [ ${n}0%]\nFAILED a.py::test_${name} - assert False`],
    ["unittest", (name) => `ERROR: test_${name} (tests.Sums)`],
    ["Go", (name, n) => `--- FAIL: Test${name} (0.0${n}s)\nFAIL\texample.com/a\t0.${n}s`],
    ["Cargo", (name) => `test sums::${name} ... FAILED`],
    ["Minitest", (name, n) => `SumTest#test_${name} [test/a.rb:${n}]:`],
    [".NET", (name, n) => `  Failed Sums.${name} [${n} ms]`],
    ["tsc", (name, n) => `a.ts(${n},3): error TS2304: Cannot find name '${name}'.`],
    ["a plain script", (name, n) => `AssertionError: ${name}\n    at main (a.js:${n}:1)`],
  ])("in the output of %s", (_, failure) => {
    const before = failuresIn(failure("adds", 1));

    expect(newFailures(before, failuresIn(`✓ reports an error\n${failure("adds", 2)}`))).toEqual([]);
    expect(newFailures(before, failuresIn(`${failure("adds", 1)}\n${failure("rounds", 2)}`)).join()).toContain(
      "rounds",
    );
    expect(newFailures(before, failuresIn(failure("rounds", 1))).join()).toContain("rounds");
  });

  test.each(["Tests: N failed, 5 passed", "⎯⎯ Failed Tests N ⎯⎯"])("and by their counts, as in %s", (summary) => {
    const [one, two] = [1, 2].map((count) => failuresIn(summary.replace("N", count)));

    expect(newFailures(one, two)).toEqual(["2 fail, where 1 did"]);
    expect(newFailures(two, one)).toEqual([]);
  });
});

describe("a task's failure", () => {
  async function outcome(repository, files) {
    const task = startedTask(repository);
    repository.write(files);

    const { ok, tree, steps } = await verify(repository.project(), { task });
    return { ok, ...steps[0], old: oldFailuresOnly(repository.root, tree, requirementOf(repository.project(), task)) };
  }

  test("that was there before is named as old, and is no proof", async () => {
    const result = await outcome(createProject({}, { "sum.txt": "5" }), { "more.js": "" });
    expect(result).toMatchObject({ ok: false, failedBefore: true, old: [{ name: "test" }] });
  });

  test("that reads otherwise than the old one is new", async () => {
    const result = await outcome(createProject({}, { "sum.txt": "5" }), { "sum.txt": "6" });
    expect(result).toMatchObject({ failedBefore: false, newFailures: ["expected 4, got 6"], old: [] });
  });

  test("cannot be told old once the lockfile has changed", async () => {
    const result = await outcome(createProject({}, { "sum.txt": "5" }), { "package-lock.json": {} });
    expect(result).toMatchObject({ notReplayed: expect.stringContaining("package-lock.json changed"), old: [] });
  });

  test.each([
    ["that are small", 0],
    ["that are large", 301 * 2 ** 20],
  ])("is replayed against the copy's own workspaces and ignored files, with packages %s", async (_, size) => {
    const repository = createProject(withCommands({ test: "node check.cjs" }), {
      ".gitignore": ".harness/local/\nnode_modules/\n.env\n",
      "packages/sum/index.js": "module.exports = 4;",
      "check.cjs": `const fs = require("node:fs");
fs.readFileSync(".env");
fs.mkdirSync("node_modules/.cache", { recursive: true });
fs.appendFileSync("node_modules/.cache/runs", "x");
fs.appendFileSync("node_modules/four/runs", "x");
require("node:assert").equal(require("@shop/sum"), require("four"));`,
    });
    repository.write({ ".env": "", "node_modules/four/index.js": "module.exports = 4;", "node_modules/four/bulk": "" });
    fs.truncateSync(repository.at("node_modules/four/bulk"), size);
    fs.mkdirSync(repository.at("node_modules/@shop"));
    fs.symlinkSync(repository.at("packages/sum"), repository.at("node_modules/@shop/sum"), "junction");

    const result = await outcome(repository, { "packages/sum/index.js": "module.exports = 5;" });

    expect(result).toMatchObject({ status: "fail", failedBefore: false });
    expect(result.newFailures).toBeUndefined();
    expect(repository.read("node_modules/.cache/runs")).toBe("x");
    expect(repository.read("node_modules/four/runs")).toBe("x");
    expect(repository.read("packages/sum/index.js")).toContain("5");
  });

  test("is replayed with an editable Python install pointed at the copy", async () => {
    const site = process.platform === "win32" ? ".venv/Lib/site-packages" : ".venv/lib/python3.12/site-packages";
    const repository = createProject(withCommands({ test: "node python.cjs" }), {
      ".gitignore": ".harness/local/\n.venv/\n",
      "lib/shop/sum.py": "4",
      "python.cjs": `const fs = require("node:fs");
const installed = fs.readFileSync("${site}/shop.pth", "utf8");
fs.appendFileSync("${site}/runs", "x");
require("node:assert").equal(fs.readFileSync(installed + "/shop/sum.py", "utf8"), "4");`,
    });
    repository.write({ ".venv/pyvenv.cfg": "", [`${site}/shop.pth`]: repository.at("lib") });

    expect(await outcome(repository, { "lib/shop/sum.py": "5" })).toMatchObject({
      status: "fail",
      failedBefore: false,
    });
    expect(repository.read(`${site}/runs`)).toBe("x");
  });

  const RUNNER = `for (const name of process.argv.slice(2).filter((word) => !word.startsWith("-"))) {
  if (require("node:fs").readFileSync(name, "utf8") === "good") continue;
  console.log("not ok 1 - " + name);
  process.exitCode = 1;
  if (process.argv.includes("--bail")) break;
}`;

  test.each(["node test/run.cjs a b --bail", "node test/run.cjs a && node test/run.cjs b"])(
    "is not hidden by an old one at which `%s` stops",
    async (script) => {
      const files = { "package.json": { scripts: { test: script } }, "test/run.cjs": RUNNER, a: "bad", b: "good" };
      const repository = createProject(withCommands({ test: "npm test" }), files);
      const task = startedTask(repository);

      async function after(changes) {
        repository.write(changes);
        return (await verify(repository.project(), { task })).steps[0];
      }

      expect(await after({ "more.js": "" })).toMatchObject({ failedBefore: true });
      expect(await after({ b: "bad" })).toMatchObject({ failedBefore: false, newFailures: ["not ok - b"] });
    },
  );

  test("is not replayed by a command that would install Python packages", async () => {
    const repository = createProject(withCommands({ test: "node test.cjs && npm run again" }), {
      ".gitignore": ".harness/local/\n.venv/\n",
      "package.json": { scripts: { again: "pip install -e ." } },
      "sum.txt": "5",
    });

    expect((await outcome(repository, { "sum.txt": "6" })).notReplayed).toContain(
      "would change the installed packages",
    );
  });
});

test.each([
  ["pytest -q", {}, []],
  ["uv run pytest -x tests", {}, ["uv run pytest tests"]],
  ["pytest -xvs --maxfail 2", {}, ["pytest -vs"]],
  ["pytest", { "pytest.ini": "[pytest]\naddopts = -ra -x\n" }, ["pytest --maxfail=0"]],
  ["vitest run", { "vitest.config.ts": "export default { test: { bail: 1 } };" }, ["vitest run --bail=0"]],
  ["go test -failfast ./...", {}, ["go test ./..."]],
  ["cargo test -- --nocapture", {}, ["cargo test --no-fail-fast -- --nocapture"]],
  ["pnpm -r test", {}, ["pnpm --no-bail -r test"]],
  ["jest --bail && npm publish", {}, ["jest"]],
  ["cd web && eslint . && CI=1 jest -b && npm publish", {}, ["cd web && eslint .", "cd web && cd . && CI=1 jest"]],
])("`%s` beside %j is run to its end by %j", (command, files, lines) => {
  const folder = openFolder(temporaryFolder());
  folder.write(files);

  expect(linesToTheEnd(command, folder.root)).toEqual(lines);
});
