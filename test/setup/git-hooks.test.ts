import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { plantedKey, snapshot } from "../support/tree.ts";

const SHELL_HOOK = '#!/bin/sh\nif [ -e veto ]; then echo "their veto"; exit 1; fi\nexit 0\n';
const NODE_HOOK = `#!/usr/bin/env node
if (process.getBuiltinModule("fs").existsSync("veto")) { console.log("their veto"); process.exit(1); }\n`;

function writeHook(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { mode: 0o755 });
}

function commitWith(repository, files, options) {
  repository.write(files);
  repository.git("add", "-A");
  const result = repository.run("git", ["commit", "-m", "Change"], options);
  if (result.status !== 0) repository.git("rm", "-qf", ...Object.keys(files));
  return result.status === 0 ? "committed" : result.output;
}

function expectOursToBlock(repository, options) {
  expect(commitWith(repository, { "notes.txt": "fine\n" }, options)).toBe("committed");
  expect(commitWith(repository, { "key.txt": plantedKey() }, options)).toContain("key.txt:1");
}

test.each([
  ["shell", SHELL_HOOK],
  ["Node", NODE_HOOK],
])("a plain hook in %s still runs and can still block, and comes back on uninstall", (_, hook) => {
  const repository = createRepository({ "package.json": { type: "module" } });
  writeHook(repository.at(".git/hooks/pre-commit"), hook);
  const before = snapshot(repository.root);

  repository.install();
  expectOursToBlock(repository);
  expect(commitWith(repository, { veto: "x" })).toContain("their veto");

  repository.harness(["uninstall"]);
  expect(snapshot(repository.root, { skip: /^notes/ })).toEqual(before);
});

test.each([
  ["the hook", "../../hooks/run", ".git/hooks/pre-commit"],
  ["the hooks folder", "../hooks", ".git/hooks"],
])("when %s is a link into the repository, the hook still runs under its own name", (_, target, link) => {
  const repository = createRepository();
  const byName = SHELL_HOOK.replace("[ -e veto ]", '[ -e veto ] && [ "$(basename "$0")" = pre-commit ]');
  for (const name of ["run", "pre-commit"]) writeHook(repository.at(`hooks/${name}`), byName);
  fs.rmSync(repository.at(link), { recursive: true, force: true });
  fs.symlinkSync(target, repository.at(link));
  const before = snapshot(repository.root);

  repository.install("--level", "3");
  expectOursToBlock(repository);
  expect(commitWith(repository, { veto: "x" })).toContain("their veto");

  repository.harness(["uninstall"]);
  expect(snapshot(repository.root, { skip: /^notes/ })).toEqual(before);
});

test("forwarded hooks still run in a linked worktree, and after the clone is moved", () => {
  const repository = createRepository();
  writeHook(repository.at(".githooks/pre-commit"), SHELL_HOOK);
  repository.git("config", "core.hooksPath", ".githooks");
  repository.install("--level", "3");
  repository.commit("Install");

  const expectBothToBlock = (folder) => {
    expectOursToBlock(openFolder(repository.at(folder)));
    expect(commitWith(openFolder(repository.at(folder)), { veto: "x" })).toContain("their veto");
  };
  repository.git("worktree", "add", "-q", "../linked");
  expectBothToBlock("../linked");
  fs.renameSync(repository.root, repository.at("../moved"));
  expectBothToBlock("../moved");
});

test("a hook that another tool put in our forwarding folder outlives an uninstall", () => {
  const repository = createRepository();
  repository.git("config", "core.hooksPath", ".githooks");
  repository.install("--level", "3");
  writeHook(repository.at(".git/harness-hooks/pre-push"), SHELL_HOOK);

  repository.harness(["uninstall"]);
  expect(snapshot(repository.at(".git/harness-hooks"))).toEqual({ "pre-push": expect.stringContaining(SHELL_HOOK) });
});

test("an uninstall in one worktree leaves the hook for another that has the harness", () => {
  const repository = createRepository();
  repository.install("--level", "3");
  repository.commit("Install");
  repository.git("worktree", "add", "-q", "../linked");

  expect(repository.harness(["uninstall"], { cwd: "../linked" }).status).toBe(0);
  expectOursToBlock(repository);
});

test("personal Claude Code settings that git tracks are left alone, and the run says so", () => {
  const repository = createRepository({ ".claude/settings.local.json": "{}\n" });

  expect(repository.install().stdout).toContain("git rm --cached .claude/settings.local.json");
  expect(repository.read(".claude/settings.local.json")).toBe("{}\n");
});

