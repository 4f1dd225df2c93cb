import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { CLIENT_IDS } from "../../src/project/config/answers.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { GUARD_SCRIPT, hook } from "./ladder.ts";

const SETTINGS = ".claude/settings.json";
const APP = { "package.json": { name: "app", scripts: { test: "node --test" } } };

const installed = builtOnce((flags = [], files = {}) => {
  const repository = createRepository({ ...APP, ...files });
  repository.install(...flags);
  return repository;
});

function doctor(repository, ...flags) {
  const result = repository.harness(["doctor", "--json", ...flags]);
  const { ok, probes } = result.json();
  const failures = probes.filter((probe) => probe.status === "fail");

  expect([ok, result.status]).toEqual(failures.length === 0 ? [true, 0] : [false, 1]);
  for (const probe of probes) expect(Object.keys(probe)).toEqual(["id", "status", "detail", "remedy"]);
  for (const failure of failures) expect(failure.remedy).not.toBe("");
  return { failed: failures.map((probe) => probe.id), probe: (id) => probes.find((each) => each.id === id) };
}

function editJson(repository, file, edit) {
  const value = JSON.parse(repository.read(file));
  edit(value);
  repository.write({ [file]: value });
}

function replaceIn(repository, file, from, to) {
  expect(repository.read(file)).toContain(from);
  repository.write({ [file]: repository.read(file).replace(from, to) });
}

describe("a sound install", () => {
  test("every client's hooks pass, and the probes leave nothing behind", () => {
    const repository = installed(["--track", "pro", "--agents", CLIENT_IDS.join(",")]);
    repository.write({ "staged.txt": "a" });
    repository.git("add", "staged.txt");

    const state = () => [
      repository.git("status", "--porcelain", "--ignored", "-uall", "--", ":!.harness/local/cache"),
      repository.git("count-objects"),
      repository.git("stash", "list"),
    ];
    const before = state();
    const { failed, probe } = doctor(repository);

    expect(failed).toEqual([]);
    for (const id of ["git-hook", "claude:subfolder", ...CLIENT_IDS.map((client) => `${client}:pre-tool`)]) {
      expect(probe(id).status).toBe("pass");
    }
    expect(probe("gemini:subfolder").status).toBe("warn");
    expect(state()).toEqual(before);
  });

  test("a fresh clone is green with --ci, and is told to run setup without it", () => {
    const repository = installed(["--preset", "permissive"]);
    repository.commit("Install");
    const clone = openFolder(`${temporaryFolder()}/it's a $clone`);
    repository.git("clone", "--quiet", ".", clone.root);

    expect(clone.cli(["doctor", "--ci"]).status).toBe(0);
    expect(doctor(clone).probe("git-hook")).toMatchObject({ status: "fail", remedy: expect.stringContaining("setup") });
  });

  test("what was not installed is a visible skip", () => {
    const { failed, probe } = doctor(installed(["--level", "2"]));
    expect([failed, probe("git-hook").status, probe("claude:hooks").status]).toEqual([[], "skip", "skip"]);
  });

  test("a linked runtime is a warning that teammates will not get it", () => {
    const { probe } = doctor(installed(["--link", "--level", "1"]));
    expect(probe("runtime")).toMatchObject({ status: "warn", detail: expect.stringContaining("teammates") });
  });
});

