import { expect, test } from "vitest";
import { parse } from "yaml";
import { guarded } from "../guard/support.ts";
import { installInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";
import { withAgent } from "../undo/support.ts";

const FILE = "test/sum.test.js";
const SUITE = 'test("adds", () => {\n  expect(sum(1, 2)).toBe(3);\n});\n';
const SKIPPED = SUITE.replace("test(", "test.skip(");
const AS_AGENT = { env: { CLAUDECODE: "1" } };

const acceptedBy = (result) => result.json().accepted.map(({ gate, by }) => `${gate} by ${by}`);

test("under standard an agent accepts a weakened test, and another gate's finding only once a person was asked", () => {
  const { repository, shell } = withAgent({ [FILE]: SUITE });
  const accept = (args, options) => repository.cli(["accept", ...args, "--reason", "It is right", "--json"], options);
  repository.write({ [FILE]: SKIPPED, "a.js": "eval(one);\neval(two);\neval(three);\n" });

  expect(repository.cli(["check", "tests"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`accept ${FILE} --reason`),
  });
  expect(acceptedBy(accept(["sum.test.js"], { ...AS_AGENT, cwd: "test" }))).toEqual(["tests by Claude Code"]);

  expect(accept(["a.js"], AS_AGENT).output).toContain("no new finding of the tests gate");
  expect(accept(["a.js:1", "--gate", "security"], AS_AGENT).output).toContain("only a person");
  expect(shell("node .harness/cli accept a.js:1 --gate security --reason Fine").decision).toBe("ask");
  expect(acceptedBy(accept(["a.js:1", "--gate", "security"], AS_AGENT))).toEqual(["security by person"]);

  expect(accept(["a.js:9"]).output).toContain("The lines that have one: 2, 3");
  expect(repository.cli(["accept", "a.js", "--reason", " "])).toMatchObject({ status: 2 });
  expect(acceptedBy(accept(["a.js"]))).toHaveLength(2);
  expect(repository.cli(["check"])).toMatchObject({ status: 0, stdout: expect.stringContaining("3 accepted") });
});

test("a question that was declined, or that the client could not ask, approves nothing", () => {
  const { repository, shell } = withAgent();
  const args = ["accept", "a.js", "--gate", "security", "--reason", "Fine", "--json"];
  const command = `node .harness/cli ${args.join(" ")}`;
  repository.write({ "a.js": "eval(one);\n" });

  expect(shell(command).decision).toBe("ask");
  expect(shell("python3 helper.py").decision).toBe("allow");
  expect(repository.cli(args, AS_AGENT).output).toContain("only a person");

  const input = JSON.stringify({ session_id: "two", cwd: repository.root, tool_name: "Bash", tool_input: { command } });
  const inCodex = () => repository.cli(["hook", "codex", "pre-tool"], { input }).stdout;
  const [, code] = /cli allow (\w+)/.exec(inCodex());
  expect(repository.cli(args, AS_AGENT).output).toContain("only a person");

  repository.cli(["allow", code]);
  expect(inCodex()).not.toContain("deny");
  expect(acceptedBy(repository.cli(args, AS_AGENT))).toEqual(["security by person"]);
});

test("under strict an agent cannot accept a weakened test, and a person can", () => {
  const { repository } = withAgent({ [FILE]: SUITE }, { flags: ["--preset", "strict"] });
  const args = ["accept", FILE, "--reason", "Sums are gone", "--json"];
  repository.remove(FILE);

  expect(repository.cli(args, AS_AGENT).status).toBe(2);
  expect(repository.cli(args, { env: { DSH_SHELL: "1" } }).stderr).toContain("this shell is DeepSeek Harness's");
  expect(repository.exists(".harness/accepted")).toBe(false);
  expect(acceptedBy(repository.cli(args))).toEqual(["tests by person"]);
});

test.each([
  ["standard", "allow", "ask"],
  ["strict", "ask", "ask"],
  ["permissive", "allow", "allow"],
])("under %s the guard's answer to accepting a test is %s, and to writing a record %s", (preset, forTests, byHand) => {
  const { shell } = guarded({ preset });
  const accept = (rest) => shell(`node .harness/cli accept a.js ${rest}`).decision;

  expect(accept('--reason "--gate secrets is not meant"')).toBe(forTests);
  expect(accept("--gate tests --reason why")).toBe(forTests);
  for (const gates of ["--gate secrets", "--gate=tests,security", "--gate tests --gate $OTHER"]) {
    expect(accept(`${gates} --reason why`), gates).toBe("ask");
  }
  expect(shell("echo {} > .harness/accepted/a.json").decision).toBe(byHand);
});

test("an upgrade turns the tests gate on once, and a team that then drops it is left alone", async () => {
  const repository = createRepository({ "README.md": "" });
  const gates = () => parse(repository.read(".harness/config.yaml")).gates;
  await installInProcess(repository.root, { gates: "secrets", hooks: false });

  const { defaultGates: _, ...earlier } = JSON.parse(repository.read(".harness/installed-profiles.json"));
  repository.write({ ".harness/installed-profiles.json": earlier });
  await installInProcess(repository.root);
  expect(gates()).toEqual({ secrets: "block", tests: "block", instructions: "warn" });

  await installInProcess(repository.root, { gates: "-tests" });
  await installInProcess(repository.root);
  expect(gates()).toEqual({ secrets: "block", instructions: "warn" });
});
