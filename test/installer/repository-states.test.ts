import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseJson } from "../../src/project/json/parse.ts";
import { VERSION } from "../../src/project/version.ts";
import { installInProcess, previewInProcess } from "../support/install.ts";
import { anotherRelease } from "../support/release.ts";
import {
  cleanEnv,
  createRepository,
  openFolder,
  PACKAGE_BIN,
  PACKAGE_ROOT,
  temporaryFolder,
} from "../support/repository.ts";
import { keepsLines, plantedKey, snapshot } from "../support/tree.ts";

const occurrences = (text, part) => text.split(part).length - 1;
const changesOf = (repository, ...flags) => repository.install("--json", ...flags).json().changes;

/** Installs, checks that a second run changes nothing, runs `inspect`, and checks that uninstall leaves no trace. */
function roundTrip(repository, inspect, ...flags) {
  const before = snapshot(repository.root);
  const { stdout } = repository.install(...flags);

  expect(changesOf(repository)).toEqual([]);
  inspect(stdout);

  expect(repository.harness(["uninstall"]).status).toBe(0);
  expect(snapshot(repository.root)).toEqual(before);
}

test("own AGENTS.md and CLAUDE.md keep every byte and get our block once", () => {
  const files = { "AGENTS.md": "\uFEFF# Ours\r\n\r\nBe kind.", "CLAUDE.md": "# Claude\n\nmixed\r\nends\n" };
  const repository = createRepository(files);

  roundTrip(repository, () => {
    for (const [file, text] of Object.entries(files)) {
      expect(repository.read(file).startsWith(text)).toBe(true);
      expect(occurrences(repository.read(file), "create-harness:begin")).toBe(1);
    }
    expect(repository.read("AGENTS.md")).not.toMatch(/[^\r]\n/);
  });
});

test.each([
  ["CLAUDE.md", "AGENTS.md"],
  ["AGENTS.md", "CLAUDE.md"],
])("when %s links to %s the link is kept, with one block and no import of itself", (link, target) => {
  const repository = createRepository({ [target]: "# Ours\n" });
  fs.symlinkSync(target, repository.at(link));

  roundTrip(repository, () => {
    expect(fs.readlinkSync(repository.at(link))).toBe(target);
    expect(occurrences(repository.read(target), "create-harness:begin")).toBe(1);
    expect(repository.read(target)).not.toContain("@AGENTS.md");
  });
});

test("a CLAUDE.md that already imports AGENTS.md is left alone", () => {
  const repository = createRepository({ "CLAUDE.md": "@AGENTS.md\n" });

  roundTrip(repository, () => expect(repository.read("CLAUDE.md")).toBe("@AGENTS.md\n"));
});

test.each(["../skills", "../.agents/skills"])(
  "skills install when .claude/skills links to %s, beside a dangling link",
  (target) => {
    const folder = path.posix.join(".claude", target);
    const repository = createRepository({
      [`${folder}/own/SKILL.md`]: "---\nname: own\ndescription: Ours\n---\n",
      ".claude/x": "",
    });
    fs.symlinkSync(target, repository.at(".claude/skills"));
    fs.symlinkSync("../../nowhere", repository.at(`${folder}/gone`));

    roundTrip(repository, () => {
      expect(fs.readlinkSync(repository.at(".claude/skills"))).toBe(target);
      expect(repository.read(".claude/skills/harness-start/SKILL.md")).toContain("name: harness-start");
    });
  },
);

test("nothing is written through a link that leaves the repository", () => {
  const outside = temporaryFolder();
  const repository = createRepository();
  fs.symlinkSync(outside, repository.at(".claude"));

  roundTrip(repository, (output) => {
    expect(output).toContain(".claude links out of the repository");
    expect(fs.readdirSync(outside)).toEqual([]);
  });
});

test("the last rule of a .gitignore with no final newline still works", () => {
  const repository = createRepository({ ".gitignore": "private.txt" });

  roundTrip(repository, () => expect(repository.git("check-ignore", "private.txt")).toBe("private.txt\n"));
});