describe("a neutered hook", () => {
  const STAGES = ["claude:pre-tool", "claude:post-tool", "claude:session-start", "claude:stop"];
  const handler = (edit) => (hooks, event) => edit(hooks[event][0].hooks[0]);
  const append = (text) => handler((each) => Object.assign(each, { command: each.command + text }));

  test.each([
    ["deleted", (hooks, event) => delete hooks[event]],
    ["replaced with echo", handler((each) => Object.assign(each, { command: `echo ${each.command}` }))],
    ["followed by || true", append(" || true")],
    ["silenced", append(" > /dev/null")],
    ["run in the background", handler((each) => Object.assign(each, { async: true }))],
    ["left with no type", handler((each) => delete each.type)],
    ["given no time", handler((each) => Object.assign(each, { timeout: 0.001 }))],
  ])("is red when %s", (_, neuter) => {
    const repository = installed();
    editJson(repository, SETTINGS, ({ hooks }) => {
      for (const event of Object.keys(hooks)) neuter(hooks, event);
    });
    expect(doctor(repository, "--ci").failed).toEqual(STAGES);
  });

  test("is red when a guard no longer fails closed", () => {
    const repository = installed(["--agents", "claude,cursor,codex"]);
    editJson(repository, SETTINGS, ({ hooks }) => delete hooks.PreToolUse[0].hooks[0].onFailure);
    editJson(repository, ".cursor/hooks.json", ({ hooks }) => delete hooks.beforeReadFile[0].failClosed);
    editJson(repository, ".codex/hooks.json", ({ hooks }) => {
      const [guard] = hooks.PreToolUse[0].hooks;
      guard.command = guard.command.replace(/ ; exit .*/, "");
    });

    const { failed, probe } = doctor(repository, "--ci");
    expect(failed).toEqual(["claude:pre-tool", "cursor:pre-tool", "codex:pre-tool"]);
    expect(probe("cursor:pre-tool").detail).toContain("does not fail closed");
  });

  test("is red when its matcher misses a tool or the start", () => {
    const repository = installed();
    editJson(repository, SETTINGS, ({ hooks }) => {
      for (const [group] of Object.values(hooks)) group.matcher = "Bash";
    });
    expect(doctor(repository, "--ci").failed).toEqual(STAGES.slice(0, 3));
  });

  test("is red when local settings turn all hooks off", () => {
    const repository = installed();
    editJson(repository, ".claude/settings.local.json", (local) => Object.assign(local, { disableAllHooks: true }));
    expect(doctor(repository).failed).toEqual(["claude:settings"]);
  });

  test("is red when the policy allows everything, but not for one exception of the team's", () => {
    const repository = installed();
    editJson(repository, ".harness/policy.json", (policy) => Object.assign(policy, { allow: ["git reset --hard"] }));
    expect(doctor(repository, "--ci").failed).toEqual([]);

    editJson(repository, ".harness/policy.json", ({ rules }) => {
      for (const rule of Object.keys(rules)) rules[rule] = "allow";
    });
    expect(doctor(repository, "--ci").failed).toEqual(["claude:pre-tool"]);
  });

  test("is red in another client's dialect, in a plugin, and when nothing loads it", () => {
    const repository = installed(["--agents", "gemini,opencode,pi,dsh"]);
    repository.remove(".dsh/harness.patch.yml");
    replaceIn(repository, ".gemini/settings.json", "hook gemini pre-tool", "hook claude pre-tool");
    replaceIn(repository, ".opencode/plugins/harness.js", "throw new Error(reason)", "console.log(reason)");
    replaceIn(repository, ".pi/extensions/harness.js", "continue: true", "continue: false");

    expect(doctor(repository, "--ci").failed).toEqual([
      "gemini:pre-tool",
      "opencode:pre-tool",
      "pi:stop",
      "dsh:settings",
    ]);
  });

  test("is red when another setting of its client takes it out, and the remedy is to remove that", () => {
    const repository = installed(["--agents", "cursor,gemini,copilot,pi,dsh"]);
    editJson(repository, ".cursor/hooks.json", ({ hooks }) => Object.assign(hooks.stop[0], { loop_limit: 0 }));
    editJson(repository, ".gemini/settings.json", (settings) => {
      settings.hooksConfig = { disabled: [settings.hooks.BeforeTool[0].hooks[0].command] };
    });
    repository.write({
      ".github/hooks/copy.json": { hooks: { agentStop: [{ bash: "node .harness/cli hook copilot stop" }] } },
      ".pi/settings.json": { extensions: ["-extensions/harness.js"] },
      ".dsh/harness.patch.yml": repository.read(".dsh/harness.patch.yml").replace(/^/gm, "# "),
    });

    const { failed, probe } = doctor(repository, "--ci");
    expect(failed).toEqual(["cursor:stop", "gemini:settings", "copilot:stop", "pi:settings", "dsh:settings"]);
    for (const id of failed.slice(1, 4)) expect(probe(id).remedy).toMatch(/^Remove/);
  });

  test("is red when its file is JSON that its client cannot read, and only then", () => {
    const repository = installed(["--agents", "claude,codex,gemini"]);
    const files = [SETTINGS, ".codex/hooks.json", ".gemini/settings.json"];
    const clean = files.map(repository.read);
    const failedWith = (edit) => {
      repository.write(Object.fromEntries(files.map((file, index) => [file, edit(clean[index])])));
      return doctor(repository, "--ci").failed;
    };

    expect(failedWith((text) => `\uFEFF${text}`)).toEqual(["codex:settings", "gemini:settings"]);
    expect(failedWith((text) => `// Ours\n${text}`)).toEqual(["claude:settings", "codex:settings"]);
    expect(failedWith((text) => text.replace(/}\s*$/, ",}"))).toHaveLength(3);
  });

  test("is warned of when the config takes its work away", () => {
    const repository = installed();
    repository.write({
      ".harness/config.yaml": `${repository.read(".harness/config.yaml")}hooks: { stopGates: false, stopTests: false }\n`,
    });

    expect(repository.cli(["doctor", "--ci"]).stdout).toMatch(/warn +hook-settings .*stopGates, stopTests/);
  });

  test("is red when OpenCode's plugin refuses a stop only once the session is idle", () => {
    const repository = installed(["--agents", "opencode"]);
    expect(doctor(repository, "--ci").failed).toEqual([]);

    replaceIn(repository, ".opencode/plugins/harness.js", '"step-finish"', '"step-start"');
    expect(doctor(repository, "--ci").failed).toEqual(["opencode:stop"]);
  });
});

