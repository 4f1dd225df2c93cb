import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { openAssets } from "../../src/installer/assets.ts";
import { commandLines, generatorChoices, planScaffold, runScaffold } from "../../src/installer/scaffold.ts";
import { openFolder, temporaryFolder } from "../support/repository.ts";

const MAKES_APP = `console.log("Scaffolding");
fs.writeFileSync("package.json", JSON.stringify({ scripts: { build: "vite build" }, dependencies: { react: "19" } }));`;

/** Programs that note how they were called and then run a script, first on PATH. */
function standIns(scripts) {
  const programs = openFolder(temporaryFolder());

  for (const [name, script] of Object.entries(scripts)) {
    const note = `fs.appendFileSync(${JSON.stringify(programs.at("calls"))}, ["${name}", ...process.argv.slice(2)].join(" ") + "\\n");`;
    programs.write({
      [name]: `#!${process.execPath}\nconst fs = require("node:fs");\n${note}\n${script}\n`,
      [`${name}.cmd`]: `@"${process.execPath}" "%~dp0${name}" %*\r\n`,
    });
    fs.chmodSync(programs.at(name), 0o755);
  }

  return {
    env: { PATH: programs.root + path.delimiter + process.env.PATH },
    calls: () => (programs.exists("calls") ? programs.read("calls").trim().split("\n") : []),
  };
}

test("--scaffold runs the generator and the launcher's install, then installs for what they made", () => {
  const parent = openFolder(temporaryFolder());
  const { env, calls } = standIns({ npx: MAKES_APP, pnpm: 'fs.writeFileSync("pnpm-lock.yaml", "");' });

  const { status, json } = parent.harness(["shop", "--yes", "--json", "--scaffold", "React"], {
    env: { ...env, npm_config_user_agent: "pnpm/10.0.0" },
  });

  expect(status).toBe(0);
  expect(calls()).toEqual(["npx --yes create-vite@latest . --template react-ts --no-interactive", "pnpm install"]);
  expect(json()).toMatchObject({ applied: true, scaffold: { stack: "react", commands: calls() } });
  expect(parse(parent.read("shop/.harness/config.yaml")).workspaces).toMatchObject([
    { stacks: ["react", "node"], commands: { build: "pnpm build" } },
  ]);
  expect(parent.exists("shop/.git/hooks/pre-commit")).toBe(true);
});

test.each([
  ["--dry-run", ["--dry-run"], 0, "create-vite@latest"],
  ["another flag's wrong value", ["--yes", "--preset", "nope"], 2, "permissive"],
  ["a stack with no generator", ["--yes", "--scaffold", "flask"], 2, "Valid values: dotnet, go, "],
])("%s runs no generator and makes no folder", (_, flags, status, said) => {
  const parent = openFolder(temporaryFolder());
  const { env, calls } = standIns({ npx: MAKES_APP, npm: "" });

  const result = parent.harness(["shop", "--scaffold", "react", ...flags], { env });

  expect(result).toMatchObject({ status, output: expect.stringContaining(said) });
  expect([calls(), parent.exists("shop")]).toEqual([[], false]);
});

test("with --yes alone an empty folder gets no generator, and no list of missing commands", () => {
  const project = openFolder(temporaryFolder());
  const { env, calls } = standIns({ npx: MAKES_APP, npm: "" });

  expect(project.harness(["--yes"], { env }).stdout).toContain("Once there is a project");
  expect(calls()).toEqual([]);
  expect(project.read("AGENTS.md")).not.toContain(": missing");
});

describe("a generator", () => {
  async function generate(root, env, stack = "react") {
    vi.stubEnv("PATH", env.PATH);
    vi.stubEnv("npm_config_user_agent", "npm/11");

    await runScaffold(root, await planScaffold(root, openAssets(), stack), () => {});
  }

  test.each([
    ["that fails is quoted", 'console.error("No such template"); process.exit(3);', /exited 3\nNo such template/],
    ["that gives up with status 0 has failed", 'console.log("Cancelled");', /wrote nothing\nCancelled/],
  ])("%s, and leaves no folder", async (_, npx, message) => {
    const parent = openFolder(temporaryFolder());
    const { env, calls } = standIns({ npx, npm: "" });

    await expect(generate(parent.at("new/shop"), env)).rejects.toThrow(message);
    expect([calls().length, fs.readdirSync(parent.root)]).toEqual([1, []]);
  });

  test("whose install fails keeps the project, and says how to finish", async () => {
    const project = openFolder(temporaryFolder());
    const { env } = standIns({ npx: MAKES_APP, npm: "process.exit(1);" });

    await expect(generate(project.root, env)).rejects.toMatchObject({
      details: { remedy: expect.stringContaining("with `npm install`, then run create-harness") },
    });
    expect(fs.readdirSync(project.root)).toEqual(["package.json"]);
  });

  test("that is not installed is named", async () => {
    const parent = openFolder(temporaryFolder());

    await expect(generate(parent.at("shop"), { PATH: parent.root }, "rust")).rejects.toThrow("needs cargo");
    expect(parent.exists("shop")).toBe(false);
  });

  test("is refused a folder with a file in it, and not one with only .git", async () => {
    const project = openFolder(temporaryFolder());
    project.git("init", "--quiet");
    await planScaffold(project.root, openAssets(), "go");

    project.write({ "notes.txt": "mine" });
    await expect(planScaffold(project.root, openAssets(), "go")).rejects.toThrow("holds notes.txt");
  });

  test.each([
    ["--force; Café $(x)", "force-cafe-x"],
    ["2048", "app-2048"],
    ["商店", "app"],
  ])("takes the name %s as %s", async (name, slug) => {
    const { commands } = await planScaffold(temporaryFolder(), openAssets(), "rust", name);
    expect(commands[0]).toEqual(["cargo", "init", "--name", slug, "--vcs", "none"]);
  });

  test.each(generatorChoices(openAssets()))("for $id has every value filled in", async ({ id }) => {
    const lines = commandLines(await planScaffold(temporaryFolder(), openAssets(), id));
    expect(lines.join("\n")).toMatch(/^[^{}]+$/);
  });
});
