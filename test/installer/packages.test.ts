import { describe, expect, test } from "vitest";
import { parseToml } from "../../src/project/toml.ts";
import { installInProcess, previewInProcess, uninstallInProcess } from "../support/install.ts";
import { createRepository } from "../support/repository.ts";
import { snapshot } from "../support/tree.ts";

const LIBRARY = { name: "lib", version: "1.0.0" };

function npmPack(repository) {
  // Through a shell, because npm is a batch file on Windows.
  const script = "console.log(child_process.execSync('npm pack --dry-run --json --offline').toString())";
  const [{ files }] = repository.run(process.execPath, ["-e", script]).json();
  return files.map(({ path }) => path);
}

/** What the install adds to the tarball. It may take nothing away. */
function addedToTarball(files, afterInstall = {}) {
  const repository = createRepository({ "index.js": "", ...files });
  const before = npmPack(repository);

  repository.install();
  repository.write(afterInstall);
  const after = npmPack(repository);

  expect(after).toEqual(expect.arrayContaining(before));
  expect(repository.git("ls-files", "--others", "--exclude-standard")).toContain("AGENTS.md");
  return after.filter((file) => !before.includes(file)).sort();
}

/** Some files as an install leaves them. A second run has to change nothing, and an uninstall to give the tree back. */
async function whileInstalled(files, ...names) {
  const repository = createRepository(files);
  const before = snapshot(repository.root);

  await installInProcess(repository.root);
  const texts = names.map((name) => (repository.exists(name) ? repository.read(name) : undefined));
  expect((await previewInProcess(repository.root)).changes).toEqual([]);

  await uninstallInProcess(repository.root);
  expect(snapshot(repository.root)).toEqual(before);
  return texts;
}

describe("npm pack", () => {
  test("takes nothing of ours with a root .npmignore", () => {
    expect(addedToTarball({ "package.json": LIBRARY, ".npmignore": "test" })).toEqual([]);
  });

  test("takes nothing of ours with no .npmignore, and still obeys .gitignore", () => {
    const files = { "package.json": LIBRARY, ".gitignore": "secret.txt\n" };
    expect(addedToTarball(files, { "secret.txt": "" })).toEqual([]);
  });

  test("still takes the team's files from a folder that we share", () => {
    const theirs = { ".claude/commands/deploy.md": "# Deploy\n", ".claude/kit/settings.json": {}, "docs/guide.md": "" };
    expect(addedToTarball({ "package.json": LIBRARY, ...theirs })).toEqual([]);
  });

  test("still obeys a .gitignore in a folder that we share", () => {
    const files = { "package.json": LIBRARY, ".github/.gitignore": "built\n" };
    expect(addedToTarball(files, { ".github/built": "" })).toEqual([]);
  });

  test("takes nothing of ours that `files` names", () => {
    const manifest = {
      ...LIBRARY,
      files: ["docs", "**/*.md", "**/*.json"],
      "simple-git-hooks": { "pre-commit": "ls" },
    };
    expect(addedToTarball({ "package.json": manifest, "package-lock.json": {} })).toEqual([]);
  });

  test("takes no local file of a private package whose .gitignore is lost", () => {
    const added = addedToTarball({ "package.json": { ...LIBRARY, private: true } }, { ".gitignore": "" });
    expect(added.filter((file) => /local/.test(file))).toEqual([]);
  });
});

test("`files` gets no exception where Yarn 1 may read it", async () => {
  const manifest = JSON.stringify({ ...LIBRARY, files: [".github"] });
  const files = { "package.json": manifest, "yarn.lock": "# yarn lockfile v1\n" };

  expect(await whileInstalled(files, "package.json", ".github/.npmignore", ".npmignore")).toEqual([
    manifest,
    expect.stringContaining("\n*\n"),
    undefined,
  ]);
});

test("Claude Code's local settings are not written where Yarn 1 would pack them", () => {
  const manifest = { ...LIBRARY, files: [".claude"] };
  const repository = createRepository({ "package.json": manifest, "yarn.lock": "# yarn lockfile v1\n" });

  expect(repository.install().stdout).toContain("Yarn 1 would publish .claude/settings.local.json");
  expect(repository.exists(".claude/settings.local.json")).toBe(false);

  repository.write({ "package.json": { ...manifest, files: [".claude/commands"] } });
  repository.cli(["setup"]);
  expect(repository.exists(".claude/settings.local.json")).toBe(true);
});

test("a folder that was left out whole stays so when the team adds to it", async () => {
  const repository = createRepository({ "package.json": LIBRARY, ".npmignore": "" });
  await installInProcess(repository.root);
  repository.write({ ".claude/commands/deploy.md": "# Deploy\n" });

  expect((await previewInProcess(repository.root)).changes).toEqual([]);
});

const CRATE = '[package]\nname = "lib"\nversion = "1.0.0"\n';
const python = (backend, rest = "") =>
  `[build-system]\nrequires = []\nbuild-backend = "${backend}"\n\n[project]\nname = "lib"\n${rest}`;

