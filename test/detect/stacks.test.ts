import { describe, expect, test } from "vitest";
import { openCatalogue } from "../../src/installer/detect/catalogue.ts";
import { listStacks } from "../../src/installer/detect/index.ts";
import { createRepository } from "../support/repository.ts";
import { assets, configOf, factsOf, nodeProject, workspaceOf } from "./fixtures.ts";

const pyproject = (...names) => `[project]\nname = "app"\ndependencies = ${JSON.stringify(names)}\n`;
const paths = (facts) => facts.workspaces.map(({ path }) => path);

describe("profiles", () => {
  const catalogue = openCatalogue(assets);

  test.each(catalogue.ids)("%s is valid, has rules, and is named after its file", (id) => {
    expect(catalogue.get(id).id).toBe(id);
    expect(catalogue.get(id).rules).not.toEqual([]);
  });

  test("the manual lists every stack", () => {
    const manual = assets.read("docs/stacks.md");
    expect(listStacks(assets).filter(({ id }) => !manual.includes(`\`${id}\``))).toEqual([]);
  });
});

test.each([
  ["nextjs", "npm", nodeProject({}, "next", "react")],
  ["nestjs", "yarn", { ...nodeProject({}, "@nestjs/core", "express"), "yarn.lock": "" }],
  ["sveltekit", "bun", { ...nodeProject({}, "svelte", "@sveltejs/kit"), "bun.lock": "" }],
  ["remix", "pnpm", { ...nodeProject({}, "express", "@remix-run/react"), "pnpm-lock.yaml": "" }],
  ["hono", "pnpm", { "package.json": { packageManager: "pnpm@9.1.0", dependencies: { hono: "4" } }, "yarn.lock": "" }],
  ["fastapi", "uv", { "pyproject.toml": pyproject("FastAPI[standard]>=0.1"), "uv.lock": "" }],
  ["django", "poetry", { "pyproject.toml": '[tool.poetry.dependencies]\nDjango = "^5"\n' }],
  ["flask", "pipenv", { Pipfile: '[packages]\nflask = "*"\n' }],
  ["django", "pip", { "requirements/base.txt": "\uFEFFDjango==5.0\r\n" }],
  ["chi", "go", { "go.mod": "module x\nrequire github.com/go-chi/chi/v5 v5.0.0\n" }],
  ["actix", "cargo", { "Cargo.toml": "[workspace]\n", "api/Cargo.toml": '[dependencies]\nactix-web = "4"\n' }],
  ["spring", "gradle", { "build.gradle.kts": 'plugins { id("org.springframework.boot") }' }],
  ["java", "maven", { "pom.xml": "<project><!-- org.springframework --></project>" }],
  ["csharp", "dotnet", { "App.slnx": "", "src/App/App.csproj": "<Project />" }],
  ["symfony", "composer", { "composer.json": { require: { "symfony/framework-bundle": "7" } } }],
  ["rails", "bundler", { Gemfile: "gem 'rails'\n" }],
  ["ruby", "bundler", { Gemfile: "# gem 'rails'\n" }],
  ["flutter", "pub", { "pubspec.yaml": "dependencies:\n  flutter:\n    sdk: flutter\n", "android/build.gradle": "" }],
  ["swift", "swiftpm", { "Package.swift": "" }],
  ["go", "go", { "go.mod": "module x\nrequire (\n\tgithub.com/gin-gonic/gin v1.9.0 // indirect\n)\n" }],
  ["generic", undefined, { "README.md": "" }],
])("finds %s with %s", async (stack, packageManager, files) => {
  const { workspaces } = await factsOf(files);
  expect(workspaces.map((workspace) => [workspace.stacks[0], workspace.packageManager])).toEqual([
    [stack, packageManager],
  ]);
});

describe("workspaces", () => {
  test("a front end and a back end each have their own", async () => {
    const facts = await factsOf({
      "frontend/package.json": { dependencies: { vue: "3" } },
      "backend/requirements.txt": "flask\nalembic\n",
    });
    expect(facts.workspaces.map(({ path, stacks }) => [path, stacks])).toEqual([
      ["backend", ["flask", "python", "alembic"]],
      ["frontend", ["vue", "node"]],
    ]);
  });

  test("members take the monorepo's package manager, and fixtures are not members", async () => {
    const facts = await factsOf({
      ...nodeProject(),
      "pnpm-lock.yaml": "",
      "pnpm-workspace.yaml": "packages: [apps/*, examples/kept]\n",
      "apps/web/package.json": {},
      "apps/web/test/fixtures/broken/package.json": "{",
      "examples/kept/package.json": {},
      "examples/other/package.json": { scripts: { test: "jest" } },
    });
    expect(paths(facts)).toEqual([".", "apps/web", "examples/kept"]);
    expect(facts.workspaces[1].packageManager).toBe("pnpm");
  });

  test("a server framework leads the package.json beside it, and both run their checks", async () => {
    const workspace = await workspaceOf({
      "composer.json": {
        require: { "laravel/framework": "12" },
        scripts: { lint: "pint", "lint:check": "pint --test" },
      },
      ...nodeProject({ lint: "eslint ." }, "react"),
      "pnpm-workspace.yaml": "onlyBuiltDependencies: []\n",
      "resources/app.tsx": "",
    });
    expect(workspace.packageManager).toBe("composer");
    expect(workspace.commands.lint).toBe("composer lint:check && npm run lint");
  });

  test("SQL is held to the migrations only where there are some, and none lies elsewhere", async () => {
    const patternsIn = async (files) => (await configOf(files)).structure.map(({ pattern }) => pattern);
    const project = { "go.mod": "module shop", "migrations/1.sql": "" };

    expect(await patternsIn(project)).toEqual(["**/*.sql"]);
    expect(await patternsIn({ ...project, "reports/sales.sql": "" })).toEqual([]);
    expect(await patternsIn({ "go.mod": "module shop" })).toEqual([]);
  });

  test("examples get no rules, and neither does a folder that the project lacks", async () => {
    const crate = { "Cargo.toml": '[package]\nname = "a"\n[dependencies]\naxum = "0.8"\n' };
    const example = {
      "package.json": { workspaces: ["examples/*"] },
      "examples/shop/package.json": { dependencies: { next: "15" } },
      "examples/sql/migrations/1.sql": "",
    };

    expect(await configOf({ ...crate, ...example })).toMatchObject({ boundaries: [], structure: [] });
    expect((await configOf({ ...crate, "src/repository/a.rs": "" })).boundaries).toHaveLength(1);
  });

  test("default rules are relative to the root", async () => {
    const config = await configOf({ "api (v2)/package.json": { dependencies: { "@nestjs/core": "11" } } });
    expect(config.boundaries[0].from).toBe("api \\(v2\\)/**/*.controller.ts");
  });

  test.each([
    ["package.json", '{\n"name": }', 2],
    ["pyproject.toml", '[project]\nname = "app\n', 2],
  ])("a broken %s is named with its line", async (file, text, line) => {
    await expect(factsOf({ [file]: text })).rejects.toMatchObject({ details: { file, line } });
  });
});

