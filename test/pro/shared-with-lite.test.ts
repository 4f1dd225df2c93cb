import { expect, test } from "vitest";
import { createRepository } from "../support/repository.ts";

function repositoryOn(track, files = {}) {
  const repository = createRepository(files);
  repository.configure({ track });
  return repository;
}

const json = (repository, ...args) => repository.harness([...args, "--json"]).json();

test("a task and a query read the same decision, however it is typed", () => {
  const typed =
    "Decisions:\n  - ID: 7\n    Status: Accepted\n    Decision: Hash tokens\n    Verify:\n    notes: Soon\n";
  const repository = repositoryOn("pro", { "docs/adr.yaml": typed });
  const { path } = json(repository, "task", "new", "Hash", "--lane", "high-risk", "--decision", "7");

  expect(json(repository, "validate", path).problems).toEqual([]);
  expect(json(repository, "query", "sql", "select id, status, decision, notes from decisions").rows).toEqual([
    { id: "7", status: "accepted", decision: "Hash tokens", notes: "Soon" },
  ]);
});

test("decisions in a newer format are refused", () => {
  const repository = repositoryOn("pro", { "docs/adr.yaml": "version: 2\ndecisions: []\n" });

  expect(json(repository, "decision", "add", "--title", "x").error.remedy).toBe("Run a newer create-harness.");
});

test("the gates' refusal of a stop is in Pro's audit log, and Lite keeps no log", () => {
  const [lite, pro] = ["lite", "pro"].map((track) => {
    const repository = repositoryOn(track);
    repository.write({ "key.js": `export const token = "ghp_${"aB3dE6gH9jK2mN5pQ8"}${"sT1vW4yZ7cF0iL3oR6"}";\n` });
    expect(repository.harness(["hook", "claude", "stop"], { input: "{}" }).json().decision).toBe("block");
    return repository;
  });

  expect(json(pro, "query", "audit").rows).toMatchObject([{ type: "gate", result: "fail" }]);
  expect(lite.exists(".harness/local/events.jsonl")).toBe(false);
});