test.each([
  ["Cargo.toml", `${CRATE}\n[dependencies]\n`, "package.exclude", ["/.harness", "/AGENTS.md"]],
  ["Cargo.toml", `${CRATE}exclude = [\n  "ci", # big\n]\n`, "package.exclude", ["ci", "/.harness"]],
  ["Cargo.toml", `${CRATE}include = ["src", "*.md"]\n`, "package.include", ["src", "!/.agents/**", "!/AGENTS.md"]],
  ["pyproject.toml", python("hatchling.build"), "tool.hatch.build.targets.sdist.exclude", ["/.harness"]],
  [
    "pyproject.toml",
    python("hatchling.build", '\n[tool.hatch.build]\nexclude = ["data"]\n'),
    "tool.hatch.build.exclude",
    ["data", "/.harness"],
  ],
  [
    "pyproject.toml",
    python("hatchling.build", '[tool.hatch.build.targets.wheel]\npackages = ["lib"]\n# End').replaceAll("\n", "\r\n"),
    "tool.hatch.build.targets.sdist.exclude",
    ["/.harness"],
  ],
  [
    "pyproject.toml",
    python(
      "hatchling.build",
      '[tool.ruff.lint]\nselect = [\n    "E",  # errors\n    "C4",  # lists\n    "ARG001", # unused\n]\n',
    ),
    "tool.hatch.build.targets.sdist.exclude",
    ["/.harness"],
  ],
  ["pyproject.toml", python("flit_core.buildapi"), "tool.flit.sdist.exclude", [".harness", "AGENTS.md"]],
])("%s with %j gets our paths in %s", async (file, text, key, items) => {
  const [edited] = await whileInstalled({ [file]: text }, file);
  const list = key.split(".").reduce((table, name) => table[name], parseToml(edited, file));

  expect(list).toEqual(expect.arrayContaining(items));
  // Nothing can be added to an inline table later.
  expect(edited).not.toContain("{");
});

test.each([
  ["MANIFEST.in", "prune .harness", { "pyproject.toml": '[build-system]\nrequires = ["setuptools_scm"]\n' }],
  [".pubignore", "/AGENTS.md", { ".pubignore": "tool\n" }],
  [".dockerignore", ".harness/local", { Dockerfile: "FROM scratch\n" }],
  [".dockerignore", ".claude/settings.local.json", { "docker/Dockerfile": "FROM scratch\nCOPY . /app\n" }],
  [".containerignore", ".harness/local", { Containerfile: "FROM scratch\n", ".containerignore": "tmp\n" }],
])("%s gets the line %s", async (file, line, files) => {
  expect(await whileInstalled(files, file)).toEqual([expect.stringContaining(`\n${line}\n`)]);
});

test("the archive of a Composer library is what it was", () => {
  const repository = createRepository({ "composer.json": { name: "acme/lib" }, "docs/guide.md": "" });
  const archived = () => repository.git("archive", "HEAD").match(/(?<=\0)[\w./-]+(?=\0+000\d{4}\0)/g);
  const before = archived();

  repository.install();
  repository.commit("Install");

  expect(before).toContain("docs/guide.md");
  expect(archived()).toEqual(before);
});

test.each(["\n", "\r\n"])("a gemspec that lists git's files drops ours last, with line ends %j", async (lineEnd) => {
  const opening =
    "Gem::Specification.new do |gem|\n  gem.files = Dir.chdir(__dir__) do\n    `git ls-files`.split\n  end\n";
  const [text] = await whileInstalled({ "lib.gemspec": `${opening}end\n`.replaceAll("\n", lineEnd) }, "lib.gemspec");
  const added = text.replaceAll(lineEnd, "\n").slice(opening.length);

  expect(added).toContain("\n    .harness/**\n    AGENTS.md\n");
  expect(added).toMatch(/^ {2}# create-harness:begin\n.*\n {2}gem\.files\.delete_if .*:end\nend\n$/s);
});

test("for a gemspec on one line, the install says what to add", async () => {
  const repository = createRepository({ "lib.gemspec": "Gem::Specification.new { |s| s.files = `git ls-files` }\n" });
  const { notices } = await previewInProcess(repository.root);

  expect(notices).toContainEqual({ path: "lib.gemspec", message: expect.stringContaining("s.files.delete_if") });
});

test("each folder of ours in a Go module is a module of its own, and the team's is not", async () => {
  const files = { "go.mod": "module github.com/acme/lib\n", "lib.go": "", ".claude/commands/deploy.md": "" };
  const texts = await whileInstalled(files, ".harness/Go.mod", ".agents/Go.mod", ".claude/Go.mod");

  expect(texts.map(Boolean)).toEqual([true, true, false]);
});

test.each([
  ["package.json", JSON.stringify({ ...LIBRARY, private: true })],
  ["package.json", JSON.stringify({ ...LIBRARY, files: ["dist"] })],
  ["Cargo.toml", `${CRATE}publish = false\n`],
  ["Cargo.toml", `${CRATE}include = ["src"]\n`],
  ["Cargo.toml", '[workspace]\nmembers = ["a"]\n'],
  ["pyproject.toml", '[project]\nname = "app"\n'],
  ["pyproject.toml", python("hatchling.build", 'classifiers = ["Private :: Do Not Upload"]\n')],
  ["pyproject.toml", python("hatchling.build", '[tool.hatch.build.targets.sdist]\nonly-include = ["src"]\n')],
  ["composer.json", JSON.stringify({ name: "acme/shop", type: "project" })],
  ["lib.gemspec", 'Gem::Specification.new do |s|\n  s.files = Dir["lib/**/*"]\nend\n'],
  ["go.mod", "module shop\n"],
  [".devcontainer/Dockerfile", "FROM scratch\n"],
])("%s with %j packs nothing of ours, and gets no edit or extra file", async (file, text) => {
  const { changes } = await previewInProcess(createRepository({ [file]: text }).root);
  const forPackers = /npmignore|dockerignore|MANIFEST|Go\.mod|^\.gitattributes/;

  expect(changes.map(({ path }) => path).filter((path) => path === file || forPackers.test(path))).toEqual([]);
});