test("hooks in a global core.hooksPath still run, and nothing outside the repository changes", () => {
  const home = openFolder(temporaryFolder());
  writeHook(home.at("hooks/pre-commit"), SHELL_HOOK);
  writeHook(home.at("hooks/commit-msg"), '#!/bin/sh\necho "Seen: yes" >> "$1"\n');
  home.run("git", ["config", "--file", "gitconfig", "core.hooksPath", home.at("hooks")]);
  const options = { env: { GIT_CONFIG_GLOBAL: home.at("gitconfig") } };

  const repository = createRepository();
  const before = { home: snapshot(home.root), repository: snapshot(repository.root) };
  repository.harness(["--yes"], options);

  expectOursToBlock(repository, options);
  expect(repository.git("log", "-1")).toContain("Seen: yes");
  expect(commitWith(repository, { veto: "x" }, options)).toContain("their veto");

  repository.harness(["uninstall"], options);
  expect({ home: snapshot(home.root), repository: snapshot(repository.root, { skip: /^notes/ }) }).toEqual(before);
});

test("a committed hooks folder is left as it is, and its setting comes back when hooks are turned off", () => {
  const repository = createRepository();
  writeHook(repository.at(".githooks/pre-commit"), SHELL_HOOK);
  repository.git("config", "core.hooksPath", ".githooks");

  repository.install();
  expectOursToBlock(repository);
  expect(commitWith(repository, { veto: "x" })).toContain("their veto");
  expect(repository.read(".githooks/pre-commit")).toBe(SHELL_HOOK);

  repository.install("--no-hooks");
  expect(repository.git("config", "core.hooksPath").trim()).toBe(".githooks");
  expect(commitWith(repository, { "key.txt": plantedKey() })).toBe("committed");
});

test("in a linked worktree the hook goes where git looks, and a worktree with no harness still commits", () => {
  const main = createRepository({ "README.md": "# Demo\n" });
  main.git("worktree", "add", "-q", "../linked");
  const linked = openFolder(path.join(main.root, "..", "linked"));

  linked.install();
  expectOursToBlock(linked);
  expect(commitWith(main, { "other.txt": "fine\n" })).toBe("committed");
});

test("in a submodule the hook goes into the submodule's own git folder", () => {
  const library = createRepository({ "README.md": "# Library\n" });
  const parent = createRepository();
  parent.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "library");
  const submodule = openFolder(parent.at("library"));

  submodule.install();
  expectOursToBlock(submodule);
  expect(parent.exists(".git/hooks/pre-commit")).toBe(false);
});

test("two harnesses in subfolders of one repository each check their own files", () => {
  const repository = createRepository({ "it's a/x.txt": "x\n", "b/x.txt": "x\n" });
  repository.install("it's a");
  repository.install("b");

  expect(commitWith(repository, { "notes.txt": "fine\n" })).toBe("committed");
  expect(commitWith(repository, { "it's a/key.txt": plantedKey() })).toContain("key.txt:1");

  repository.harness(["uninstall", "it's a"]);
  expect(commitWith(repository, { "b/key.txt": plantedKey() })).toContain("key.txt:1");
});

test.each(["with space and 'quote' $HOME ünï", "build/dist"])("the hook fires in a repository at %s", (name) => {
  const repository = createRepository({}, { name });
  repository.install();

  expectOursToBlock(repository);
});

test("in a fresh shallow clone with CRLF files, the guard denies, and the gate blocks once setup has run", () => {
  const origin = createRepository({ "package.json": { type: "module" }, "AGENTS.md": "# Ours\n" });
  origin.install();
  origin.commit("Install");
  origin.git("clone", "-q", "--depth=1", "--config", "core.autocrlf=true", `file://${origin.root}`, "../clone");
  const clone = openFolder(path.join(origin.root, "..", "clone"));

  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "git reset --hard" }, cwd: clone.root });
  expect(clone.cli(["hook", "claude", "pre-tool"], { input }).json().hookSpecificOutput.permissionDecision).toBe(
    "deny",
  );

  expect(clone.read("AGENTS.md")).toContain("\r\n");
  expect(clone.harness(["--check", "--json"]).json().changes).toEqual([]);
  expect(clone.cli(["setup", "--json"]).json().steps[0]).toMatchObject({ id: "git-hooks", status: "enabled" });
  expect(clone.git("status", "--short")).toBe("");
  expectOursToBlock(clone);
});

test("outside git the install works and says what waits; --git-init does not wait", () => {
  const parent = openFolder(temporaryFolder());
  expect(parent.install("new/project").stdout).toContain("run `git init`, then `node .harness/cli setup`");

  const project = openFolder(parent.at("new/project"));
  project.install("--git-init");
  expectOursToBlock(project);
});
