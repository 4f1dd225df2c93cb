import { describe, expect, test } from "vitest";
import { requirementOf, stepsFor } from "../../src/runtime/workflow/proof/steps.ts";
import { proofState } from "../../src/runtime/workflow/proof/store.ts";
import { takeSnapshot } from "../../src/runtime/workflow/proof/tree.ts";
import { verify } from "../../src/runtime/workflow/proof/verify.ts";
import { closeTask } from "../../src/runtime/workflow/task/close.ts";
import { completed, createProject, startedTask } from "./fixtures.ts";

const PASSES = { test: "node -v" };
const workspace = (path, commands = PASSES) => ({ path, stacks: ["node"], commands });

function monorepo(more = []) {
  return createProject(
    {
      workspaces: [
        ...["core", "api", "web", "other"].map((name) => workspace(`packages/${name}`)),
        workspace("site"),
        ...more,
      ],
    },
    {
      "package.json": { workspaces: ["packages/*"] },
      "package-lock.json": {},
      "packages/core/package.json": { name: "@shop/core" },
      "packages/api/package.json": { name: "@shop/api", dependencies: { "@shop/core": "*" } },
      "packages/web/package.json": { name: "@shop/web", peerDependencies: { "@shop/api": "*" } },
      "packages/other/package.json": { name: "other" },
      "site/package.json": { name: "site", dependencies: { "@shop/core": "1.0.0" } },
      "site/package-lock.json": {},
    },
  );
}

const required = (repository) =>
  requirementOf(repository.project()).steps.map(({ workspace }) => workspace.replace("packages/", ""));

const affectedBy = (repository, file) => stepsFor(repository.project(), [file]).map(({ workspace }) => workspace);

describe("verify runs", () => {
  test.each([
    ["packages/core/index.js", ["core", "api", "web"]],
    ["packages/web/index.js", ["web"]],
    ["packages/core/README.md", ["core"]],
    ["package-lock.json", ["core", "api", "web", "other"]],
    ["config/jest.base.js", ["core", "api", "web", "other"]],
    ["site/index.js", ["site"]],
  ])("for a change to %s: %j", (file, workspaces) => {
    const repository = monorepo();
    repository.write({ [file]: "1" });

    expect(required(repository)).toEqual(workspaces);
  });

  test.each([
    ["by its name", { "packages/other/a.js": 'require("@shop/web/sum");' }],
    ["by a relative path", { "packages/other/a.ts": 'import "../web/index.js";' }],
    ["in another language", { "packages/other/a.c": '#include "../web/sum.h"' }],
    [
      "through an alias",
      {
        "packages/other/tsconfig.json": { compilerOptions: { paths: { "~web": ["./../web/index.js"] } } },
        "packages/other/a.ts": 'import "~web";',
      },
    ],
    [
      "perhaps, since its aliases are unreadable",
      { "packages/other/tsconfig.json": "{", "packages/other/a.ts": 'import "x";' },
    ],
  ])("a workspace that uses the changed one %s and does not declare it", (_, files) => {
    const repository = monorepo();
    repository.write({ ...files, "packages/web/index.js": "1" });

    expect(affectedBy(repository, "packages/web/index.js")).toEqual(["packages/web", "packages/other"]);
  });

  test("a workspace whose tests use the changed one, and not those that depend on it", () => {
    const repository = monorepo();
    repository.write({ "packages/other/a.js": "1", "packages/core/a.test.js": 'import "../other/a.js";' });
    expect(affectedBy(repository, "packages/other/a.js")).toEqual(["packages/core", "packages/other"]);

    repository.write({ "packages/core/a.js": 'import "../other/a.js";' });
    expect(affectedBy(repository, "packages/other/a.js")).toHaveLength(4);
  });

  test("a side project only for the file that it borrows from the project around it", () => {
    const repository = monorepo([workspace(".")]);
    repository.write({ "src/a.js": "1", "src/b.js": "1", "site/a.js": 'import "../src/a.js";' });

    expect(affectedBy(repository, "src/a.js")).toEqual(["site", "."]);
    expect(affectedBy(repository, "src/b.js")).toEqual(["."]);
  });

  test("no side project that imports the published package", () => {
    const repository = monorepo();
    repository.write({ "site/a.js": 'import "@shop/core";', "packages/core/index.js": "1" });

    expect(affectedBy(repository, "packages/core/index.js")).toEqual(["packages/core", "packages/api", "packages/web"]);
  });

  test("everything when nothing changed", () => {
    expect(required(monorepo())).toHaveLength(5);
  });

  test("the root's command for a member that has none of that kind", () => {
    const repository = monorepo([workspace(".", { lint: "node -v", test: "node -p 1" })]);
    repository.write({ "packages/other/index.js": "1" });

    expect(requirementOf(repository.project()).steps).toMatchObject([
      { name: "lint", workspace: "." },
      { name: "test", workspace: "packages/other" },
    ]);
  });

  test.each([
    ["Cargo.toml", '[package]\nname = "app"\n[dev-dependencies]\nengine = { path = "../lib" }\n'],
    ["go.mod", "module example.com/app\nreplace example.com/lib => ../lib\n"],
    ["App.csproj", '<ProjectReference Include="..\\lib\\Lib.csproj" />'],
    ["build.gradle.kts", 'dependencies { implementation(project(":lib")) }'],
    ["pyproject.toml", '[project]\nname = "app"\ndependencies = ["Lib>=1"]\n'],
  ])("a workspace whose %s names the one that changed", (manifest, text) => {
    const workspaces = ["app", "lib", "tool"].map((path) => workspace(path));
    const repository = createProject({ workspaces }, { [`app/${manifest}`]: text, "tool/main.c": "" });
    repository.write({ "lib/code.txt": "1" });

    expect(required(repository)).toEqual(["app", "lib"]);
  });

  test.each(["main", "feature"])("for what is committed on %s, until that is verified", async (branch) => {
    const repository = monorepo();
    repository.git("checkout", "-q", "-B", branch);
    repository.write({ "packages/web/index.js": "1" });
    repository.commit();
    repository.write({ "site/index.js": "1" });
    expect(required(repository)).toEqual(["web", "site"]);

    await verify(repository.project(), { workspaces: ["site"] });
    expect(required(repository)).toEqual(["web", "site"]);

    await verify(repository.project());
    repository.commit();
    repository.write({ "packages/other/index.js": "1" });
    expect(required(repository)).toEqual(["other"]);
  });
});

