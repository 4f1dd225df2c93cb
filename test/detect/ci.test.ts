import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { installInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";
import { monorepo, nodeProject, plannedFor } from "./fixtures.ts";

const WORKFLOW = ".github/workflows/harness.yml";
const GITLAB = ".gitlab/ci/harness.yml";

const APP = {
  ...nodeProject({ lint: "eslint .", typecheck: "tsc --noEmit", test: "jest", ci: "npm run lint" }),
  "package-lock.json": {},
  ".nvmrc": "v20.19\n",
};

const jobsOf = async (files, answers) => parse((await plannedFor(files, answers))[WORKFLOW]).jobs;
const runs = (job) => job?.steps.flatMap((step) => step.run ?? []);
const theirCi = (line) => ({
  ".github/workflows/ci.yml": `jobs:\n  test:\n    steps:\n      - name: Lint and test\n        run: ${line}\n`,
});

describe("GitHub", () => {
  test.each([
    [{ packageManager: "pnpm@12.1.0+sha512.abc" }, "12.1.0"],
    [{ devEngines: { packageManager: { name: "pnpm", version: "^12.1.0" } } }, "12.1.0"],
    [{}, "10"],
  ])("the gates job installs the pnpm of %j, though the team's CI runs every check", async (pin, version) => {
    const manifest = { name: "shop", scripts: { test: "vitest run" }, ...pin };
    const { gates } = await jobsOf({ "package.json": manifest, "pnpm-lock.yaml": "", ...theirCi("pnpm test") });

    expect(runs(gates)).toContain(`npm install --global pnpm@${version}`);
  });

  test("the token is read-only, and each check is its own step after the set-up", async () => {
    const { permissions, jobs } = parse((await plannedFor(APP))[WORKFLOW]);

    expect(permissions).toEqual({ contents: "read" });
    expect(jobs.checks.steps[1].with["node-version"]).toBe("20.19");
    expect(runs(jobs.checks)).toEqual(["npm ci", "npm run lint", "npm run typecheck", "npm test"]);
  });

  test("a separate job holds the level, when there is one, and runs doctor", async () => {
    const doctor = "node .harness/cli doctor --ci";

    expect(runs((await jobsOf(APP, { minLevel: 3 })).doctor)).toEqual([
      "node .harness/cli score --min-level 3",
      doctor,
    ]);
    expect(runs((await jobsOf(APP)).doctor)).toEqual([doctor]);
  });

  test("what the repository's CI runs is left out, even behind another script", async () => {
    const { checks } = await jobsOf({ ...APP, ...theirCi("npm run ci") });
    expect(runs(checks)).toEqual(["npm ci", "npm run typecheck", "npm test"]);
  });

  test("the file says which checks it leaves to the repository's CI", async () => {
    expect((await plannedFor({ ...APP, ...theirCi("npm run ci") }))[WORKFLOW]).toContain("from your own CI: lint.\n");
    expect((await plannedFor(APP))[WORKFLOW]).not.toContain("your own CI");
  });

  test("prose in one workflow does not hide the commands of the next", async () => {
    const prose = (text) => `jobs:\n  a:\n    steps:\n      - with:\n          prompt: |\n            ${text}\n`;
    const files = { ".github/workflows/a.yml": prose("Don't guess"), ".github/workflows/z.yml": prose("It's done") };
    const { checks } = await jobsOf({ ...APP, ...files, ...theirCi("npm run ci") });

    expect(runs(checks)).not.toContain("npm run lint");
  });

  test("a script with a longer name does not stand for the check", async () => {
    const { checks } = await jobsOf({ ...APP, ...theirCi("npm run lint:docs") });
    expect(runs(checks)).toContain("npm run lint");
  });

  test("the file names only checks that exist, whichever tool runs them", async () => {
    const gradle = await plannedFor({ "build.gradle": "", ...theirCi("gradle build") });
    const node = await plannedFor({ ...nodeProject({ typecheck: "tsc" }), ...theirCi("npm run typecheck") });

    expect(gradle[WORKFLOW]).toContain("from your own CI: test.\n");
    expect(node[WORKFLOW]).toContain("from your own CI: typecheck.\n");
  });

  test("one language's CI does not stand for another's", async () => {
    const jobs = await jobsOf({
      "web/package.json": APP["package.json"],
      "api/go.mod": "module x\n",
      ...theirCi("go test ./..."),
    });

    expect(runs(jobs["checks-web"])).toContain("npm test");
    expect(jobs["checks-api"]).toBeUndefined();
  });

  test.each([
    ["a browser", nodeProject({ test: "playwright test" })],
    ["a database", { Gemfile: "gem 'pg'\n", ".rspec": "" }],
    ["some tests", nodeProject({ test: "jest" }, "jest")],
  ])("a test command that needs %s is left out", async (_, files) => {
    expect(Object.keys(await jobsOf(files))).toEqual(["gates", "doctor"]);
  });

  test.each([
    ["tsc --noEmit", "export default function Page() {}", true],
    ["tsc --noEmit", 'import logo from "./logo.png";', false],
    ["tsc --noEmit", 'type Props = PageProps<"/">;', false],
    ["next typegen && tsc --noEmit", 'type Props = PageProps<"/">;', true],
  ])("Next.js's `%s` is a step only if the types of `%s` are there: %s", async (typecheck, page, isStep) => {
    const jobs = await jobsOf({ ...nodeProject({ typecheck }, "next"), "app/page.tsx": page });
    expect("checks" in jobs).toBe(isStep);
  });

  test("a linter that checks types stands for the type check", async () => {
    const { checks } = await jobsOf({ ...APP, ...theirCi("npx oxlint --type-aware --type-check") });
    expect(runs(checks)).toEqual(["npm ci", "npm test"]);
  });

  test("a monorepo installs once, and runs each member's checks in its folder", async () => {
    const { checks } = await jobsOf(monorepo(2, () => ({ lint: "eslint ." })));
    const folders = checks.steps.filter(({ run }) => run === "yarn lint").map((step) => step["working-directory"]);

    expect(folders).toEqual(["packages/package-0", "packages/package-1"]);
  });

  test("there is no workflow below level 3, and no upgrade workflow unless asked for", async () => {
    const upgrade = ".github/workflows/harness-upgrade.yml";

    expect(await plannedFor(APP, { level: 2 })).not.toHaveProperty([WORKFLOW]);
    expect(await plannedFor(APP)).not.toHaveProperty([upgrade]);
    expect((await plannedFor(APP, { weeklyUpgrade: true }))[upgrade]).toContain("if: vars.HARNESS_PACKAGE != ''");
  });
});

describe("GitLab", () => {
  test("a pipeline of many jobs that share one anchor is joined", async () => {
    const jobs = Array.from({ length: 120 }, (_, index) => `job-${index}: { <<: *base }\n`).join("");
    const repository = createRepository({ ".gitlab-ci.yml": `.base: &base { script: [make] }\n${jobs}` });
    await installInProcess(repository.root);

    expect(repository.read(".gitlab-ci.yml")).toContain(`${jobs}include:\n  - local: ${GITLAB}\n`);
  });

  test.each([
    ["test", ""],
    ["verify", "stages: [verify, deploy]\n"],
    [".pre", "include:\n  - project: shared/pipeline\n    file: all.yml\n"],
  ])("our jobs use the stage %s with %j", async (stage, pipeline) => {
    const planned = await plannedFor({ ...APP, ".gitlab-ci.yml": pipeline }, { ci: "gitlab" });
    expect(parse(planned[GITLAB])[".harness"].stage).toBe(stage);
  });

  test("an install adds one include, and keeps the pipeline's own lines", () => {
    const pipeline = "# Ours\nunit:\n  script:\n    - npm test\n";
    const repository = createRepository({ ...APP, ".gitlab-ci.yml": pipeline });
    repository.install();

    expect(repository.read(".gitlab-ci.yml")).toBe(`${pipeline}include:\n  - local: ${GITLAB}\n`);
    expect(parse(repository.read(GITLAB))["harness-checks"]).toMatchObject({
      image: "node:20.19",
      script: ["npm ci", "npm run lint", "npm run typecheck"],
    });
  });
});

test.each([
  ["node", nodeProject({ lint: "eslint ." })],
  ["python", { "pyproject.toml": '[project]\nname = "a"\ndependencies = ["ruff"]\n', "a.py": "" }],
  ["go", { "go.mod": "module a\n", "a.go": "" }],
  ["java", { "pom.xml": "<project></project>", "src/test/java/ATest.java": "" }],
  ["dotnet", { "A.Tests.csproj": '<PackageReference Include="Microsoft.NET.Test.Sdk" />', "ATests.cs": "" }],
])("every action in the workflow of a %s project is pinned to a commit", async (language, files) => {
  const uses = (await plannedFor(files))[WORKFLOW].match(/(?<=uses: ).*/g);

  expect(uses.join()).toContain(`actions/setup-${language}@`);
  expect(uses.filter((action) => !/@[\da-f]{40} # v\d/.test(action))).toEqual([]);
});