describe("someone else's hooks", () => {
  test("each is run, and a broken one is red", () => {
    const commands = ["node own/guard.cjs", "node own/log.cjs", "node own/gone.cjs", "no-such-program", "exit 2"];
    const repository = installed(["--level", "1"], {
      [SETTINGS]: { hooks: { PreToolUse: commands.flatMap((command) => hook(command, "Bash")) } },
      "own/guard.cjs": GUARD_SCRIPT,
      "own/log.cjs": "",
    });

    const { probe } = doctor(repository);
    const statuses = commands.map((_, index) => probe(`claude:PreToolUse:${index + 1}`).status);
    expect(statuses).toEqual(["pass", "warn", "fail", "fail", "fail"]);
    expect(doctor(repository, "--ci").failed).toEqual([]);
  });
});

describe("the git hook", () => {
  const HOOK = ".git/hooks/pre-commit";

  test("the user's own hook never sees the user's files", () => {
    const repository = createRepository({ ...APP, "notes.txt": "mine" });
    fs.writeFileSync(repository.at(HOOK), "#!/bin/sh\necho changed > notes.txt\nexit 1\n", { mode: 0o755 });
    repository.install("--level", "3");
    expect(doctor(repository).probe("git-hook").status).toBe("pass");

    replaceIn(repository, HOOK, "check --staged", "--version");
    expect(doctor(repository).failed).toEqual(["git-hook"]);
    expect(repository.read("notes.txt")).toBe("mine");
  });

  test.each([["|| true"], [""]])("one that reports the key and carries on (%j) is red", (ending) => {
    const repository = installed(["--level", "3"]);
    repository.write({ [HOOK]: `#!/bin/sh\nnode .harness/cli check --staged ${ending}\necho done\n` });
    expect(doctor(repository).failed).toEqual(["git-hook"]);
  });

  test("our line gone from the hook manager's file is red in CI too", () => {
    const repository = installed(["--level", "3"], { ".husky/pre-commit": "npm test\n" });
    expect(doctor(repository).failed).toEqual([]);

    repository.write({ ".husky/pre-commit": "npm test\n" });
    expect(doctor(repository, "--ci").failed).toEqual(["git-hook"]);
  });
});

describe("the installation", () => {
  test("a changed runtime, an ignored file and a missing script are each red", () => {
    const repository = installed(["--level", "1"]);
    fs.appendFileSync(repository.at(".harness/runtime/guard"), "// changed\n");
    fs.appendFileSync(repository.at(".gitignore"), "\npolicy.json\n");
    repository.write({ "package.json": { name: "app" } });

    const { failed, probe } = doctor(repository, "--ci");
    expect(failed).toEqual(["runtime", "git-ignore", "command:test"]);
    expect(probe("git-ignore").remedy).toMatch(/"policy.json" \(.gitignore:\d+\)/);
  });

  test.each([
    ["make test", "Makefile", ".PHONY: test\nlint \\\r\n  test: build\r\n\tnode --test\r\n", false],
    ["make test", "Makefile", "include rules.mk\n", false],
    ["make test", "Makefile", "$(CHECKS):\n\ttrue\n", false],
    ["make test-api", "Makefile", "test-%:\n\ttrue\n", false],
    ["make -C api test", "Makefile", "", false],
    ["make test", "Makefile", ".PHONY: test\nRAN := $(shell touch ran)\n%.o: %.c\ntests:\n\ttrue\n", true],
    ["make test", "justfile", "test:\n", true],
    ["just test", "justfile", "@test *args: build\n  true\n", false],
    ["just t", ".justfile", "alias t := test\n", false],
    ["just test", "justfile", "lint:\n  test -f a:b\n", true],
    ["task test:unit", "Taskfile.yml", "tasks:\n  test:unit:\n    cmd: go test\n", false],
    ["task test", "Taskfile.yml", "tasks:\n  lint:\n    cmd: go vet\n", true],
  ])("`%s` with a %s of %j is red: %s", (command, file, text, isRed) => {
    const repository = installed(["--level", "1"]);
    repository.write({ [file]: text });
    repository.configure({ level: 1, workspaces: [{ path: ".", stacks: [], commands: { test: command } }] });

    expect(doctor(repository, "--ci").failed).toEqual(isRed ? ["command:test"] : []);
    expect(repository.exists("ran")).toBe(false);
  });

  test("a command's program is looked for and never run", () => {
    const repository = installed(["--level", "1"]);
    const commands = { test: "CI=1 git init ran 2>&1", lint: "git --version && no-such-linter ." };
    repository.configure({ level: 1, workspaces: [{ path: ".", stacks: [], commands }] });

    expect(doctor(repository).failed).toEqual(["command:lint"]);
    expect(doctor(repository, "--ci").failed).toEqual([]);
    expect(repository.exists("ran")).toBe(false);
  });
});
