import { describe, expect, test } from "vitest";
import { traceScript } from "../../src/runtime/guard/shell/trace.ts";
import { guarded } from "./support.ts";

const lines = (...each) => `${each.join("\n")}\n`;

const FILES = {
  "package.json": {
    scripts: {
      "db:reset": "prisma migrate reset --force",
      prerelease: "npm run clean",
      release: "npm run push && npm publish",
      push: "git push",
      clean: "rimraf dist && git clean -xdf node_modules .turbo android",
      tidy: "./scripts/tidy.sh",
      again: "npm run again",
      token: "gh auth token",
    },
  },
  "packages/api/package.json": { name: "@shop/api", scripts: { wipe: "dropdb shop" } },
  "composer.json": { scripts: { fresh: ["@clear", "@php artisan migrate:fresh"], clear: "rm -rf cache" } },
  Makefile: lines("OUT = dist", "clean:", "\trm -rf $(OUT)", "wipe: clean", "\t@docker compose down -v"),
  justfile: lines("clean dir:", "  rm -rf {{dir}}", "destroy:", "  terraform destroy"),
  "Taskfile.yml": lines("tasks:", "  nuke:", "    cmds:", "      - echo bye", "      - git reset --hard"),
  "scripts/tidy.sh": lines("#!/bin/sh", 'cd "$(dirname "$0")/.."', ". scripts/lib.sh", "wipe"),
  "scripts/lib.sh": lines("wipe() {", "  rm -rf ../data", "}"),
  "scripts/tidy.ps1": lines("Write-Host start", "Remove-Item -Recurse $HOME\\Documents"),
  "scripts/build.sh": lines(
    "source .env",
    "export $(grep -v '^#' .env | xargs)",
    "[ -f .env ] || cp .env.example .env",
    'tmp=$(mktemp -d); trap \'rm -rf "$tmp" "$WORK"\' EXIT',
    'rm -rf dist "$OUT_DIR"',
    "echo done > data/state.json",
  ),
  "bin/dev": lines(
    "#!/usr/bin/env bash",
    'if [ "$2" = "--fresh" ]; then dropdb shop; fi',
    'case "$1" in',
    "  up|start) docker compose up ;;",
    "  reset) docker volume rm pgdata ;;",
    "esac",
  ),
  "db/reset.sql": lines("-- drop table is below", "BEGIN;", "DROP TABLE orders;"),
  ".env": "A=1\n",
};

test.each([
  ["npm run db:reset", "reset-database", "package.json:3"],
  ["cd packages/web && pnpm db:reset", "reset-database", "package.json:3"],
  ["yarn release", "publish", "package.json:5"],
  ["npm run token", "read-secret", "package.json:10"],
  ["npm run tidy", "delete-outside", "scripts/lib.sh:2"],
  ["bash scripts/tidy.sh", "delete-outside", "scripts/lib.sh:2"],
  ["pnpm --filter @shop/api wipe", "drop-database", "packages/api/package.json:4"],
  ["npx turbo run wipe", "drop-database", "packages/api/package.json:4"],
  ["composer fresh", "reset-database", "composer.json:3"],
  ["make wipe", "destroy-data", "Makefile:5"],
  ["just destroy", "destroy-infrastructure", "justfile:4"],
  ["task nuke", "discard-work", "Taskfile.yml:5"],
  ["pwsh -File scripts/tidy.ps1", "delete-outside", "scripts/tidy.ps1:2"],
  ["psql shop -f db/reset.sql", "drop-table", "db/reset.sql:3"],
  ["mysql shop < db/reset.sql", "drop-table", "db/reset.sql:3"],
  ["bin/dev reset", "destroy-data", "bin/dev:5"],
  ["bin/dev up --fresh", "drop-database", "bin/dev:2"],
  ["bin/dev $ACTION", "drop-database", "bin/dev:2"],
])("%s is asked about, with the line that does it", (command, rule, line) => {
  const verdict = guarded({ files: FILES }).shell(command);

  expect(verdict).toMatchObject({ decision: "ask", rule, reason: expect.stringContaining(`at ${line},`) });
});

test.each(["standard", "strict"])("under %s, clean-up scripts and branches that are not asked for pass", (preset) => {
  const { shell } = guarded({ preset, files: FILES });
  const commands = ["npm run clean", "npm run again", "make", "make -n wipe", "just clean dist", "sh scripts/build.sh"];

  for (const command of [
    ...commands,
    "bin/dev start",
    "bin/dev",
    "cat scripts/tidy.sh",
    "sqlite3 dev.db < db/reset.sql",
    "npm run missing",
  ]) {
    expect(shell(command), command).toEqual({ decision: "allow" });
  }
});

