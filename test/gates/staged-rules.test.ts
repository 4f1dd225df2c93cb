import { chmodSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/repository.ts";
import { withAgent } from "../undo/support.ts";

const CONFIG = ".harness/config.yaml";

function withStagedFinding() {
  const { repository } = withAgent();
  repository.write({ "a.js": "eval(one);\n" });
  repository.git("add", "a.js");
  return repository;
}

const turnOff = (repository) =>
  repository.write({ [CONFIG]: repository.read(CONFIG).replace("security: block", "security: off") });

test.each([
  ["the config", CONFIG, turnOff],
  ["the baseline", ".harness/baseline.json", (repository) => repository.cli(["baseline", "--grow"])],
  ["a reason", ".harness/accepted/", (repository) => repository.cli(["accept", "a.js", "--reason", "Sandboxed"])],
])("%s lets a commit through only once it is staged", (_, file, setAside) => {
  const repository = withStagedFinding();
  setAside(repository);
  expect(repository.cli(["check", "--staged"])).toMatchObject({ status: 1, stdout: expect.stringContaining(file) });

  repository.git("add", file);
  expect(repository.cli(["check", "--staged"]).status).toBe(0);
});

test("the staged config is found in an index of another layout, and while the one on disk is broken", () => {
  const repository = withStagedFinding();
  repository.git("update-index", "--index-version", "4");
  repository.write({ [CONFIG]: "gates: [" });

  expect(repository.cli(["check", "--staged"]).status).toBe(1);
});

test("git is not asked for a config and a baseline that are as the index has them", () => {
  const repository = withStagedFinding();
  repository.cli(["baseline", "--grow"]);
  repository.git("add", "-A");
  repository.write({ [CONFIG]: repository.read(CONFIG).replaceAll("\n", "\r\n") });
  const trace = path.join(temporaryFolder(), "trace");

  expect(repository.cli(["check", "--staged"], { env: { GIT_TRACE: trace } }).status).toBe(0);
  expect(readFileSync(trace, "utf8")).not.toContain(" :./.harness/");
});

test("a config that is broken only in the index is named as the staged one", () => {
  const repository = withStagedFinding();
  const sound = repository.read(CONFIG);
  repository.write({ [CONFIG]: "gates: [" });
  repository.git("add", CONFIG);
  repository.write({ [CONFIG]: sound });

  expect(repository.cli(["check", "--staged"])).toMatchObject({ status: 2, stderr: expect.stringContaining("staged") });
});

test("the commit hook goes by the index of that very commit", () => {
  const repository = withStagedFinding();
  repository.write({ ".git/hooks/pre-commit": "#!/bin/sh\nnode .harness/cli check --staged\n" });
  chmodSync(repository.at(".git/hooks/pre-commit"), 0o755);
  turnOff(repository);
  repository.git("add", CONFIG);

  expect(repository.run("git", ["commit", "-m", "Only the code", "a.js"]).output).toContain("[eval]");
  expect(repository.run("git", ["commit", "-m", "Both"]).status).toBe(0);
});
