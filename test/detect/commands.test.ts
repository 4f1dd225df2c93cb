import { expect, test } from "vitest";
import { runCommand } from "../../src/runtime/process/run.ts";
import { openFolder, temporaryFolder } from "../support/repository.ts";
import { factsOf, monorepo, nodeProject, workspaceOf } from "./fixtures.ts";

const commandsOf = async (files) => (await workspaceOf(files)).commands;

test.each([
  ["lint", "rewrites files", { lint: "npm run inner -- --fix", inner: "eslint ." }],
  ["lint", "rewrites files", { lint: "run-p lint:*", "lint:js": "eslint . && gofmt -w ." }],
  ["lint", "rewrites files", { lint: 'concurrently "npm:a" "npm:b"', a: "tsc", b: "biome check --write" }],
  ["lint", "rewrites files", { lint: "mylinter", postlint: "prettier --write ." }],
  ["test", "watches or waits", { test: "prepare && vitest" }],
  ["test", "watches or waits", { test: "playwright test --ui" }],
  ["test", "runs nothing", { test: 'echo "Error: no test specified" && exit 1' }],
  ["test", "runs nothing", { test: "npm run test -- again" }],
  ["build", "migrates a database", { build: "tsc", prebuild: "prisma migrate deploy" }],
  ["build", "migrates a database", { build: "tsx lib/db/migrate.ts && tsc" }],
])("%s is missing when it %s: %j", async (command, hazard, scripts) => {
  const { workspaces, missing } = await factsOf(nodeProject(scripts));

  expect(workspaces[0].commands[command]).toBeUndefined();
  expect(missing).toContainEqual({ workspace: ".", command, reason: expect.stringContaining(hazard) });
});

test.each([
  ["test", "jest -w 2 --watchAll=false", "npm test"],
  ["test", "mocha --ui tdd test/migrate", "npm test"],
  ["test", "vitest", "npx --no-install vitest run"],
  ["test", "react-scripts test", "npx --no-install react-scripts test --watchAll=false"],
  ["lint", "eslint --fix-dry-run deploy", "npm run lint"],
  ["lint", "eslint src --fix", "npx --no-install eslint src"],
  ["format", "prettier --check .", "npm run format"],
  ["format", 'prettier --write "src/**"', 'npx --no-install prettier --check "src/**"'],
  ["format", "node scripts/format.js", undefined],
])("the %s script `%s` gives %s", async (kind, script, command) => {
  expect((await commandsOf(nodeProject({ [kind]: script })))[kind]).toBe(command);
});

test("a safe script is found by what it runs", async () => {
  const scripts = {
    build: "run-s db build:app",
    db: "drizzle-kit migrate",
    "build:app": "next build",
    check: "svelte-check",
  };
  expect(await commandsOf(nodeProject(scripts))).toEqual({ typecheck: "npm run check", build: "npm run build:app" });
});

test.each([
  ["pnpm-lock.yaml", "pnpm test"],
  ["yarn.lock", "yarn test"],
  ["bun.lock", "bun run test"],
])("with %s, the test script is `%s`", async (lockfile, command) => {
  expect((await commandsOf({ ...nodeProject({ test: "jest" }), [lockfile]: "" })).test).toBe(command);
});

test("a monorepo's script is as safe as the members' scripts that it reaches", async () => {
  const scripts = { lint: "turbo run lint", test: "yarn workspace package-0 test" };
  const members = monorepo(2, (index) =>
    index === 0 ? { lint: "eslint", test: "jest" } : { lint: "eslint --fix", test: "vitest" },
  );

  expect(await commandsOf({ ...members, "package.json": { workspaces: ["packages/*"], scripts } })).toEqual({
    test: "yarn test",
  });
});

test("Makefile targets are followed through prerequisites, variables and scripts", async () => {
  const Makefile =
    "TOOL := ruff\nlint: tidy\n\t$(TOOL) check .\ntidy:\n\t@./tidy.sh\ntest:\n\tpytest\nfmt:\n\t$(TOOL) format --check .\n";
  expect(await commandsOf({ Makefile, "tidy.sh": "black .\n" })).toEqual({ test: "make test", format: "make fmt" });
});

test("justfile recipes and Taskfile tasks count", async () => {
  const files = { justfile: "test:\n  pytest\n", "Taskfile.yml": "tasks:\n  lint:\n    cmds: [ruff check .]\n" };
  expect(await commandsOf(files)).toEqual({ test: "just test", lint: "task lint" });
});

test("a recipe is followed into a module and into another justfile", async () => {
  const files = {
    justfile: "mod web 'apps/web'\nbuild: web::build\nlint: web::lint\ntypecheck:\n  tsc\n",
    "apps/web/package.json": { scripts: {} },
    "apps/web/justfile":
      "build:\n  vite build\nlint:\n  eslint --fix\ntypecheck:\n  just -f ../../justfile typecheck\n",
  };
  const [root, web] = (await factsOf(files)).workspaces;

  expect(root.commands).toEqual({ build: "just build", typecheck: "just typecheck" });
  expect(web.commands.typecheck).toBe("just typecheck");
});

test("a script that a Makefile starts through a conditional variable is not run twice", async () => {
  const files = {
    ...nodeProject({ "lint:js": "eslint ." }),
    "yarn.lock": "",
    "composer.json": { require: { "symfony/framework-bundle": "7" } },
    Makefile: "YARN = $(if $(filter 1,$(DOCKER)),docker compose run php yarn,yarn)\nlint:\n\t@$(YARN) lint:js\n",
  };
  expect((await commandsOf(files)).lint).toBe("make lint");
});

