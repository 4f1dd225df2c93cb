import { expect, test } from "vitest";
import { configWith } from "../../src/project/config/index.ts";
import { inspect } from "../../src/runtime/gates/engine/inspect.ts";
import { secrets } from "../../src/runtime/gates/secrets.ts";
import { openSnapshot } from "../../src/runtime/gates/snapshot/index.ts";
import { createRepository, openFolder } from "../support/repository.ts";
import { githubToken } from "./tokens.ts";

const LEAK = `\nclient("${githubToken()}");\n`;

function configured(files, fields = {}) {
  const repository = createRepository(files);
  repository.configure({ gates: { secrets: "block", deps: "block" }, ...fields });
  return repository;
}

test("check reports a secret in every format, and never its value", () => {
  const repository = createRepository({ "app/a, b.js": LEAK });
  const app = openFolder(repository.at("app"));
  app.configure({ gates: { secrets: "block", deps: "block" } });

  const results = ["text", "json", "SARIF", "github"].map((format) => app.harness(["check", "--format", format]));
  const [text, json, sarif, github] = results;

  expect(results.map(({ status, output }) => [status, output.includes(githubToken().slice(4, 12))])).toEqual(
    Array(4).fill([1, false]),
  );
  expect(text.stdout).toMatch(/^fail +secrets.*\n {2}a, b\.js:2 .*\[github\]\nskip +deps/);
  expect(json.json()).toMatchObject({
    ok: false,
    gates: [
      {
        id: "secrets",
        status: "fail",
        checked: 2,
        findings: [{ rule: "github", file: "a, b.js", line: 2, baselined: false }],
      },
      { id: "deps", status: "skip", checked: 0, findings: [] },
    ],
  });
  expect(sarif.json().runs[0].results).toMatchObject([
    {
      ruleId: "secrets/github",
      level: "error",
      locations: [{ physicalLocation: { artifactLocation: { uri: "app/a%2C%20b.js" } } }],
    },
  ]);
  expect(github.stdout).toContain("::error file=app/a%2C b.js,line=2,title=secrets/github::");
});

test("a clean commit gets one line that names the skips, and a blocked one gets only what is wrong", () => {
  const repository = configured({ "a.js": "" });
  const staged = (...names) => {
    repository.git("add", "-A");
    return repository.harness(["check", "--staged", ...names]).stdout;
  };

  expect(staged()).toBe("Gates: 1 passed, 1 skipped (deps).\n");
  expect(staged("secrets")).toMatch(/^pass +secrets/);

  repository.write({ "a.js": LEAK });
  expect(staged()).toMatch(/^fail +secrets.*\n {2}a\.js:2 .*\n\nGates: 1 failed, 1 skipped \(deps\)\./);
});

test("a gate set to warn does not block, and a gate that is off runs when named", () => {
  const repository = configured({ "a.js": `${LEAK}eval(a);` }, { gates: { secrets: "warn" } });

  expect(repository.harness(["check", "--json"]).json()).toMatchObject({ ok: true, gates: [{ status: "warn" }] });
  expect(repository.harness(["check", "Security"]).status).toBe(1);
});

test.each([
  [["secret"], '"secret" is not a gate'],
  [["--staged", "--since", "main"], "cannot be used together"],
  [["--format", "xml"], '"xml" is not a format'],
])("check %j is refused", (args, message) => {
  expect(configured({}).harness(["check", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("baseline grows only when told to, and prunes by itself", () => {
  const repository = configured({ "a.js": LEAK });

  expect(repository.harness(["baseline"]).stdout).toContain("Left out: 1 new finding");
  expect(repository.harness(["check"]).status).toBe(1);

  expect(repository.harness(["baseline", "--grow"]).stdout).toContain("Accepted 1 secret");
  expect(repository.harness(["check"]).status).toBe(0);

  repository.write({ "a.js": "" });
  expect(repository.harness(["baseline", "--json"]).json()).toMatchObject({ kept: 0, removed: [{ file: "a.js" }] });
});

test("on the Pro track check logs its outcome", () => {
  const repository = configured({ "a.js": LEAK }, { track: "pro" });
  repository.harness(["check"]);

  expect(JSON.parse(repository.read(".harness/local/events.jsonl"))).toMatchObject({
    type: "gate",
    data: { ok: false },
  });
});

test("after an install an old secret lets commits through, and a new one stops them", () => {
  const repository = createRepository({ "old.js": LEAK });

  expect(repository.install().output).toContain("old.js");
  repository.write({ "old.js": `// edited${LEAK}` });
  expect(repository.tryCommit().status).toBe(0);

  repository.write({ "new.js": LEAK });
  expect(repository.tryCommit()).toMatchObject({ status: 1, output: expect.stringContaining("new.js:2") });
});

test("a gate that throws is an error, and the others still run", async () => {
  const { root } = createRepository({ "a.js": LEAK });
  const broken = { id: "layers", start: () => ({ inspect: () => JSON.parse("") }) };

  const snapshot = openSnapshot(root, { kind: "tree" });
  const outcomes = await inspect({ root, config: configWith({}) }, [broken, secrets], snapshot, { thorough: false });

  expect(outcomes).toMatchObject([{ error: expect.stringContaining("on a.js") }, { findings: [{ rule: "github" }] }]);
});
