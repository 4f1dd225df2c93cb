import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { parseYaml } from "../../src/project/yaml.ts";
import { createRepository } from "../support/repository.ts";
import { installedRepository } from "../support/shared.ts";
import { plantedKey, snapshot } from "../support/tree.ts";

const CONFIG = ".harness/config.yaml";

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const refusal = (pattern) => ({ status: 2, stderr: expect.stringMatching(pattern) });

describe("a repository that git will not open", () => {
  /** Git's own switch for its tests of ownership, since only root can give a folder away. */
  const anotherOwner = { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } };
  const gitsRemedy = /dubious ownership[\s\S]*git config --global --add safe\.directory/;

  test("is not installed into, and git's cause and remedy are given", () => {
    const repository = createRepository({ "index.js": "" });
    const before = snapshot(repository.root);

    expect(repository.harness(["--yes", "--git-init"], anotherOwner)).toMatchObject(refusal(gitsRemedy));
    expect(snapshot(repository.root)).toEqual(before);
  });

  test("gives that cause in each command, and none of its ignored files is scanned", () => {
    const repository = installedRepository({ ".gitignore": "scratch.js\n" });
    repository.write({ "scratch.js": `const key = "${plantedKey()}";\n` });

    const commands = ["check", "check --staged", "baseline --grow", "verify", "doctor", "setup", "audit", "uninstall"];
    for (const command of commands) {
      const { status, output } = repository.harness(command.split(" "), anotherOwner);

      expect(status, command).toBe(2);
      expect(output, command).toMatch(gitsRemedy);
      expect(output, command).not.toMatch(/git init|scratch\.js/);
    }
  });

  test("is not taken for a plain folder when its index is damaged", () => {
    const repository = installedRepository();
    repository.write({ ".git/index": "damaged" });

    expect(repository.cli(["check"])).toMatchObject(refusal(/git ls-files failed: .*index/));
  });
});

describe("a file saved as UTF-16", () => {
  test.each([
    [CONFIG, ["check"]],
    [".harness/policy.json", ["explain", "ls"]],
    [".harness/baseline.json", ["check"]],
    [".agents/rules/money.md", ["--yes"]],
    [".harness/specs/cart/v1.yaml", ["validate", "cart"]],
  ])("is named with the cause: %s", (file, args) => {
    const repository = installedRepository({ ".agents/rules/money.md": "# Money\n" });
    repository.write({ [file]: utf16(repository.exists(file) ? repository.read(file) : "{}") });

    expect(repository.harness(args).output).toMatch(new RegExp(`${file}(:1)?: it is not UTF-8 text`));
  });

  test("is named with the cause by detection and the audit, when it is requirements.txt", () => {
    const repository = createRepository({ "requirements.txt": utf16("django==5.0\r\n"), "app.py": "" });
    const named = /requirements\.txt:? +it is not UTF-8 text/;

    expect(repository.harness(["detect"]).stdout).toMatch(named);
    expect(repository.install().stdout).toMatch(named);
    expect(repository.cli(["check", "deps"]).stdout).toMatch(named);
  });

  test("is named with the cause when it is the task that is asked for", () => {
    const repository = installedRepository();
    const { id, path } = repository.cli(["task", "new", "Add up", "--json"]).json();
    repository.write({ [path]: utf16(repository.read(path)) });

    for (const args of [
      ["task", "start", id],
      ["task", "list"],
      ["validate", path],
    ]) {
      const { output } = repository.cli(args);
      expect(output).toContain(`${id}-add-up`);
      expect(output).toContain("it is not UTF-8 text");
    }
  });
});

test("a config in Latin-1 is refused, and not read with other letters", () => {
  const repository = installedRepository();
  fs.appendFileSync(repository.at(CONFIG), "gateExcludes: { all: [données] }\n", "latin1");

  expect(repository.cli(["check"])).toMatchObject(refusal(/config\.yaml: it is not UTF-8 text/));
});

describe("a YAML alias", () => {
  test("inside its own value is named with the file and the line", () => {
    const repository = createRepository();
    repository.write({ [CONFIG]: "version: 1\nname: demo\nriskyPaths: &paths [src, *paths]\n" });

    expect(repository.harness(["check"])).toMatchObject(refusal(/config\.yaml:3: .*alias \*paths is inside the value/));
  });

  test("inside its own value in the team's pipeline is named too", () => {
    const repository = createRepository({ ".gitlab-ci.yml": "include: &all\n  - *all\n" });
    expect(repository.harness(["--yes"])).toMatchObject(refusal(/\.gitlab-ci\.yml:2: .*alias \*all/));
  });

  test.each([
    ["merged into its own map", "a: &a\n  <<: *a\n"],
    ["with no anchor", "a: *missing\n"],
  ])("%s is an error that names the file", (_, text) => {
    expect(() => parseYaml(text, "a.yaml")).toThrow(
      expect.objectContaining({ details: expect.objectContaining({ file: "a.yaml" }) }),
    );
  });

  test("of an inner anchor with the name of an outer one is read", () => {
    expect(parseYaml("a: &x\n  b: &x 1\n  c: *x\n", "a.yaml").value).toEqual({ a: { b: 1, c: 1 } });
  });
});
