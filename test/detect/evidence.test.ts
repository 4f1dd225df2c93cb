import { describe, expect, test } from "vitest";
import { factsOf, nodeProject, workspaceOf } from "./fixtures.ts";

const commandsOf = async (files) => (await workspaceOf(files)).commands;

function workflow(...steps) {
  const job = { steps: steps.map((step) => (typeof step === "string" ? { run: step } : step)) };
  return { ".github/workflows/ci.yml": JSON.stringify({ on: "pull_request", jobs: { job } }) };
}

function python(tools, settings = "") {
  const pyproject = `[project]\nname = "a"\n[dependency-groups]\ndev = ${JSON.stringify(tools)}\n${settings}`;
  return { "pyproject.toml": pyproject, "uv.lock": "", "tests/test_a.py": "import pytest\n" };
}

const ruffHooks = (hooks) => ({
  ".pre-commit-config.yaml": `repos:\n  - repo: https://example.com/ruff-pre-commit\n    hooks: [${hooks}]\n`,
});

describe("what CI and hooks run", () => {
  test("gives a tool's paths, without CI's reports", async () => {
    const steps = workflow("uv run --frozen mypy src", "python -m pytest tests/unit --cov src --junitxml=out.xml -v");
    const { typecheck, test } = await commandsOf({ ...python(["mypy", "pytest"]), ...steps });

    expect([typecheck, test]).toEqual(["uv run mypy src", "uv run pytest tests/unit"]);
  });

  test("is not copied where it needs a value that only CI has", async () => {
    const files = { ...python(["pytest"]), ...workflow("pytest --splits 4 --group ${{ inputs.group }}") };
    expect((await commandsOf(files)).test).toBe("uv run pytest");
  });

  test.each([
    ["GitHub", workflow("ruff format --check ${{ env.PATHS }}")],
    [
      "GitLab",
      { ".gitlab-ci.yml": "style:\n  script:\n    - !reference [.setup, script]\n    - ruff format --check .\n" },
    ],
    ["pre-commit", ruffHooks("{ id: ruff-format }")],
    ["lefthook", { "lefthook.yml": "pre-commit:\n  commands:\n    a:\n      run: ruff format {staged_files}\n" }],
    ["husky", { ".husky/pre-commit": "uv run ruff format\r\n" }],
  ])("in %s tells which of two declared formatters is in use", async (_, evidence) => {
    const files = python(["black", "ruff"]);

    expect((await commandsOf(files)).format).toBe("uv run black --check .");
    expect((await commandsOf({ ...files, ...evidence })).format).toBe("uv run ruff format --check .");
  });

  test("counts for the folder that a step runs in", async () => {
    const project = (folder) => ({ [`${folder}/requirements.txt`]: "mypy\n", [`${folder}/a.py`]: "" });
    const files = {
      ...project("api"),
      ...project("jobs"),
      ...workflow({ run: "mypy app", "working-directory": "./api" }),
    };

    const { workspaces } = await factsOf(files);
    expect(workspaces.map(({ commands }) => commands.typecheck)).toEqual(["mypy app", "mypy ."]);
  });

  test("finds a script of any name, also through a matrix", async () => {
    const job = { strategy: { matrix: { script: ["quality"] } }, steps: [{ run: "npm run ${{ matrix.script }}" }] };
    const files = {
      ...nodeProject({ quality: "eslint src" }),
      ".github/workflows/a.yml": JSON.stringify({ jobs: { job } }),
    };

    expect((await commandsOf(files)).lint).toBe("npm run quality");
  });

  test("is not read from a step that only installs a tool", async () => {
    const { proposal } = await factsOf({ ...python(["pytest"]), ...workflow("pip install pytest tox") });
    expect(proposal.ciJobs[0].checks["."]).toEqual(["test"]);
  });

  test("survives a file that is not YAML, or that holds itself", async () => {
    const files = {
      ".github/workflows/a.yml": "a: [*missing",
      ".circleci/config.yml": "a: &a\n  b: *a\n  script: mypy src\n",
    };
    expect((await commandsOf({ ...python(["mypy"]), ...files })).typecheck).toBe("uv run mypy src");
  });
});

