import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { snapshot } from "../support/tree.ts";

const SETTINGS = ".claude/settings.local.json";
const SKILL = ".agents/skills/harness-debug/SKILL.md";

const installed = builtOnce((files = {}) => {
  const repository = createRepository({ "index.js": "", ...files });
  repository.git("branch", "before");
  repository.install();
  repository.commit("Install");
  return repository;
});

function stagedLocalFiles(repository) {
  repository.git("add", "-A");
  const listed = repository.git("ls-files").split("\n");
  return listed.filter((file) => file.startsWith(".harness/local/") || file === SETTINGS);
}

describe("`git add -A` takes no local file", () => {
  test.each([
    ["", {}],
    [", where the team has a .claude/.gitignore", { ".claude/.gitignore": "notes\n" }],
  ])("on a branch from before the harness%s", (_, files) => {
    const repository = installed(files);
    repository.write({ [SKILL]: "Mine\n" });
    const { backup } = repository.install("--force", "--json").json();
    repository.git("checkout", "--quiet", "before");

    expect([`${backup}/${SKILL}`, SETTINGS].filter(repository.exists)).toHaveLength(2);
    expect(stagedLocalFiles(repository)).toEqual([]);
    expect(repository.git("status", "--porcelain")).toBe("");
  });

  test.each(["dist\n", "*\n!*/\n!*.json\n!*.jsonl\n", "!.claude/**\n!.harness/**\n"])(
    "after .gitignore is replaced with %j",
    (text) => {
      const repository = installed();
      repository.write({ ".gitignore": text });

      expect(stagedLocalFiles(repository)).toEqual([]);
    },
  );

  test.each([
    ["the launcher", (copy) => copy.cli(["--help"], { spawn: true })],
    ["the package's own command", (copy) => copy.harness(["verify"])],
  ])("in a fresh clone with no setup, after %s ran", (_, use) => {
    const copy = openFolder(path.join(temporaryFolder(), "copy"));
    installed().git("clone", "--quiet", ".", copy.root);
    copy.remove(".gitignore");
    use(copy);

    expect(fs.readdirSync(copy.at(".harness/local")).length).toBeGreaterThan(1);
    expect(stagedLocalFiles(copy)).toEqual([]);
  });

  test("in a linked worktree that was given a copy of the local settings", () => {
    const repository = installed();
    const linked = openFolder(path.join(temporaryFolder(), "linked"));
    repository.git("worktree", "add", "--quiet", linked.root);
    linked.write({ [SETTINGS]: repository.read(SETTINGS), ".gitignore": "" });
    linked.cli(["check"]);

    expect(stagedLocalFiles(linked)).toEqual([]);
  });
});

test("an uninstall takes out what hid the local files, and keeps the user's own lines", () => {
  const repository = createRepository({ "index.js": "" });
  repository.write({ ".git/info/exclude": "mine" });
  const before = snapshot(repository.root);

  repository.install();
  repository.cli(["check"]);
  fs.appendFileSync(repository.at(".git/info/exclude"), "later\n");
  repository.harness(["uninstall"]);

  expect(snapshot(repository.root)).toEqual(before);
  expect(repository.read(".git/info/exclude")).toBe("mine\nlater\n");
});

describe("doctor", () => {
  const probeOf = (repository) =>
    repository
      .cli(["doctor", "--json"])
      .json()
      .probes.find(({ id }) => id === "local-files");

  test("notices a lost ignore block, and accepts our lines among the team's", () => {
    const repository = installed();

    repository.write({ ".gitignore": "dist\n" });
    expect(probeOf(repository)).toMatchObject({ status: "fail", detail: expect.stringContaining(".gitignore") });

    repository.write({ ".gitignore": "dist\n.harness/local\n" });
    expect(probeOf(repository)).toMatchObject({ status: "pass" });
  });

  test("names local files that were committed", () => {
    const repository = installed();
    repository.git("add", "--force", ".harness/local/claude-local.json");

    expect(probeOf(repository)).toMatchObject({ status: "fail", remedy: expect.stringContaining("git rm") });
  });
});