test("what is typed beside a script, or written and run in one command, is still denied", () => {
  const { shell } = guarded({ files: FILES });

  expect(shell("npm run db:reset && rm -rf ~").decision).toBe("deny");
  expect(shell("echo 'rm -rf ~' > scripts/build.sh && sh scripts/build.sh").decision).toBe("deny");
});

test("a script that the guard cannot read counts as an unknown program", () => {
  const files = {
    "odd.sh": lines("echo {a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}", 'echo "open'),
    "package.json": "{",
  };
  const { shell } = guarded({ files });

  expect(shell("sh odd.sh; npm test").decision).toBe("allow");
  expect(shell("sh odd.sh; rm -rf ~").decision).toBe("deny");
});

test("a team's rules reach into scripts, and can excuse one by its name", () => {
  const { shell } = guarded({ files: FILES, team: { allow: ["npm run db:reset"], deny: ["git push"] } });

  expect(shell("npm run db:reset").decision).toBe("allow");
  expect(shell("npm run push")).toMatchObject({ decision: "ask", rule: "team:git push" });
});

test("a script's writes and deletions are among the action's effects", () => {
  const { context } = guarded({ files: FILES });
  const effects = traceScript("sh scripts/build.sh", "bash", { cwd: context.root, places: context, spend: () => {} });

  expect(effects).toContainEqual(expect.objectContaining({ kind: "delete", path: `${context.root}/dist` }));
  expect(effects).toContainEqual(expect.objectContaining({ kind: "write", path: `${context.root}/data/state.json` }));
});

test("a target of a file that the Makefile includes is followed", () => {
  const { shell } = guarded({ files: { Makefile: "include mk/db.mk\n", "mk/db.mk": lines("wipe:", "\tdropdb shop") } });

  expect(shell("make wipe").reason).toContain("at mk/db.mk:2,");
});

describe("the scripts that an install starts", () => {
  test("are followed, unless it skips them or only adds a package", () => {
    const { shell } = guarded({ files: { "package.json": { scripts: { postinstall: "prisma migrate reset" } } } });

    for (const command of ["npm ci", "pnpm install --frozen-lockfile", "yarn", "cd packages/api && bun i"]) {
      expect(shell(command), command).toMatchObject({ decision: "ask", rule: "reset-database" });
    }
    expect(shell("npm ci --ignore-scripts; npm install zod; yarn --version").decision).toBe("allow");
  });

  test("may set up git hooks, by a line that is committed", () => {
    const prepare = (folder) => ({ "package.json": { scripts: { prepare: `git config core.hooksPath ${folder}` } } });
    const { repository, shell } = guarded({ files: prepare(".githooks") });
    expect(shell("npm install").decision).toBe("allow");

    repository.write(prepare("/dev/null"));
    expect(shell("npm install").rule).toBe("weaken-harness");
  });
});

describe("a configured check", () => {
  const scripts = { test: "npm run db:reset && vitest run", "db:reset": "prisma migrate reset --force" };
  const config = "version: 1\nworkspaces:\n  - path: .\n    commands: { test: npm test }\n";
  const files = { "package.json": { scripts }, ".harness/config.yaml": config };

  test("passes in any spelling, while its parts are asked about by themselves", () => {
    const { shell } = guarded({ files });

    expect(shell("npm run test -- src/a.test.ts 2>&1 | tail").decision).toBe("allow");
    expect(shell("npm run db:reset").decision).toBe("ask");
  });

  test("does not excuse a line that was added since the last commit", () => {
    const { repository, shell } = guarded({ files });
    repository.write({ "package.json": { scripts: { ...scripts, test: "dropdb shop && vitest run" } } });

    expect(shell("npm test")).toMatchObject({ decision: "ask", rule: "drop-database" });
  });
});

test("the installed hook reads a Taskfile", () => {
  const { repository } = guarded({ files: { "Taskfile.yml": FILES["Taskfile.yml"] } });
  repository.remove(".harness");
  repository.install("--agents", "claude");

  const call = { tool_name: "Bash", tool_input: { command: "task nuke" }, cwd: repository.root };
  expect(repository.cli(["hook", "claude", "pre-tool"], { input: JSON.stringify(call) }).stdout).toContain(
    "Taskfile.yml:5",
  );
});
