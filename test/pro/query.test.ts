import sqlite from "node-sqlite3-wasm";
import { expect, test } from "vitest";
import { VIEWS } from "../../src/runtime/records/views/catalog.ts";
import { ago, proRepository } from "./support.ts";

test("every view works on a repository with no records, and writes nothing", async () => {
  const repository = proRepository();

  for (const view of Object.keys(VIEWS)) expect((await repository.json`query ${view}`).exit, view).toBe(0);
  expect((await repository.json`query stats`).summary).toMatchObject({ traces: 0, tokenCoverage: null });
  expect(repository.exists(".harness/local")).toBe(false);
});

test("entropy weighs each kind of drift, and stops at 100", async () => {
  const repository = proRepository({
    ".harness/stories/untraced.yaml": "title: A\nverify: x\n",
    ".harness/stories/stale.yaml": "title: B\nstatus: in_progress\n",
    ".harness/stories/recent.yaml": "title: C\n",
    ".harness/stories/finished.yaml": "title: D\nstatus: implemented\n",
    ".harness/backlog/silent.yaml": "title: E\nstatus: implemented\npredicted: faster\n",
    ".harness/backlog/open.yaml": "title: F\npredicted: faster\n",
    "docs/adr.yaml": "decisions:\n  - {id: ADR-001, verify: x}\n  - {id: ADR-002}\n",
  });
  for (const [story, days] of [
    ["stale", 31],
    ["recent", 29],
    ["finished", 90],
  ]) {
    repository.log("trace", { id: story, story, summary: "x", created: ago(days) });
  }
  repository.log("tool", { name: "gone", status: "missing" });

  // 10 + 5 + 5 + 2 + 3 + 8
  expect((await repository.json`query entropy`).summary).toEqual({ score: 33, band: "attention" });

  for (let n = 0; n < 9; n++) repository.log("tool", { name: `gone-${n}`, status: "missing" });
  expect((await repository.json`query entropy`).summary).toEqual({ score: 100, band: "act" });
});

test("phase metrics leave out unknown times, and divide failures by verdicts only", async () => {
  const repository = proRepository();
  for (const durationMs of [500, 100, 400, 200, 300, 1000])
    repository.log("verify", { ok: durationMs < 500, durationMs });
  repository.log("gate", { ok: true });

  const mark = (action, second) =>
    repository.log("phase", { phase: "plan", action }, new Date(second * 1000).toISOString());
  mark("start", 0);
  mark("end", 4);
  mark("start", 10);
  mark("fail", 12);
  await repository.pro`trace phase Plan pass`;

  // Of 100, 200, 300, 400, 500, 1000: round(0.5 × 5) = 3, and round(0.95 × 5) = 5.
  expect((await repository.json`query phases`).rows).toMatchObject([
    { phase: "verify", count: 6, meanMs: 417, p50Ms: 400, p95Ms: 1000, failureRate: 0.3333 },
    { phase: "check", count: 1, p50Ms: null, p95Ms: null, failureRate: 0 },
    { phase: "plan", count: 3, timed: 2, meanMs: 3000, failed: 1, failureRate: 0.5 },
  ]);
  expect((await repository.json`query phases --phase plan --days 1`).rows).toMatchObject([{ count: 1 }]);
});

test("the audit log shows the latest decisions, counts them all, and prints no control character", async () => {
  const repository = proRepository();
  for (let n = 0; n < 50; n++)
    repository.log("guard", { client: "claude", decision: "deny", subject: `\u001b[2J ${n}` });
  repository.log("gate", {
    ok: false,
    gates: { secrets: "fail", layers: "pass" },
  });

  expect(await repository.json`query audit --limit 2`).toMatchObject({
    rows: [
      { type: "gate", result: "fail", rule: "secrets" },
      { actor: "claude", target: "\u001b[2J 49" },
    ],
    summary: { "guard deny": 50, "gate fail": 1 },
  });
  expect((await repository.json`query audit --result DENY`).rows).toHaveLength(20);
  expect((await repository.pro`query audit`).stdout).not.toContain("\u001b");
});

test("friction is shown with its component, lane and kind of request", async () => {
  const repository = proRepository();
  const { id } = await repository.json`intake --type maintenance --summary x --lane tiny`;
  await repository.pro`trace --summary x --intake ${id} --friction ${"Docs Stale: the README is old"}`;
  await repository.pro`trace --summary x --friction None`;

  expect((await repository.json`query friction`).rows).toMatchObject([
    { lane: "tiny", type: "maintenance", tag: "docs-stale", component: "context-selection", text: "the README is old" },
  ]);
});

test("SQL reads the records, with NULL for what is unknown, and cannot write", async () => {
  const repository = proRepository();
  const title = "x'); DROP TABLE stories; --";
  await repository.pro`story add --id US-1 --title ${title}`;
  await repository.pro`trace --summary x --story US-1 --read a,b`;

  const select = "select s.title, t.tokens, json_array_length(t.read) n from traces t join stories s on s.id = t.story";
  expect((await repository.json`query sql ${select}`).rows).toEqual([{ title, tokens: null, n: 2 }]);
  expect((await repository.pro`query sql ${"delete from traces"}`).stderr).toContain("readonly");
  expect((await repository.pro`query sql ${"select 1; select 2"}`).stderr).toContain("more than one");
  expect((await repository.json`query sql ${"select ';x' a; -- done"}`).rows).toEqual([{ a: ";x" }]);
});

test("the SQLite export replaces an earlier export and no other file", async () => {
  const repository = proRepository({ "mine.db": "precious" });
  await repository.pro`export sqlite`;
  await repository.pro`intervention add --type override --source human --description Stop`;
  await repository.pro`export sqlite`;

  const database = new sqlite.Database(repository.at(".harness/local/harness.db"));
  expect(database.all("select description from interventions")).toEqual([{ description: "Stop" }]);
  database.close();

  expect((await repository.pro`export sqlite --out ${repository.at("mine.db")}`).status).toBe(2);
  expect(repository.read("mine.db")).toBe("precious");
});