test("PHP tools are run from Composer's bin-dir", async () => {
  const composer = { "require-dev": { "phpunit/phpunit": "11" }, config: { "bin-dir": "tools/" } };
  expect((await commandsOf({ "composer.json": composer })).test).toBe("tools/phpunit");
});

test("a Cargo workspace is checked whole, not only its root package", async () => {
  const manifest = '[package]\nname = "a"\n[workspace]\n';
  expect((await commandsOf({ "Cargo.toml": manifest })).typecheck).toBe("cargo check --workspace");
});

test("tool configs give commands in the package manager's form", async () => {
  const files = {
    "pyproject.toml": "[tool.ruff]\nfix = true\n[tool.ruff.format]\n[tool.mypy]\n",
    "uv.lock": "",
    "tests/conftest.py": "",
    "tests/test_a.py": "",
  };
  expect(await commandsOf(files)).toEqual({
    test: "uv run pytest",
    lint: "uv run ruff check --no-fix .",
    typecheck: "uv run mypy .",
    format: "uv run ruff format --check .",
  });
});

test("ruff is the formatter only where it is set up as one", async () => {
  const files = { "pyproject.toml": '[project]\ndependencies = ["ruff"]\n[tool.ruff.lint]\n', "a.py": "" };

  expect(await commandsOf(files)).toEqual({ lint: "ruff check ." });
  expect((await commandsOf({ ...files, Makefile: "tidy:\n\truff format\n" })).format).toBe("ruff format --check .");
});

test.each([
  ["lists nothing", "exit 0", { status: 0 }],
  ["lists a file", "echo a.go", { status: 1, stdout: "a.go\n" }],
  ["cannot parse a file", "echo a.go:1 >&2; exit 2", { status: 2 }],
  ["is not found", "no-such-gofmt", { missing: true }],
])("Go's format check, where gofmt %s, says so in verify and in a shell", async (_, script, result) => {
  const { format } = await commandsOf({ "go.mod": "module a\n", "a.go": "" });
  const folder = openFolder(temporaryFolder());
  folder.write({ "gofmt.sh": script });
  const command = format.replace("gofmt", "sh gofmt.sh");

  expect(await runCommand(command, { cwd: folder.root, timeoutMs: 60_000 })).toMatchObject(result);
  expect(folder.run("sh", ["-c", command]).status === 0).toBe(result.status === 0);
});

test("a wrapper is used where there is one", async () => {
  expect((await commandsOf({ "build.gradle": "", gradlew: "#!/bin/sh\n" })).test).toBe("./gradlew test");
  expect((await commandsOf({ "build.gradle": "" })).test).toBe("gradle test");
});

test("tsc is not offered where it would check nothing", async () => {
  const project = { ...nodeProject({}, "typescript"), "src/a.ts": "" };

  expect(await commandsOf({ ...project, "tsconfig.json": {} })).toEqual({ typecheck: "npx --no-install tsc --noEmit" });
  expect(await commandsOf({ ...project, "tsconfig.json": { files: [], references: [] } })).toEqual({});
});

test("Bun's own test runner and bundler are not taken for the scripts that start them", async () => {
  const files = { ...nodeProject({ test: "bun test", build: "bun build src/a.ts" }), "bun.lock": "" };
  expect(await workspaceOf(files)).toMatchObject({
    stacks: ["node", "bun"],
    commands: { test: "bun run test", build: "bun run build" },
  });
});

test("a script that calls others has a check form when each of them has one", async () => {
  const scripts = { lint: "node --run style && node --run words", style: "biome check --write", words: "cspell ." };

  expect((await commandsOf(nodeProject(scripts))).lint).toBe("npx --no-install biome check && npm run words");
  expect((await commandsOf(nodeProject({ ...scripts, words: "fixer --write" }))).lint).toBeUndefined();
});

test.each([
  [{ test: "cross-env A=1 vitest" }, "npx --no-install cross-env A=1 vitest run"],
  [{ test: "A=1 vitest" }, "A=1 npx --no-install vitest run"],
  [{ unittest: "mocha" }, "npm run unittest"],
  [{}, "npm run test:browser"],
])("beside a Playwright script, %j gives `%s`", async (scripts, command) => {
  expect((await commandsOf(nodeProject({ "test:browser": "playwright test", ...scripts }))).test).toBe(command);
});

test.each([
  ["4.9.0", {}, "yarn run -T -B eslint ."],
  ["4.9.0", { eslint: "9" }, "yarn eslint ."],
  ["1.22.0", {}, "yarn eslint ."],
])("under Yarn %s, a member that declares %j lints with `%s`", async (version, devDependencies, command) => {
  const { workspaces } = await factsOf({
    "package.json": { packageManager: `yarn@${version}`, workspaces: ["a"], devDependencies: { eslint: "9" } },
    "a/package.json": { devDependencies },
    "a/eslint.config.js": "",
  });
  expect(workspaces[1].commands.lint).toBe(command);
});

test.each([
  ["package-lock.json", "npx --no-install biome lint ."],
  ["bun.lock", "bunx --no-install biome lint ."],
])("with %s, a tool that is not installed yet is never fetched", async (lockfile, command) => {
  expect((await commandsOf({ ...nodeProject({}, "@biomejs/biome"), [lockfile]: "" })).lint).toBe(command);
});

test("Bun, when it is chosen for an empty folder, is the package manager too", async () => {
  expect((await workspaceOf({}, { stack: ["bun"] })).packageManager).toBe("bun");
});