describe("the user's own word", () => {
  test("a pair in an empty folder is a front end and a back end, with no invented command", async () => {
    const { workspaces } = await factsOf({}, { stack: ["NextJS-Django"] });
    expect(workspaces).toMatchObject([
      { path: "frontend", stacks: ["nextjs", "node"] },
      { path: "backend", stacks: ["django", "python"] },
    ]);
    expect(workspaces.flatMap(({ commands }) => Object.keys(commands))).toEqual([]);
  });

  test("replaces the detected framework and keeps the real commands", async () => {
    const workspace = await workspaceOf(nodeProject({ test: "jest" }, "express"), { stack: ["fastify"] });
    expect(workspace).toMatchObject({ stacks: ["fastify", "node"], commands: { test: "npm test" } });
  });

  test("an unknown id lists the valid ones", async () => {
    const failure = { message: '"cobol" is not a known stack', details: { remedy: expect.stringContaining("nextjs") } };
    await expect(factsOf({}, { stack: ["go,cobol"] })).rejects.toMatchObject(failure);
  });

  test("one file adds a language", async () => {
    const text =
      "id: elixir\nkind: language\nmanifests: mix.exs\npackageManagers: {id: mix}\ncommands: {test: mix test}\n";
    const workspace = await workspaceOf({ "mix.exs": "" }, { stackFiles: [{ path: "elixir.yaml", text }] });
    expect(workspace).toEqual({ path: ".", stacks: ["elixir"], packageManager: "mix", commands: { test: "mix test" } });
  });

  test("a mistake in a team's file is named with its line", async () => {
    const stackFiles = [{ path: "team.yaml", text: "id: team\ncomands: {}\n" }];
    await expect(factsOf({}, { stackFiles })).rejects.toMatchObject({ details: { file: "team.yaml", line: 2 } });
  });
});

describe("tooling", () => {
  test.each([
    ["husky", ".husky/pre-commit", { ".husky/commit-msg": "" }],
    ["lefthook", ".lefthook.yaml", { ".lefthook.yaml": "" }],
    ["pre-commit", ".pre-commit-config.yaml", { ".pre-commit-config.yaml": "" }],
    ["simple-git-hooks", "package.json", { "package.json": { "simple-git-hooks": {} } }],
  ])("finds %s", async (hookManager, hookManagerFile, files) => {
    expect(await factsOf(files)).toMatchObject({ hookManager, hookManagerFile });
  });

  test.each([
    [{ "biome.json": {} }, { indent: "\t", width: 80 }],
    [
      { ".prettierrc": {}, ".pre-commit-config.yaml": "repos:\n  - repo: local\n    hooks: [{ id: web-biome }]\n" },
      { indent: "  ", width: 80 },
    ],
    [{ "biome.json": { formatter: { indentStyle: "space", lineWidth: 100 } } }, { indent: "  ", width: 100 }],
    [{ "prettier.config.js": "export default { tabWidth: 4 }" }, { indent: "    ", width: 80 }],
    [
      { ".prettierrc": "semi: false", ".editorconfig": "[*]\nindent_style = tab" },
      { indent: "\t", width: 80 },
    ],
    [{ ".editorconfig": "[*]\nindent_style = tab" }, undefined],
  ])("reads the JSON style from %j", async (files, style) => {
    expect((await configOf(files)).jsonStyle).toEqual(style);
  });
});

test("an install changes nothing that detect reports", () => {
  const repository = createRepository({ "package.json": { name: "shop" }, ".cursor/rules/a.mdc": "" });
  const before = repository.harness(["detect", "--json"]).json();
  repository.install("--agents", "claude,gemini");

  expect(before).toMatchObject({ name: "shop", agents: ["cursor"], ci: [] });
  expect(repository.harness(["detect", "--json"]).json()).toEqual(before);
  expect(repository.harness(["detect", "nowhere"]).status).toBe(2);
});