test("a proof for one workspace does not close a task that changed two", async () => {
  const repository = monorepo();
  const task = completed(repository, startedTask(repository));
  repository.write({ "packages/web/index.js": "1", "site/index.js": "1" });

  expect(repository.harness(["verify", "--workspace", "./site/"]).stdout).toContain("Verified in part");
  expect(
    proofState(repository.root, takeSnapshot(repository.root).hash, requirementOf(repository.project(), task)),
  ).toBe("missing");

  expect(repository.harness(["verify", "--all", "--json"]).json()).toMatchObject({ ok: true, leftOut: [] });
  expect((await closeTask(repository.project(), task)).refusals).toEqual([]);
  expect(repository.harness(["verify", "--workspace", "sight"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("packages/core"),
  });
});

describe("a root project with four side projects that have no dependencies installed", () => {
  const SIDES = ["browser", "scripts/memory", "website/client", "website/server"];

  function project() {
    const files = SIDES.flatMap((side) => [
      [`${side}/package.json`, { dependencies: { till: "file:../..", "left-pad": "1" } }],
      [`${side}/package-lock.json`, {}],
      [`${side}/check.cjs`, 'require("left-pad");'],
    ]);
    const sides = SIDES.map((side) => workspace(side, { lint: "no-such-linter .", test: "node check.cjs" }));

    return createProject(
      { workspaces: [workspace(".", { test: "node test.cjs" }), ...sides] },
      { "package.json": { name: "till", devDependencies: { prettier: "3" } }, ...Object.fromEntries(files) },
    );
  }

  test("verifies and closes a fix in the root without them", async () => {
    const repository = project();
    const task = completed(repository, startedTask(repository));
    repository.write({ "fix.js": "1" });

    expect(await verify(repository.project())).toMatchObject({ ok: true, steps: [{ workspace: "." }], leftOut: SIDES });
    expect((await closeTask(repository.project(), task)).refusals).toEqual([]);
  });

  test("says in one line that a side project lacks them, which is no pass", () => {
    const repository = project();
    repository.write({ "browser/index.js": "1" });
    const { status, stdout, stderr } = repository.harness(["verify"]);

    expect(status).toBe(1);
    expect(stdout).toContain(
      "Not run: lint, test in browser. Its dependencies are not installed: run `npm ci` in browser.",
    );
    expect(stdout).not.toContain("Cannot find");
    expect(stderr).toContain("[2/2] Running test in browser");
  });

  test("does not blame them for a failure that has another cause", async () => {
    const repository = project();
    repository.write({ "sum.txt": "5" });

    expect((await verify(repository.project())).steps).toMatchObject([{ status: "fail" }]);
  });
});
