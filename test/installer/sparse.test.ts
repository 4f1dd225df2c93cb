import { describe, expect, test } from "vitest";
import { createRepository } from "../support/repository.ts";
import { installedRepository } from "../support/shared.ts";
import { snapshot } from "../support/tree.ts";

const DECISIONS = "decisions: []\n# The team's own\n";
const SETTINGS = ".claude/settings.json";

const project = (name) => ({ [`${name}/package.json`]: { name, scripts: { test: "node --test" } } });
const FILES = {
  ...project("web"),
  ...project("api"),
  "docs/adr.yaml": DECISIONS,
  [SETTINGS]: { permissions: { deny: ["Bash(make wipe)"] } },
};

const MODES = [
  ["a cone", ["--cone", "web"]],
  ["a cone with a sparse index", ["--cone", "--sparse-index", "web"]],
  ["patterns", ["--no-cone", "/web/"]],
];

/** Expects a refusal that changes nothing, and returns the git commands of its remedy. */
function refusal(repository, args, options = {}) {
  const before = snapshot(repository.root);
  const { status, stderr } = repository.harness(args, options);

  expect({ status, stderr }, args.join(" ")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("leaves out"),
  });
  expect(snapshot(repository.root)).toEqual(before);
  return stderr.trim().split("try again: ")[1].split(" && ");
}

function follow(repository, commands) {
  for (const command of commands) repository.run("git", command.split(" ").slice(1));
}

describe.each(MODES)("in a sparse checkout by %s", (_, definition) => {
  test("an install is refused, and after the one remedy it merges and commits", () => {
    const repository = createRepository(FILES);
    repository.git("sparse-checkout", "set", ...definition);
    follow(repository, refusal(repository, ["--yes"]));

    expect(repository.install().stdout).toContain("This is a sparse checkout");
    repository.commit("Install");

    expect(repository.git("show", "HEAD:docs/adr.yaml")).toBe(DECISIONS);
    expect(repository.git("show", `HEAD:${SETTINGS}`)).toMatch(/make wipe/);
    expect(repository.git("show", `HEAD:${SETTINGS}`)).toMatch(/\.harness\/cli/);
    expect(repository.exists("api")).toBe(false);
    expect(repository.harness(["--check"]).status).toBe(0);
  });

  test("a harness that is not checked out is not taken for none, and uninstalls whole after the remedy", () => {
    const repository = installedRepository(FILES);
    repository.git("sparse-checkout", "set", ...definition);

    for (const args of [["--yes", "--force"], ["--check"], ["list"], ["resolve", "a", "--mine"], ["doctor"]]) {
      refusal(repository, args);
    }
    follow(repository, refusal(repository, ["uninstall"]));
    repository.harness(["uninstall"]);
    repository.commit("Uninstall");

    expect(repository.git("diff", "HEAD~2")).toBe("");
  });
});

test("with only .harness/ checked out, the rest is not taken for deleted", () => {
  const repository = installedRepository(FILES);
  repository.git("sparse-checkout", "set", ".harness");
  for (const args of [["--yes"], ["--check"], ["uninstall"]]) refusal(repository, args);

  expect(repository.cli(["doctor", "--json"]).json().probes).toMatchObject([
    { id: "checkout", status: "fail", remedy: expect.stringContaining("git sparse-checkout add .agents .claude") },
  ]);
});

test("a workspace that is not checked out stays in the config, and detecting again asks for it", () => {
  const repository = installedRepository(FILES);
  repository.git("sparse-checkout", "set", "web", ".agents", ".claude", ".github", ".harness", "docs");

  expect(repository.install("--json").json()).toMatchObject({ changes: [], notices: [] });
  expect(repository.cli(["doctor"])).toMatchObject({ status: 0 });
  expect(refusal(repository, ["--yes", "--stack", "auto"])).toEqual(["git sparse-checkout add api"]);
});

test("the copies of a rule of the team's that is not checked out are not removed", () => {
  const repository = installedRepository({ ".agents/rules/money.md": "# Money\n" });
  repository.git("sparse-checkout", "set", "--no-cone", "/*", "!money.md", "/.claude/rules/money.md");

  refusal(repository, ["--yes"]);
});

test("a harness in a subfolder names its paths from the top", () => {
  const repository = createRepository({ "web/src/index.js": "" });
  repository.git("sparse-checkout", "set", "web/src");
  follow(repository, refusal(repository, ["--yes"], { cwd: "web" }));

  expect(repository.harness(["--yes"], { cwd: "web" }).status).toBe(0);
  expect(repository.tryCommit().status).toBe(0);
});

test.each(["absent", "there"])("a file marked skip-worktree that is %s is merged after the remedy", (state) => {
  const repository = createRepository(FILES);
  repository.git("update-index", "--skip-worktree", SETTINGS);
  if (state === "absent") repository.remove(SETTINGS);

  follow(repository, refusal(repository, ["--yes"]));
  repository.install();
  repository.commit("Install");

  expect(repository.git("show", `HEAD:${SETTINGS}`)).toMatch(/make wipe[\s\S]*\.harness\/cli/);
});

test("setup does not write over tracked local settings that are not checked out", () => {
  const repository = installedRepository({ ".claude/settings.local.json": { model: "mine" } });
  repository.git("sparse-checkout", "set", ".harness");
  repository.cli(["setup"]);

  expect(repository.exists(".claude/settings.local.json")).toBe(false);
});
