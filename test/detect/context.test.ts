import { check } from "prettier";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { MOST_CHARACTERS } from "../../src/installer/plan/context/instructions.ts";
import { previewInProcess } from "../support/install.ts";
import { temporaryFolder } from "../support/repository.ts";
import { monorepo, nodeProject, plannedFor } from "./fixtures.ts";

const NEXT = {
  ...nodeProject(
    { test: "vitest run", lint: "eslint .", build: "prisma migrate deploy && next build" },
    "next",
    "prisma",
  ),
  "src/components/button.tsx": "",
  Dockerfile: "",
};

const rulesIn = (planned) => Object.keys(planned).filter((path) => path.startsWith(".agents/rules/"));
const frontMatter = (text) => parse(text.split("---")[1]);

test("AGENTS.md gives the exact commands, and says which are missing and why", async () => {
  const block = (await plannedFor(NEXT))["AGENTS.md"];

  expect(block).toContain("- Test: `npm test`\n- Lint: `npm run lint`\n- Typecheck: missing\n");
  expect(block).toContain("`npm run build` migrates a database");
  expect(block).toContain("node .harness/cli verify");
  expect(block.split("\n").length).toBeLessThan(56);
});

test("a member is not said to lack a command that the root has", async () => {
  const root = { workspaces: ["packages/*"], scripts: { lint: "eslint ." } };
  const planned = await plannedFor({ ...monorepo(1, () => ({ test: "vitest run" })), "package.json": root });

  expect(planned["AGENTS.md"]).toContain("test `yarn test`; missing typecheck, format, build\n");
});

test("benchmarks and fuzz tests are not called source", async () => {
  const crate = { "Cargo.toml": '[package]\nname = "till"\n', "src/lib.rs": "", "benches/a.rs": "", "fuzz/a.rs": "" };

  expect((await plannedFor(crate))["AGENTS.md"]).toContain(
    "- `benches/`: benchmarks\n- `fuzz/`: fuzz tests\n- `src/`: source\n",
  );
});

test("level 1 has no rule files and no word of skills, and carries the rules itself", async () => {
  const planned = await plannedFor(NEXT, { level: 1 });

  expect(rulesIn(planned)).toEqual([]);
  expect(planned["AGENTS.md"]).not.toContain("harness-start");
  expect(planned["AGENTS.md"]).toContain("NEXT_PUBLIC_");
  expect(planned["AGENTS.md"].split("\n").filter(Boolean).length).toBeGreaterThanOrEqual(20);
});

test.each(["generic", "node", "cmake"])("level 1 alone scores L1 in a %s project of one command", async (stack) => {
  const { scores } = await previewInProcess(temporaryFolder(), { level: "1", stack, command: ["test=make test"] });
  expect(scores.after.level.index).toBe(1);
});

test("a hundred different workspaces stay within the budget, and share one rule file", async () => {
  const planned = await plannedFor(monorepo(100, (index) => ({ [`lint:${index}`]: "eslint ." })));

  expect(planned["AGENTS.md"].length).toBeLessThanOrEqual(MOST_CHARACTERS);
  expect(planned["AGENTS.md"]).toContain("All 101 workspaces are in `.harness/config.yaml`");
  expect(frontMatter(planned[".agents/rules/harness-react.md"]).globs).toBe("packages/*/**/*.tsx,packages/*/**/*.jsx");
});

test("the language, the ORM and Docker fold into the framework's rule file", async () => {
  const planned = await plannedFor(NEXT);
  const rule = planned[".agents/rules/harness-nextjs.md"];

  expect(rulesIn(planned)).toHaveLength(1);
  expect(frontMatter(rule).globs.split(",")).toEqual(
    expect.arrayContaining(["**/*.tsx", "**/*.prisma", "**/Dockerfile*"]),
  );
  expect(rule).toContain("schema.prisma");
});

test("in a monorepo of many stacks, one with a line or two joins the root's rule file, and the others keep theirs", async () => {
  const using = (dependency) => ({ dependencies: { [dependency]: "1" } });
  const planned = await plannedFor({
    "package.json": { workspaces: ["apps/*"] },
    "apps/web/package.json": using("next"),
    "apps/phone/package.json": { dependencies: { expo: "1", react: "1" } },
    "apps/db/package.json": using("drizzle-orm"),
  });

  expect(rulesIn(planned).join()).toMatch(/^[^,]*node\.md,[^,]*expo\.md,[^,]*nextjs\.md$/);
  expect(planned[".agents/rules/harness-node.md"]).toContain("In `apps/db/`: Change the Drizzle schema");
});

