import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { mayGoWithout } from "../support/programs.ts";
import { anotherRelease } from "../support/release.ts";
import { createRepository, openFolder, PACKAGE_BIN, temporaryFolder } from "../support/repository.ts";
import { noTerminal, openTerminal } from "../support/terminal.ts";
import { plantedKey, snapshot } from "../support/tree.ts";

const SCRIPTS = { test: "vitest run", lint: "eslint ." };
const NEXT = { "package.json": { name: "shop", scripts: SCRIPTS, dependencies: { next: "15" } } };
const ANSWERED =
  "--agents claude --track lite --preset standard --packs core --pair-mode off --gates secrets --hooks --no-ci --no-starters".split(
    " ",
  );

const configOf = (folder) => parse(folder.read(".harness/config.yaml"));

describe.skipIf(noTerminal)("the wizard, in a terminal", () => {
  test.each([
    [["Enter"], true],
    [["Down", "Enter"], false],
  ])("lists the team's own agent files, and after %j carries them: %s", async (keys, isCarried) => {
    const repository = createRepository({ ".cursor/rules/tabs.mdc": "---\nalwaysApply: true\n---\nUse tabs.\n" });
    const terminal = openTerminal(repository.root, [PACKAGE_BIN, ...ANSWERED], {}, 24);

    await terminal.answer("Is this right?", "Enter");
    await terminal.waitFor("1 rule from .cursor/rules");
    await terminal.answer("Carry your own agent files", ...keys);
    await terminal.answer("Apply these changes?", "Enter");
    await terminal.waitFor("exit 0");

    expect(repository.exists(".claude/rules/tabs.md")).toBe(isCarried);
    expect(configOf(repository).adopt).toBe(isCarried);
  });

  test("shows what it found, takes every answer, previews, installs, and fits in 80 columns", async () => {
    const repository = createRepository({ ...NEXT, "src/key.js": `const key = "${plantedKey()}";\n` });
    const terminal = openTerminal(repository.root, [PACKAGE_BIN]);
    const lines = [];
    const answer = async (question, ...keys) => {
      await terminal.waitFor(`◆  ${question}`);
      lines.push(...terminal.screen().split("\n"));
      await terminal.answer(question, ...keys);
    };

    await answer("Is this right?", "Down", "Down", "Enter");
    await answer("The test command", " -- --silent", "Enter");
    for (const kind of ["lint", "typecheck", "format", "build"]) await answer(`The ${kind} command`, "Enter");
    await answer("Is this right?", "Enter");
    await answer("Which agent clients", "Down", "Space", "Enter");
    await answer("Which track?", "Down", "Enter");
    await answer("What should the guard stop?", "Down", "Enter");
    await answer("Which packs", "Down", "Down", "Space", "Enter");
    await answer("Pair mode", "Down", "Enter");
    await answer("Which gates?", "Up", "Space", "Enter");
    await answer("Run the gates before each commit?", "Down", "Enter");
    await answer("Run the gates in CI?", "Down", "Enter");
    await answer("Add minimal configs", "Enter");
    await answer("Apply these changes?", "Enter");
    await terminal.waitFor("exit 0");

    expect(terminal.screen()).toMatch(
      /Detected[\s\S]*nextjs[\s\S]*create +\.agents[\s\S]*REVOKE[\s\S]*Score[\s\S]*Next steps/,
    );
    expect([...lines, ...terminal.screen().split("\n")].filter((line) => line.length > 80)).toEqual([]);
    expect(configOf(repository)).toMatchObject({
      agents: ["claude", "cursor"],
      track: "pro",
      preset: "strict",
      packs: ["core", "spec", "extras"],
      pairMode: "auto",
      gates: { secrets: "block", "ai-antipatterns": "block" },
      gitHooks: false,
      ci: "gitlab",
      workspaces: [{ commands: { test: "npm test -- --silent" } }],
    });
  });

  test.each([
    ["at a question", [], "Is this right?"],
    ["at the last confirmation", [...ANSWERED, "--stack", "auto"], "Apply these changes?"],
  ])("Ctrl-C %s writes nothing", async (_, flags, question) => {
    const repository = createRepository(NEXT);
    const before = snapshot(repository.root);
    const terminal = openTerminal(repository.root, [PACKAGE_BIN, ...flags]);

    await terminal.answer(question, "C-c");
    await terminal.waitFor("exit 130");
    expect(snapshot(repository.root)).toEqual(before);
  });

  test("in a folder that does not exist, it takes a stack, skips what flags answered, and offers git init", async () => {
    const parent = openFolder(temporaryFolder());
    const terminal = openTerminal(parent.root, [PACKAGE_BIN, "new", ...ANSWERED]);

    await terminal.answer("This folder is empty", "Up", "Enter");
    await terminal.waitFor("no commands yet");
    await terminal.answer("Is this right?", "Down", "Enter");
    await terminal.answer("Which stacks?", "fastapi", "Tab", "Enter");
    await terminal.answer("Is this right?", "Enter");
    await terminal.answer("This is not a git repository", "Enter");
    await terminal.answer("Apply these changes?", "Enter");
    await terminal.waitFor("exit 0");

    const project = openFolder(parent.at("new"));
    expect(configOf(project).workspaces[0].stacks).toContain("fastapi");
    expect(configOf(project).workspaces[0].stacks).not.toContain("generic");
    expect(project.read(".git/hooks/pre-commit")).toContain(".harness/cli");
  });

  test.skipIf(mayGoWithout("go"))("takes an empty folder to a committed Go program whose verify passes", async () => {
    const project = openFolder(temporaryFolder());
    const terminal = openTerminal(project.root, [PACKAGE_BIN, ...ANSWERED, "--name", "shop"], {}, 24);

    await terminal.answer("This folder is empty", "Down", "Enter");
    await terminal.waitFor("go mod init example.com/shop");
    for (const question of ["Run it first?", "This is not a git", "Is this right?", "Apply these", "Commit the new"]) {
      await terminal.answer(question, "Enter");
    }
    await terminal.waitFor("exit 0");

    expect(project.cli(["verify", "--all"])).toMatchObject({ status: 0, stdout: expect.stringContaining("go vet") });
    expect(project.git("ls-files")).toMatch(/\.harness\/cli\n[\s\S]*main\.go/);
    expect(project.git("status", "--porcelain")).toBe("");
  });

  test("fits 80 by 24 with 42 workspaces and 38 old secrets, and pages through a redacted diff", async () => {
    const members = Array.from({ length: 41 }, (_, index) => [
      [`packages/member-${index}/package.json`, { name: `member-${index}`, scripts: SCRIPTS }],
      [`packages/member-${index}/index.js`, index < 38 ? `const key = "${plantedKey()}";\n` : ""],
    ]);
    const repository = createRepository({
      "package.json": { name: "shop", scripts: SCRIPTS, workspaces: ["packages/*"] },
      "AGENTS.md": `Use the key ${plantedKey()}\n`,
      ...Object.fromEntries(members.flat()),
    });
    const terminal = openTerminal(repository.root, [PACKAGE_BIN, ...ANSWERED], {}, 24);
    const answer = async (question, seen, ...keys) => {
      await terminal.answer(question);
      expect(terminal.screen()).toMatch(seen);
      expect(terminal.screen()).not.toContain(plantedKey());
      await terminal.answer(question, ...keys);
    };

    await answer("Is this right?", /Detected[\s\S]*and 40 more workspaces/, "Enter");
    await answer("Apply these changes?", /\d+ changes/, "Down", "Enter");
    await answer("Which file?", /AGENTS\.md/, "AGENTS.md", "Enter");
    await answer("Page 1 of", /--- a\/AGENTS\.md[\s\S]*Use the key/, "Down", "Enter");
    await answer("Which file?", /Search/, "Escape");
    expect(repository.exists(".harness")).toBe(false);
    await answer("Apply these changes?", /\d+ changes/, "Enter");
    await terminal.waitFor("exit 0");

    expect(terminal.screen()).toMatch(/39 possible secrets[\s\S]*and \d+ more[\s\S]*Next steps/);
  });

  test("a conflict is shown as a diff, and settled by the answer", async () => {
    const repository = createRepository(NEXT);
    repository.install();
    repository.write({ "AGENTS.md": repository.read("AGENTS.md").replace("## Commands", "## Our heading") });
    const release = anotherRelease("9.0.0", {
      "templates/context/agents.md.hbs": (text) => text.replace("## Commands", "## New heading"),
    });
    const terminal = openTerminal(repository.root, [path.join(release.root, "dist", "create-harness.js"), ...ANSWERED]);

    await terminal.answer("Is this right?", "Enter");
    await terminal.answer("You and this version both changed AGENTS.md", "Down", "Down", "Enter");
    await terminal.answer("Apply these changes?", "Enter");
    await terminal.waitFor("exit 0");

    expect(terminal.screen()).toMatch(/-## Our heading\n.*\+## New heading/);
    expect(repository.read("AGENTS.md")).toContain("## New heading");
  });
});