describe("ruff that only pre-commit installs", () => {
  test("is run through its hook", async () => {
    const files = { ...python([], "[tool.ruff]\n"), ...ruffHooks("{ id: ruff }") };
    expect((await commandsOf(files)).lint).toBe("pre-commit run ruff --all-files");
  });

  test.each([
    ["{ id: ruff, args: [--fix] }", ""],
    ["{ id: ruff }", "fix = true\n"],
  ])("is named, and is no check, where the hook %s rewrites files", async (hook, setting) => {
    const { workspaces, proposal } = await factsOf({ ...python([], `[tool.ruff]\n${setting}`), ...ruffHooks(hook) });

    expect(workspaces[0].commands.lint).toBeUndefined();
    expect(proposal.constraints.join()).toContain("`pre-commit run ruff --all-files` rewrites files");
  });
});

describe("a runner of tests", () => {
  const tox = { "tox.ini": "[testenv]\ncommands = pytest {posargs}\n[testenv:types]\ncommands = mypy src\n" };
  const nox = { "noxfile.py": '@nox.session\ndef tests(session):\n    session.run("pytest")\n' };
  const hatch = { "hatch.toml": "[envs.hatch-test]\nparallel = true\n" };

  test.each([
    ["tox", tox, "tox -e ${{ matrix.python }}", "tox -e py"],
    ["nox", nox, "pipx run nox --session tests-3.13", "nox -s tests"],
    ["hatch", hatch, "hatch test --cover", "hatch test"],
    ["python", { "ci/unit-tests.sh": "pytest\n" }, "./ci/unit-tests.sh", "uv run bash ci/unit-tests.sh"],
  ])("that CI uses gives the command, and our CI does not repeat it: %s", async (stack, files, line, command) => {
    const { workspaces, proposal } = await factsOf({ ...python(["pytest"]), ...files, ...workflow(line) });

    expect(workspaces[0]).toMatchObject({ stacks: expect.arrayContaining([stack]), commands: { test: command } });
    expect(proposal.ciElsewhere).toEqual(["test"]);
    expect(proposal.ciJobs).toBeUndefined();
  });

  test("that no CI uses gives way to the project's own pytest, and supplies the tools that it lacks", async () => {
    expect(await commandsOf({ ...python(["pytest"]), ...tox })).toEqual({
      test: "uv run pytest",
      typecheck: "tox -e types",
    });
  });

  test("is installed by our CI", async () => {
    const { proposal } = await factsOf({ "setup.py": "", "tests/conftest.py": "", "tests/test_a.py": "", ...tox });
    expect(proposal.ciJobs[0]).toMatchObject({
      setup: ["pip install tox", 'pip install -e "."'],
      checks: { ".": ["test"] },
    });
  });
});

describe("an optional extra", () => {
  const project = (extras) => ({
    "pyproject.toml": `[project]\nname = "a"\n[project.optional-dependencies]\n${extras}`,
    "tests/test_a.py": "",
  });

  test("does not make a library an application of that framework", async () => {
    expect((await workspaceOf(project('server = ["fastapi"]'))).stacks).toEqual(["python"]);
  });

  test("is installed where it holds the tools, and only if it exists", async () => {
    const files = project('testing = ["pytest"]');

    expect((await factsOf(files)).proposal.ciJobs[0].setup).toEqual(['pip install -e ".[testing]"']);
    expect((await commandsOf({ ...files, "uv.lock": "" })).test).toBe("uv run --extra testing pytest");
  });
});

describe("Nx", () => {
  const files = {
    "package.json": { workspaces: ["apps/*"], scripts: { test: "nx test" }, devDependencies: { nx: "22" } },
    "pnpm-lock.yaml": "",
    "nx.json": { plugins: ["@nx/jest/plugin"] },
    "apps/a/package.json": {},
    "apps/a/project.json": { projectType: "application" },
    "apps/a/jest.config.ts": "",
  };

  test("runs every project from the root, and one from its own folder", async () => {
    const { workspaces } = await factsOf(files);
    expect(workspaces.map(({ commands }) => commands.test)).toEqual([
      "pnpm exec nx run-many -t test",
      "pnpm exec nx test",
    ]);
  });

  test("runs every project even where CI runs the affected ones, and our CI does not repeat them", async () => {
    const { workspaces, proposal } = await factsOf({
      ...files,
      ...workflow("pnpm nx affected -t lint,test --base=$BASE"),
    });

    expect(workspaces[0].commands.test).toBe("pnpm exec nx run-many -t test");
    expect(proposal.ciJobs).toBeUndefined();
  });

  test("passes over a script that would test nothing on a clean base branch", async () => {
    const manifest = { ...files["package.json"], scripts: { test: "nx affected -t test" } };
    expect((await commandsOf({ ...files, "package.json": manifest })).test).toBe("pnpm exec nx run-many -t test");
  });
});