test("a build tool is not offered as the way to change dependencies", async () => {
  const block = (await plannedFor({ "CMakeLists.txt": "project(shop CXX)\n", "src/a.cpp": "" }))["AGENTS.md"];

  expect(block).toContain("cmake");
  expect(block).not.toContain("Change dependencies");
});

test.each(["{{evil}}", `it's "quoted"`, "$(touch x) `y`", "a: b #c", "@scope/name", "one\n# two", "007"])(
  "the name %j stays text, in files that prettier leaves alone",
  async (name) => {
    const planned = await plannedFor(NEXT, { name, minLevel: 4, weeklyUpgrade: true });

    expect(planned["AGENTS.md"]).toContain(name.replace("\n", " "));
    for (const [filepath, text] of Object.entries(planned))
      expect(await check(text, { filepath }), filepath).toBe(true);
  },
);

test("a monorepo is described by its packages, not by its examples and test projects", async () => {
  const scripts = { test: "jest" };
  const planned = await plannedFor({
    "package.json": { workspaces: ["packages/*", "examples/*"] },
    "packages/core/package.json": { scripts },
    "examples/shop/package.json": { scripts, dependencies: { next: "15" } },
    "integration-tests/vue/package.json": { scripts, dependencies: { vue: "3" } },
  });

  expect(planned["AGENTS.md"]).toContain("`packages/core/`: test");
  expect(planned["AGENTS.md"]).toContain("All 3 workspaces");
  expect(planned["AGENTS.md"]).not.toMatch(/Next\.js|Vue/);
});

describe("what one member uses", () => {
  const using = (...names) => ({ dependencies: Object.fromEntries(names.map((name) => [name, "1"])) });
  const MIXED = {
    "package.json": {},
    "pnpm-lock.yaml": "",
    "pnpm-workspace.yaml": "packages: [apps/*]\n",
    "apps/shop/package.json": using("next", "drizzle-orm"),
    "apps/blog/package.json": using("next"),
    "apps/cli/package.json": { scripts: { test: "jest" } },
    "apps/cli/bun.lock": "",
  };

  test("is a rule for that member, in a file that it shares with another", async () => {
    const rule = (await plannedFor(MIXED))[".agents/rules/harness-nextjs.md"];
    const migrations = frontMatter(rule)
      .globs.split(",")
      .filter((glob) => glob.includes("migrations"));

    expect(rule).toContain("- In `apps/shop/`: Change the Drizzle schema");
    expect(migrations).toEqual(["apps/shop/**/migrations/**"]);
  });

  test("is a rule for that member at level 1 too", async () => {
    const files = { "package.json": { workspaces: ["apps/*"] }, "apps/db/package.json": using("drizzle-orm") };
    expect((await plannedFor(files, { level: 1 }))["AGENTS.md"]).toContain("- In `apps/db/`: Change the Drizzle");
  });

  test("is installed in CI for that member", async () => {
    const { jobs } = parse((await plannedFor(MIXED))[".github/workflows/harness.yml"]);
    const install = jobs["checks-apps-cli"].steps.find(({ name }) => name === "Install");

    expect(install).toMatchObject({ "working-directory": "apps/cli", run: expect.stringContaining("bun install") });
  });

  test("is the package manager of that member alone", async () => {
    const planned = await plannedFor(MIXED);

    expect(planned["AGENTS.md"]).toContain("Change dependencies with pnpm (bun in `apps/cli/`),");
  });
});

test("a documentation site keeps its commands, and is not what the project is built with", async () => {
  const site = { scripts: { build: "astro build" }, dependencies: { astro: "5" } };
  const block = (await plannedFor({ "go.mod": "module shop", "docs/package.json": site }))["AGENTS.md"];

  expect(block).toContain("built with Go.");
  expect(block).toContain("Change dependencies with `go get` (npm in `docs/`)");
  expect(block).toContain("`docs/` (Astro): build");
});
