import fs from "node:fs";
import { expect, test } from "vitest";
import { installInProcess, previewInProcess, uninstallInProcess } from "../support/install.ts";
import { createRepository, openFolder } from "../support/repository.ts";
import { snapshot } from "../support/tree.ts";

const SKILL = "---\nname: mine\ndescription: Ours.\n---\n\nAsk every one.\n";

test("settings that we created leave no empty shell, however they were reformatted", async () => {
  const repository = createRepository();
  const before = snapshot(repository.root);
  await installInProcess(repository.root, { agents: "claude,cursor" });

  const rewrite = (file, print) => repository.write({ [file]: print(JSON.parse(repository.read(file))) });
  rewrite(".claude/settings.json", (value) => `\uFEFF\n${JSON.stringify(value, null, "\t")}\r\n\r\n`);
  rewrite(".cursor/hooks.json", JSON.stringify);
  await uninstallInProcess(repository.root);

  expect(snapshot(repository.root)).toEqual(before);
});

test("after the manifest is rebuilt, uninstall leaves no empty file and no blank line", async () => {
  const repository = createRepository({ "AGENTS.md": "# Ours\n" });
  const before = snapshot(repository.root);
  await installInProcess(repository.root, { level: "3" });

  repository.remove(".harness/installed-profiles.json");
  await installInProcess(repository.root, { force: true });
  await uninstallInProcess(repository.root);

  expect(snapshot(repository.root)).toEqual(before);
});

test("deleting one of our blocks is not drift", async () => {
  const repository = createRepository();
  await installInProcess(repository.root, { level: "1" });
  repository.write({ "CLAUDE.md": "Ours.\n" });

  expect((await previewInProcess(repository.root)).changes).toEqual([]);
});

test("links that git checked out as plain files are still links", async () => {
  const origin = createRepository({ "AGENTS.md": "# Ours\n", ".agents/skills/mine/SKILL.md": SKILL });
  fs.mkdirSync(origin.at(".claude"));
  fs.symlinkSync("AGENTS.md", origin.at("CLAUDE.md"));
  fs.symlinkSync("../.agents/skills", origin.at(".claude/skills"));
  await installInProcess(origin.root);
  origin.commit("Install");
  origin.git("clone", "-q", "--config", "core.symlinks=false", ".", "../clone");
  const clone = openFolder(origin.at("../clone"));

  expect(await previewInProcess(clone.root)).toMatchObject({ changes: [], notices: [] });
  await uninstallInProcess(clone.root);
  expect([clone.read("CLAUDE.md"), clone.read("AGENTS.md")]).toEqual(["AGENTS.md", "# Ours\n"]);
});

test("an edit to a source reaches its copy even when it is only of spaces", async () => {
  const sources = { "SKILL.md": SKILL, "run.py": "if a:\n  b()\n  c()\n" };
  const repository = createRepository();
  const expectCopies = async (files) => {
    for (const [name, text] of Object.entries(files)) repository.write({ [`.agents/skills/mine/${name}`]: text });
    await installInProcess(repository.root);
    expect(snapshot(repository.at(".claude/skills/mine"))).toMatchObject(files);
  };

  await expectCopies(sources);
  await expectCopies({ "SKILL.md": SKILL.replace("every one", "everyone"), "run.py": "if a:\n  b()\nc()\n" });

  repository.remove(".claude/skills/mine/run.py");
  expect(repository.harness(["--check"]).stdout).toContain("run.py: this copy was deleted");
});

test.skipIf(process.platform === "win32")("a source that is made executable later makes its copy so too", async () => {
  const repository = createRepository({ ".agents/skills/mine/SKILL.md": SKILL, ".agents/skills/mine/run.py": "b()\n" });
  await installInProcess(repository.root);

  fs.chmodSync(repository.at(".agents/skills/mine/run.py"), 0o755);
  await installInProcess(repository.root);

  expect(fs.statSync(repository.at(".claude/skills/mine/run.py")).mode & 0o100).toBe(0o100);
  expect((await installInProcess(repository.root)).changes).toEqual([]);
});
