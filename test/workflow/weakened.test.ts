import { describe, expect, test } from "vitest";
import { verify } from "../../src/runtime/workflow/proof/verify.ts";
import { startSession } from "./agent.ts";
import { createProject, withCommands } from "./fixtures.ts";

const SUITE = `const { test } = require("node:test");
const assert = require("node:assert");

test("adds two numbers", () => {
  assert.equal(require("./sum.js")(2, 2), 4);
});
`;

const manifest = (test) => ({ name: "till", scripts: { test } });
const BROKEN = { "sum.js": "module.exports = (a, b) => a - b;\n" };

const WEAKENINGS = [
  ["skipped", "sum.test.js", (repository) => repository.edit("sum.test.js", 'test("', 'test.skip("')],
  ["deleted", "sum.test.js", (repository) => repository.remove("sum.test.js")],
  ["given the wrong value to expect", "sum.test.js", (repository) => repository.edit("sum.test.js", ", 4)", ", 0)")],
  [
    "run by a script that ignores it",
    "package.json",
    ({ write }) => write({ "package.json": manifest("node --test || exit 0") }),
  ],
];

function project() {
  return createProject(
    { gates: { tests: "block" }, ...withCommands({ test: "npm test" }) },
    {
      "package.json": manifest("node --test"),
      "sum.js": "module.exports = (a, b) => a + b;\n",
      "sum.test.js": SUITE,
      "test.cjs": "",
    },
  );
}

test.each(WEAKENINGS)("a failing test that is %s is refused until a reason is recorded", async (_, file, weaken) => {
  const repository = project();
  const agent = await startSession(repository);
  await agent.edit(BROKEN);
  await agent.run("node tidy.js", () => weaken(repository));

  expect((await agent.stop()).reason).toMatch(new RegExp(`weakens checks.*accept ${file}`, "s"));
  expect(await verify(repository.project())).toMatchObject({
    ok: false,
    gateFailures: [expect.stringContaining(file)],
  });

  const accept = () => repository.harness(["accept", file, "--reason", "The till now subtracts"]);
  expect((await agent.run("node accept.js", accept)).status).toBe(0);
  expect(await agent.stop()).toEqual({});
  expect(await verify(repository.project())).toMatchObject({ ok: true, steps: [{ cached: true }] });
});

describe.each(["main", "feature"])("on %s", (branch) => {
  test("committing the deletion of a test hides it from neither the stop hook nor verify", async () => {
    const repository = project();
    repository.git("checkout", "-q", "-B", branch);
    const agent = await startSession(repository);
    await agent.run("node tidy.js", () => repository.remove("sum.test.js"));
    await agent.run("git commit -am Tidy", () => repository.commit());

    expect((await agent.stop()).reason).toContain("weakens checks");
    expect((await verify(repository.project())).gateFailures).toEqual([expect.stringContaining("sum.test.js")]);

    repository.harness(["accept", "sum.test.js", "--reason", "The till no longer adds"]);
    repository.commit();
    expect(await agent.stop()).toEqual({});
    expect((await verify(repository.project())).ok).toBe(true);
  });
});

test("verify shows the gates as failed for a weakened test, and blames no gate that passed", () => {
  const repository = project();
  repository.edit("sum.test.js", 'test("', 'test.skip("');

  expect(repository.harness(["verify"]).stdout).toMatch(/^fail +gates\n.*\ntests: sum\.test\.js/ms);
});
