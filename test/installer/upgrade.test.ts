import fs from "node:fs";
import path from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { once } from "../../src/project/memo.ts";
import { lastingFolder } from "../support/folders.ts";
import { anotherRelease } from "../support/release.ts";
import { createRepository, openFolder } from "../support/repository.ts";
import { installedRepository } from "../support/shared.ts";
import { snapshot } from "../support/tree.ts";

const SKILL = ".agents/skills/harness-debug/SKILL.md";
const COPY = ".claude/skills/harness-debug/SKILL.md";
const REFERENCE = ".agents/skills/harness-debug/references/viewpoints.md";
const MANIFEST = ".harness/installed-profiles.json";
const SHOP = { "package.json": { name: "shop", scripts: { test: "node --test" } } };

const retitle = (title) => (text) => text.replace(/^# .*/m, `# ${title}`);
const append = (line) => (text) => `${text}\n${line}\n`;

/** A release that rewrites one skill, retires a file, adds one, and changes the block and the runtime. */
const nextRelease = once(() => {
  const edits = {
    "templates/packs/core/skills/harness-debug/SKILL.md.hbs": retitle("A new title"),
    "templates/packs/core/skills/harness-debug/references/viewpoints.md.hbs": () => undefined,
    "templates/packs/core/skills/harness-debug/references/bisecting.md.hbs": () => "# Bisecting\n",
    "templates/context/agents.md.hbs": (text) => text.replace("## Commands", "## How to check"),
  };
  return anotherRelease("9.0.0", edits, lastingFolder());
});

function installed(...flags) {
  const repository = installedRepository(SHOP, ...flags);
  return { ...repository, edit: (file, change) => repository.write({ [file]: change(repository.read(file)) }) };
}

const actionOf = (result, file) => result.json().changes.find((change) => change.path === file)?.action;
const backupsOf = (repository) => snapshot(repository.at(".harness/local/backups"));

describe("an upgrade", () => {
  test("of an unedited install equals a fresh install of the new release", () => {
    const [repository, release] = [installed(), nextRelease()];
    expect(release.run(repository, "--check").status).toBe(1);
    expect(release.run(repository, "--yes").status).toBe(0);
    expect(release.run(repository, "--check").status).toBe(0);

    const fresh = createRepository({ "package.json": repository.read("package.json") });
    release.run(fresh, "--yes");
    const skip = /^\.git$|installed-profiles|local$/;
    expect(snapshot(repository.root, { skip })).toEqual(snapshot(fresh.root, { skip }));
  });

  test("merges edits to other lines, for a teammate in a shallow clone with CRLF files", () => {
    const origin = installed();
    origin.edit(SKILL, append("Our own step."));
    origin.edit("AGENTS.md", (text) => text.replace("<!-- create-harness:end", "Our own rule.\n\n$&"));
    origin.commit("Edit");
    origin.git("clone", "-q", "--depth=1", "--config", "core.autocrlf=true", `file://${origin.root}`, "../clone");
    const clone = openFolder(path.join(origin.root, "..", "clone"));

    const result = nextRelease().run(clone, "--yes", "--json");

    expect([result.status, actionOf(result, SKILL), actionOf(result, "AGENTS.md")]).toEqual([0, "merge", "merge"]);
    for (const file of [SKILL, COPY]) expect(clone.read(file)).toMatch(/# A new title\r\n[\s\S]*Our own step\.\r\n/);
    expect(clone.read("AGENTS.md")).toMatch(/How to check[\s\S]*Our own rule/);
  });

  test("keeps a retired file that was edited, and leaves a deleted file deleted", () => {
    const repository = installed();
    repository.edit(REFERENCE, append("Ours."));
    repository.remove(SKILL);

    expect(nextRelease().run(repository, "--yes").stdout).toContain("stays because you edited it");
    expect(repository.read(REFERENCE)).toContain("Ours.");
    expect([SKILL, COPY].filter(repository.exists)).toEqual([]);
  });

  test("replaces an edited runtime, after backing it up and saying so", () => {
    const repository = installed();
    repository.edit(".harness/runtime/guard", append("// ours"));

    expect(nextRelease().run(repository, "--yes").stdout).toMatch(/backed up in .*\n +\.harness\/runtime\/guard/);
    expect(repository.read(".harness/runtime/guard")).not.toContain("// ours");
    expect(Object.values(backupsOf(repository)).join()).toContain("// ours");
  });

  test("answers a question that the saved config never had with its default", () => {
    const repository = installed();
    repository.edit(".harness/config.yaml", (text) => text.replace(/^pairMode:.*\n/m, ""));

    expect(nextRelease().run(repository, "--yes").status).toBe(0);
    expect(repository.read(SKILL)).toContain("# A new title");
  });

  test("does not take reformatting of the same lines for a conflict", () => {
    const repository = installed();
    repository.edit(SKILL, (text) => append("Ours.")(text.replace(/^# (.*)/m, "#   $1  ")));

    expect(actionOf(nextRelease().run(repository, "--yes", "--json"), SKILL)).toBe("merge");
  });

  test("cannot be undone by an older release", () => {
    const repository = installed();
    nextRelease().run(repository, "--yes");

    for (const flags of [["--yes"], ["--yes", "--force"], ["uninstall"]]) {
      expect(repository.harness(flags)).toMatchObject({ status: 2, stderr: expect.stringContaining("9.0.0 or later") });
    }
  });

  test("with --dry-run shows a coloured diff and writes nothing", () => {
    const [repository, release] = [installed(), nextRelease()];
    const before = snapshot(repository.root);
    const bin = path.join(release.root, "dist", "create-harness.js");

    const result = repository.run(process.execPath, [bin, "--dry-run"], {
      env: { FORCE_COLOR: "1", NO_COLOR: undefined },
    });
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("\u001b[32m+# A new title") });
    expect(snapshot(repository.root)).toEqual(before);
  });
});

describe("a conflict", () => {
  function conflicted() {
    const [repository, release] = [installed(), nextRelease()];
    repository.edit(SKILL, (text) => append("Our own step.")(retitle("Our title")(text)));
    const ours = repository.read(SKILL);
    return { repository, release, ours, result: release.run(repository, "--yes", "--json") };
  }

  test("leaves the user's file alone, sets ours aside, and is reported until it is settled", () => {
    const { repository, release, ours, result } = conflicted();

    expect([result.status, actionOf(result, SKILL)]).toEqual([1, "conflict"]);
    expect([repository.read(SKILL), repository.read(COPY)]).toEqual([ours, ours]);
    expect(repository.read(`.harness/local/conflicts/${SKILL}.proposed`)).toContain("# A new title");
    expect(release.run(repository, "--yes", "--json").json().changes).toEqual([{ path: SKILL, action: "conflict" }]);
  });

  test.each([
    ["--mine", "# Our title"],
    ["--theirs", "# A new title"],
  ])("is settled by resolve %s, which keeps the edits that did not clash", (side, title) => {
    const { repository, release } = conflicted();

    expect(release.run(repository, "resolve", SKILL, side).status).toBe(0);
    for (const file of [SKILL, COPY]) expect(repository.read(file)).toMatch(new RegExp(`${title}[^]*Our own step`));
    expect(release.run(repository, "--check").status).toBe(0);
    expect(repository.exists(".harness/local/conflicts")).toBe(false);
  });

  test("cannot be resolved for a file that has none, or with no side and no terminal", () => {
    const { repository, release } = conflicted();

    expect(release.run(repository, "resolve", "README.md", "--mine")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(SKILL),
    });
    expect(release.run(repository, "resolve", SKILL)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--mine"),
    });
  });
});

describe("--force", () => {
  test("resets what we own, leaves what is the user's, and no backup replaces another", () => {
    const repository = installed();
    const original = repository.read(SKILL);
    repository.write({ ".harness/tasks/own.md": "# Ours\n" });
    repository.edit(".harness/config.yaml", append("# ours"));
    repository.edit(".claude/settings.json", (text) =>
      text.replace('"deny": [', '$&"Bash(curl *)",').replace(/"Bash\(git reset --hard \*\)",/, ""),
    );
    repository.remove(".claude/commands/seed.md");

    for (const line of ["First edit.", "Second edit.", "Third edit."]) {
      repository.edit(SKILL, append(line));
      repository.install("--force");
    }

    expect(repository.read(SKILL)).toBe(original);
    expect(Object.values(backupsOf(repository)).join()).toMatch(/First edit[\s\S]*Second edit[\s\S]*Third edit/);
    expect(repository.read(".harness/config.yaml")).toContain("# ours");
    expect(repository.read(".claude/settings.json")).toMatch(/curl[\s\S]*git reset --hard/);
    expect([".harness/tasks/own.md", ".claude/commands/seed.md"].every(repository.exists)).toBe(true);
  });
});

describe("damage to our own files", () => {
  test.each([
    ["corrupt", (repository) => repository.write({ [MANIFEST]: '{"version": 1, "fil' })],
    ["missing", (repository) => repository.remove(MANIFEST)],
  ])("a %s manifest gets the way out, and --force rebuilds it", (word, damage) => {
    const repository = installed();
    damage(repository);

    expect(repository.harness(["--yes"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(new RegExp(`${word}[^]*git checkout[^]*--force`)),
    });
    expect(
      repository
        .install("--force", "--json")
        .json()
        .changes.map((change) => change.path),
    ).toEqual([MANIFEST]);
    expect(nextRelease().run(repository, "--yes").status).toBe(0);
    expect(repository.read(SKILL)).toContain("# A new title");
  });

  test("a manifest cannot name a path outside the repository", () => {
    const repository = installed();
    repository.edit(MANIFEST, (text) => text.replace('"AGENTS.md"', '"../AGENTS.md"'));

    expect(repository.harness(["uninstall"])).toMatchObject({ status: 2, stderr: expect.stringContaining("corrupt") });
  });

  test.each([SKILL, ".harness/config.yaml", ".harness/policy.json"])(
    "conflict markers in %s get the line and the way out",
    (file) => {
      const repository = installed();
      repository.edit(file, (text) =>
        text.replace("\n", `\n${"<".repeat(7)} HEAD\nMine\n${"=".repeat(7)}\nYours\n${">".repeat(7)} other\n`),
      );

      expect(repository.harness(["--yes"])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`${file}:2: it has git conflict markers`),
      });
    },
  );

  test("with the merge bases gone, an edited file is a conflict rather than lost", () => {
    const repository = installed();
    repository.edit(SKILL, append("Ours."));
    repository.remove(".harness/base.lock");

    expect(actionOf(nextRelease().run(repository, "--yes", "--json"), SKILL)).toBe("conflict");
  });

  test("merge bases that another Node deflated differently are not written again", () => {
    const repository = installed();
    repository.edit(".harness/base.lock", (text) =>
      text.replace(/(?<="deflated":")[^"]+/, (packed) =>
        deflateRawSync(inflateRawSync(Buffer.from(packed, "base64url")), { level: 1 }).toString("base64url"),
      ),
    );

    expect(repository.git("status", "--short")).toContain("base.lock");
    expect(repository.harness(["--check"]).status).toBe(0);
  });
});

