import { describe, expect, test } from "vitest";
import { ago, plantedToken, proRepository } from "./support.ts";

describe("diagnose", () => {
  test("a failed test becomes a report and one fix task, and is not run again", async () => {
    const script = 'require("fs").appendFileSync(".harness/local/runs", "x");\nthrow new Error("expected 2");\n';
    const workspaces = [{ path: ".", stacks: [], commands: { test: "node sum.cjs" } }];
    const repository = proRepository({ "sum.cjs": script }, { workspaces });
    await repository.pro`learn add --type pitfall --key sums --insight Rounding --files sum.cjs`;
    await repository.pro`verify`;

    const report = await repository.json`diagnose`;
    const evidence = {
      locations: ["sum.cjs:2"],
      learnings: ["Rounding"],
      output: expect.stringContaining("expected 2"),
    };
    expect(report).toMatchObject({ exit: 0, type: "test", confidence: 7, evidence });
    expect(repository.read(report.task.path)).toContain("- [ ] Work back from sum.cjs:2");
    expect((await repository.pro`validate ${repository.at(report.task.path)}`).status).toBe(0);
    expect((await repository.json`diagnose`).task).toEqual(report.task);
    expect(repository.read(".harness/local/runs")).toBe("x");
  });

  test("a failed gate stands until that gate passes", async () => {
    const repository = proRepository({ "a.js": `const token = "${plantedToken()}";\n` });
    await repository.pro`check secrets`;
    await repository.pro`check security`;
    expect(await repository.json`diagnose`).toMatchObject({ type: "gate", summary: "The gates failed on secrets" });

    repository.write({ "a.js": "" });
    await repository.pro`check secrets`;
    expect((await repository.pro`diagnose`).stderr).toContain("no failed gate, test or loop");
  });

  test("a loop at its limit is told to change approach", async () => {
    const repository = proRepository();
    for (let n = 0; n < 3; n++) repository.log("verify", { ok: false, failed: ["test"] });
    repository.log("loop", { ok: false, status: "limit", iterations: 3 });

    const { type, fixes } = await repository.json`diagnose`;
    expect([type, fixes[0].action, fixes.at(-1).action]).toEqual([
      "loop",
      expect.stringContaining("another approach"),
      "Revisit the plan.",
    ]);
  });

  test("words alone give no hypothesis, and a secret in them is not kept", async () => {
    const report = await proRepository().json`diagnose --context ${`schema gate ${plantedToken()} nowhere.js:3`}`;

    expect(report).toMatchObject({ hypothesis: null, confidence: 3 });
    expect(JSON.stringify(report)).not.toContain(plantedToken());
  });
});

describe("propose", () => {
  let count = 0;
  const trace = (repository, friction, days = 1) =>
    repository.log("trace", { id: `TR-${count++}`, summary: "x", friction, created: ago(days) });

  async function proposed(friction) {
    const repository = proRepository();
    for (const each of [friction, friction, "none", "none"]) trace(repository, each);

    const [{ id, path }] = (await repository.json`propose --commit`).rows;
    const approve = () =>
      repository.write({ [path]: repository.read(path).replace("status: draft", "status: Approved") });
    return { repository, id, approve };
  }

  test("what repeats is proposed once, with a confidence that follows the count", async () => {
    const repository = proRepository({ ".harness/stories/US-1.yaml": "title: A\n" });
    for (const text of ["Slow tests!", "slow  tests", "SLOW TESTS", "once", "tool-gap: no jq", "tool-gap: no rg"])
      trace(repository, text);
    for (const text of ["docs-stale: a", "docs-stale: b"]) trace(repository, text, 8);
    for (const _ of [1, 2]) await repository.pro`intervention add --type correction --source human --description Tabs`;

    const { rows } = await repository.json`propose`;
    expect(rows.map(({ signal, confidence }) => `${signal} ${confidence}`)).toEqual([
      "friction:slow-tests high",
      "intervention:tabs medium",
      "tag:tool-gap medium",
      "entropy:untraced-stories low",
    ]);
    expect(repository.exists(".harness/proposals")).toBe(false);

    await repository.pro`propose --commit`;
    await repository.pro`propose reject ${rows[0].id}`;
    expect((await repository.json`propose --commit`).rows).toEqual([]);
    expect((await repository.json`propose list`).rows).toHaveLength(4);
  });

  test("without a person, a draft is neither approved nor applied", async () => {
    const { repository, id } = await proposed("slow tests");

    expect(repository.harness(["propose", "approve", id], { input: "yes\n" }).stderr).toContain("only a person");
    expect((await repository.pro`propose apply ${id}`).stderr).toContain("needs approved");
  });

  test("a high finding of the audit blocks a high-risk proposal and no other", async () => {
    const leak = { ".mcp.json": { mcpServers: { a: { command: "a", env: { TOKEN: plantedToken() } } } } };
    const high = await proposed("perm-gap: cannot push");
    const medium = await proposed("slow tests");
    for (const { repository } of [high, medium]) repository.write(leak);

    expect((await high.repository.pro`propose approve ${high.id}`).status).toBe(1);
    for (const { approve } of [high, medium]) approve();
    expect((await high.repository.pro`propose apply ${high.id}`).status).toBe(1);
    expect((await medium.repository.pro`propose apply ${medium.id}`).status).toBe(0);

    high.repository.remove(".mcp.json");
    expect((await high.repository.pro`propose apply ${high.id}`).status).toBe(0);
  });

  // Before: 2 of 4 traces. The prediction is 0.25 or less, and more than 0.6 is worse.
  test.each([
    [1, "met", 0.2],
    [3, "missed", 0.6],
    [4, "worse", 0.8],
  ])("%i sightings in five later traces is %s", async (sightings, verdict, after) => {
    const { repository, id, approve } = await proposed("slow tests");
    approve();
    await repository.pro`propose apply ${id}`;
    expect((await repository.json`propose outcome ${id}`).verdict).toBe("too-early");

    for (let n = 0; n < 5; n++) trace(repository, n < sightings ? "slow tests" : "none", -1);
    expect(await repository.json`propose outcome ${id}`).toMatchObject({ verdict, before: 0.5, after });
    expect((await repository.json`propose list`).rows).toMatchObject([{ status: "archived" }]);
  });
});