test("paths that git ignores are named, with the rule", () => {
  const repository = createRepository({ ".gitignore": ".claude/\n*.lock\n" });

  roundTrip(repository, (output) => {
    expect(output).toMatch(/because of "\.claude\/" \(\.gitignore:1\), so teammates and CI will not get these/);
    expect(output).toContain('.harness/base.lock because of "*.lock"');
  });
});

test("settings keep their comments, tabs, line ends, hooks, rules and servers", () => {
  const settings = [
    "\uFEFF{",
    "\t// ours",
    '\t"permissions": {',
    '\t\t"deny": [',
    '\t\t\t"Bash(curl *)" // no network',
    "\t\t]",
    "\t},",
    '\t"hooks": {',
    '\t\t"PreToolUse": [',
    '\t\t\t{ "hooks": [{ "type": "command", "command": "./audit" }] }',
    "\t\t]",
    "\t}",
    "}",
  ].join("\r\n");
  const servers = '{\n    "mcpServers": {\n        "db": { "command": "db" }\n    }\n}\n';
  const codex = '# ours\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db"\n';
  const repository = createRepository({
    ".claude/settings.json": settings,
    ".mcp.json": servers,
    ".codex/config.toml": codex,
  });

  const inspect = () => {
    const text = repository.read(".claude/settings.json");
    expect(keepsLines(text, settings) && text.includes("// no network")).toBe(true);
    expect(text).not.toMatch(/[^\r]\n|\n +"/);
    expect(parseJson(text.slice(1), "settings").hooks.PreToolUse).toHaveLength(2);
    expect(keepsLines(repository.read(".mcp.json"), servers)).toBe(true);
    expect(keepsLines(repository.read(".codex/config.toml"), codex)).toBe(true);
  };
  roundTrip(repository, inspect, "--track", "pro", "--agents", "claude,codex");
});

test.each([
  [".claude/settings.json", '{\n  "a": 1\n  "b": 2\n}\n', ".claude/settings.json:3: it is not valid JSON"],
  [".codex/config.toml", "a = 1\nb = = 2\n", ".codex/config.toml:2: it is not valid TOML"],
  ["lefthook.yml", "pre-commit:\n  a: 1\n b: 2\n", "lefthook.yml:3: it is not valid YAML"],
  ["AGENTS.md", Buffer.from("\uFEFF# Ours", "utf16le"), "AGENTS.md: it is not UTF-8 text"],
  ["AGENTS.md", "# Ours\n<!-- create-harness:begin -->\n", "AGENTS.md:2: the markers around our block are damaged"],
])("a %s that cannot be read gives exit 2 with the place, and nothing is written", (file, content, message) => {
  const repository = createRepository({ [file]: content });
  const before = snapshot(repository.root);

  expect(repository.harness(["--yes", "--agents", "claude,codex"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(snapshot(repository.root)).toEqual(before);
});

/** Root may write anywhere, so it gives the repository to another user, who gets a copy of the package to read. */
function harnessWithoutRoot(repository, args) {
  if (process.getuid() !== 0) return repository.harness(args);

  const nobody = 65534;
  const copy = anotherRelease(VERSION);
  for (const folder of [copy.root, path.dirname(repository.root)]) {
    const entries = fs.readdirSync(folder, { recursive: true });
    for (const entry of [".", ...entries]) fs.chownSync(path.join(folder, entry), nobody, nobody);
  }

  const drop = `data:text/javascript,process.setuid(${nobody})`;
  return repository.run(process.execPath, ["--import", drop, path.join(copy.root, "dist/create-harness.js"), ...args]);
}

test.skipIf(process.platform === "win32")("a folder that is not writable gives exit 2, and nothing is written", () => {
  const repository = createRepository({ ".github/CODEOWNERS": "" });
  fs.chmodSync(repository.at(".github"), 0o555);
  const before = snapshot(repository.root);

  const result = harnessWithoutRoot(repository, ["--yes"]);
  fs.chmodSync(repository.at(".github"), 0o755);

  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/\.github: it is not writable/) });
  expect(snapshot(repository.root)).toEqual(before);
});

test("a skill, subagent or command of the user's under one of our names stays, even with --force", () => {
  const own = "---\nname: own\ndescription: Ours\n---\n\nOurs.\n";
  const paths = [
    ".agents/skills/harness-plan/SKILL.md",
    ".claude/agents/harness-critic.md",
    ".claude/commands/seed.md",
  ];
  const repository = createRepository(Object.fromEntries(paths.map((file) => [file, own])));

  function inspect(output) {
    repository.install("--force");
    for (const file of paths) {
      expect(repository.read(file)).toBe(own);
      expect(output).toContain(`${file}: yours stays`);
    }
  }
  roundTrip(repository, inspect, "--packs", "core,spec");
});

test("another product's files in .harness/, and folders that were empty, outlive an uninstall", () => {
  const repository = createRepository({ ".harness/pipeline.yaml": "pipeline: {}\n" });
  fs.mkdirSync(repository.at(".github"));

  roundTrip(repository, () => expect(repository.exists(".github/workflows/harness.yml")).toBe(true));
});

test.each(["closed", "left open"])("with no terminal and no --yes, and stdin %s, it exits 2 at once", async (stdin) => {
  const repository = createRepository();
  const stdio = [stdin === "closed" ? "ignore" : "pipe", "ignore", "pipe"];
  const child = spawn(process.execPath, [PACKAGE_BIN], { cwd: repository.root, env: cleanEnv(), stdio });

  const [[message], [status]] = await Promise.all([once(child.stderr, "data"), once(child, "exit")]);
  expect([status, String(message)]).toEqual([2, expect.stringContaining("--yes")]);
});

test("our own files pass every local gate, for every client", () => {
  const repository = createRepository({ "package.json": { devDependencies: { typescript: "5" } } });
  const agents = "claude,cursor,codex,gemini,copilot,opencode,pi,dsh";
  repository.install(
    "--track",
    "pro",
    "--agents",
    agents,
    "--starters",
    "--gates",
    "+complexity,+performance,+ai-antipatterns",
  );

  expect(repository.cli(["check"])).toMatchObject({ status: 0 });
});

test("a project name full of syntax stays text in every file", () => {
  const name = `{{boom}} "q" 'r' $(touch pwned)\nkey: value # <!-- create-harness:end -->`;
  const repository = createRepository();

  const inspect = () => {
    expect(parse(repository.read(".harness/config.yaml")).name).toBe(name);
    expect(parse(repository.read(".github/workflows/harness.yml"))).not.toHaveProperty("key");
    expect(repository.read("AGENTS.md")).toContain("{{boom}}");
  };
  roundTrip(repository, inspect, "--name", name);
});

test("old findings go into the baseline, secrets loudly, and the install commit passes our own hook", () => {
  const repository = createRepository({ "settings.py": `KEY = "${plantedKey()}"\n` });
  const { stdout } = repository.install();

  expect(stdout).toMatch(/1 possible secret .* REVOKE[\s\S]*settings\.py:1/);
  expect(stdout + repository.read(".harness/baseline.json")).not.toContain(plantedKey());
  expect(repository.tryCommit().status).toBe(0);
  expect(repository.cli(["check"]).status).toBe(0);
});

const PRETTIER = path.join(PACKAGE_ROOT, "node_modules", "prettier", "bin", "prettier.cjs");
const BIOME = path.join(PACKAGE_ROOT, "node_modules", "@biomejs", "biome", "bin", "biome");
const EVERYTHING = ["--track", "pro", "--agents", "claude,cursor,codex,gemini,copilot,opencode,pi,dsh"];
const UNUSUAL = { singleQuote: true, useTabs: true, printWidth: 100, semi: false };

test.each([
  ["prettier", { ".prettierrc": {} }, [PRETTIER, "--write", "."], [PRETTIER, "--check", "."]],
  ["prettier with its own options", { ".prettierrc": UNUSUAL }, [PRETTIER, "--write", "."], [PRETTIER, "--check", "."]],
  [
    "biome",
    { "biome.json": { vcs: { enabled: true, clientKind: "git", useIgnoreFile: true } } },
    [BIOME, "check", "--write"],
    [BIOME, "check", "--error-on-warnings"],
  ],
])("a repository-wide %s check that was clean is still clean", (_, files, write, check) => {
  const settings = { permissions: { deny: ["Bash(curl *)"] } };
  const repository = createRepository({
    ...files,
    "package.json": {},
    ".gitignore": "x\n",
    ".claude/settings.json": settings,
  });
  repository.run(process.execPath, write);
  repository.install(...EVERYTHING);

  expect(repository.run(process.execPath, check)).toMatchObject({ status: 0 });
});

test("every file that we write has a final line end and no trailing space, as hooks and editors would leave it", () => {
  const repository = createRepository();
  const { changes } = repository.install("--json", ...EVERYTHING).json();

  const untidy = changes.filter((change) => /[ \t]\n|[^\n]$|\n\n$/.test(repository.read(change.path)));
  expect(changes.length).toBeGreaterThan(100);
  expect(untidy).toEqual([]);
});

test("our files, reformatted, are not drift and are not written again", () => {
  const repository = createRepository({ "package.json": { scripts: { test: "node --test" } } });
  repository.install(...EVERYTHING);
  repository.commit("Install");

  const options = ["--single-quote", "--tab-width=4", "--prose-wrap=always", "--print-width=60"];
  repository.run(process.execPath, [PRETTIER, "--write", ...options, "."]);
  expect(repository.git("status", "--short")).toMatch(/SKILL\.md[\s\S]*installed-profiles\.json/);

  expect(changesOf(repository)).toEqual([]);
  expect(
    repository
      .harness(["list", "--json"])
      .json()
      .files.filter(({ policy, status }) => policy !== "seeded" && status !== "unchanged"),
  ).toEqual([]);
});

test("two teammates render the same bytes, whatever their folders are called", () => {
  const [first, second] = ["one", "two"].map((name) => {
    const repository = createRepository({ "package.json": { name: "shop" } }, { name });
    repository.install(...EVERYTHING);
    return snapshot(repository.root, { skip: /^\.git$|installed-profiles/ });
  });

  expect(first).toEqual(second);
});

test("a command run in a subfolder finds the harness above it", () => {
  const repository = createRepository({ "src/deep/a.txt": "a\n" });
  repository.install();

  expect(openFolder(repository.at("src/deep")).install("--json").json().changes).toEqual([]);
});

test("settings that are a list are refused, since no hook could go into them", () => {
  const repository = createRepository({ ".claude/settings.json": "[]\n" });

  expect(repository.harness(["--yes"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(".claude/settings.json:1: it must be a set of keys and values"),
  });
  expect(repository.git("status", "--short")).toBe("");
});

test.each([
  [".mcp.json", { ".mcp.json": { mcpServers: {} } }, ".mcp.json"],
  [".claude/", {}, ".claude/settings.json"],
  [".agents/", {}, ".agents/skills/harness-debug/SKILL.md"],
])("where git ignores %s, a clone is not behind, and a run there writes only that", async (rule, personal, file) => {
  const servers = { mcpServers: { db: { command: "node" } } };
  const repository = createRepository({ ".gitignore": `${rule}\n`, ".cursor/mcp.json": servers, ...personal });
  await installInProcess(repository.root, { agents: "claude,cursor", packs: "core" });
  repository.commit("Install");

  const clone = openFolder(temporaryFolder());
  repository.git("clone", "--quiet", ".", clone.root);
  expect((await previewInProcess(clone.root, { check: true })).changes).toEqual([]);

  await installInProcess(clone.root);
  expect(clone.read(file)).toBe(repository.read(file));
  expect(clone.git("status", "--porcelain")).toBe("");
});