test("--link makes the runtime a symlink, which works, is recorded, and can be undone", () => {
  const repository = installed("--link");

  expect(fs.lstatSync(repository.at(".harness/runtime/main")).isSymbolicLink()).toBe(true);
  expect(repository.harness(["list", "--json"]).json().profiles[0].install_mode).toBe("symlink");
  expect(repository.cli(["doctor"]).stdout).toMatch(/teammates/i);
  expect(repository.harness(["--check"]).status).toBe(0);

  repository.install("--no-link");
  expect(fs.lstatSync(repository.at(".harness/runtime/main")).isFile()).toBe(true);
});

test("list shows the profiles and what the user changed, and uninstall keeps and lists those and the work records", () => {
  const repository = installed();
  repository.edit(SKILL, append("Ours."));
  repository.remove(".github/workflows/harness.yml");
  repository.write({ ".harness/tasks/own.md": "# Ours\n" });

  expect(repository.harness(["list"]).stdout).toMatch(
    /core +\. .* installed[\s\S]*edited +\.agents.*\n +deleted +\.github\/workflows/,
  );
  expect(repository.harness(["uninstall", "--json"]).json()).toMatchObject({
    kept: [SKILL],
    records: [".harness/tasks/"],
  });
  expect(Object.keys(snapshot(repository.root, { skip: /^\.git$/ })).filter((file) => !file.endsWith("/"))).toEqual([
    SKILL,
    ".harness/tasks/own.md",
    "package.json",
  ]);
});
