import { expect, test } from "vitest";
import { createProject, fullSpec, SPEC_PATH } from "./fixtures.ts";

test("a task goes from new to done, with exit 1 at each step that is not earned", () => {
  const { harness, write, read } = createProject({}, { "sum.txt": "5" });
  const { id, path } = harness(["task", "new", "Add the sum", "--lane", "Normal", "--json"]).json();
  expect(harness(["task", "start", id]).status).toBe(0);
  expect(harness(["task", "handoff", id, "--outcome", "completed", "--done", "The sum is right"]).status).toBe(0);
  expect(harness(["task", "done", id])).toMatchObject({ status: 1, stdout: expect.stringContaining("no proof") });
  expect(harness(["verify"])).toMatchObject({ status: 1, stdout: expect.stringContaining("expected 4, got 5") });

  write({ "sum.txt": "4" });
  expect(harness(["verify", "--task", id, "--json"]).json()).toMatchObject({ ok: true, task: id });
  expect(harness(["task", "done", id]).status).toBe(0);
  expect(harness(["task", "list", "--json"]).json().tasks).toMatchObject([{ id, path, status: "done" }]);
  expect(read(path)).not.toContain("<completed");
});

test("specs are validated, frozen, listed and indexed from any folder", () => {
  const { harness } = createProject({}, { [SPEC_PATH]: fullSpec() });
  const cwd = ".harness/specs/reset";

  expect(harness(["validate", "v1.yaml", "--json"], { cwd }).json()).toMatchObject({ ok: true, file: SPEC_PATH });
  expect(harness(["spec", "freeze", "v1.yaml"], { cwd }).status).toBe(0);
  expect(harness(["spec", "new", "reset"], { cwd }).status).toBe(0);
  expect(harness(["spec", "freeze"]).status).toBe(1);
  expect(
    harness(["spec", "list", "--json"])
      .json()
      .specs.map(({ frozen }) => frozen),
  ).toEqual([true, false]);
  expect(harness(["index", "--check"]).status).toBe(1);
});

test("a loop is started, shown and cancelled", () => {
  const { harness } = createProject();
  harness(["loop", "start", "Make it 4", "--max-iterations", "3"]);

  expect(harness(["loop", "status", "--json"]).json()).toMatchObject({ active: true, maxIterations: 3 });
  expect(harness(["loop", "cancel", "--json"]).json()).toMatchObject({ active: false, status: "cancelled" });
});

test.each([
  [["task", "new", "Sum", "--lane", "huge"], "tiny, normal, high-risk"],
  [["task", "done", "T-404"], 'there is no task "T-404"'],
  [["loop", "start", "--max-iterations", "0"], "from 1 to 100"],
  [["validate", "sum.txt"], "not a spec, a plan or a task"],
])("%j is bad input", (args, message) => {
  expect(createProject().harness(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
