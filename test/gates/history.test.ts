import { expect, test } from "vitest";
import { findingsToAccept } from "../../src/runtime/gates/accept/find.ts";
import { recordAcceptances } from "../../src/runtime/gates/index.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { gated, gatedRepository, places, since } from "./support.ts";
import { githubToken } from "./tokens.ts";

const LEAK = `const token = "${githubToken()}";`;

/** A branch with one commit for each set of files, in which null deletes. */
function branch(commits, files = {}, fields = {}) {
  const repository = gatedRepository("secrets", { "README.md": "", ...files }, fields);
  repository.git("switch", "-qc", "topic");

  for (const changes of commits) {
    for (const [file, text] of Object.entries(changes)) {
      if (text === null) repository.remove(file);
      else repository.write({ [file]: text });
    }
    repository.commit();
  }
  return repository;
}

const checkRange = (repository) => repository.check(since("main"), true);

test.each([
  ["is edited out", { "a.js": "" }],
  ["goes with its file", { "a.js": null }],
  ["gives way to a line that a comment excuses", { "a.js": "\nx(); // harness-ignore secrets: a sample" }],
])("a secret that %s blocks, once, and names its commit", async (_, later) => {
  const repository = branch([{ "a.js": `\n${LEAK}` }, { "a.js": `\n${LEAK}\nmore();` }, later]);
  const report = await checkRange(repository);

  expect(report.status).toBe("fail");
  expect(places(report)).toEqual(["a.js:2"]);
  expect(report.findings[0].message).toContain(repository.git("rev-parse", "HEAD~2").slice(0, 10));
  expect((await repository.check(since("main"))).status).not.toBe("fail");
});

test("an environment file that was untracked again blocks, although it is still on disk", async () => {
  const repository = branch([{ ".env": `DB_PASSWORD=${githubToken().slice(4, 18)}\n` }]);
  repository.git("rm", "-q", "--cached", ".env");
  repository.write({ ".gitignore": ".env\n" });
  repository.commit();

  expect(places(await checkRange(repository))).toEqual([".env:1"]);
});

test.each([
  ["the base had it", [{ "a.js": null, "b.js": LEAK }, { "b.js": "" }], { "a.js": LEAK }],
  ["a later comment excuses it", [{ "a.js": LEAK }, { "a.js": `${LEAK} // harness-ignore secrets: a sample` }]],
  ["a comment excused it", [{ "a.js": `${LEAK} // harness-ignore secrets: a sample` }, { "a.js": "" }]],
  ["its folder is excluded", [{ "vendor/a.js": LEAK }, { "vendor/a.js": null }]],
])("a secret in an earlier commit passes when %s", async (_, commits, files = {}) => {
  const repository = branch(commits, files, { gateExcludes: { secrets: ["vendor"] } });
  expect((await checkRange(repository)).findings).toEqual([]);
});

test("the commits that a merge brings are read, as is what the merge itself adds", async () => {
  const repository = branch([{ "a.js": LEAK }, { "a.js": null }]);
  repository.git("switch", "-qc", "other", "main");
  repository.git("merge", "-q", "--no-ff", "--no-commit", "topic");
  repository.write({ "b.js": `const other = "${githubToken(2)}";` });
  repository.commit();
  repository.remove("b.js");
  repository.commit();

  expect(places(await checkRange(repository))).toEqual(["a.js:1", "b.js:1"]);
});

test("a harness in a subfolder reads the commits of its own folder", async () => {
  const repository = createRepository({ "app/a.js": "" });
  repository.write({ "app/é b.js": LEAK, "other/c.js": LEAK });
  repository.commit();
  repository.git("rm", "-q", "app/é b.js", "other/c.js");
  repository.commit();

  const report = await gated(openFolder(repository.at("app")), "secrets").check(since("HEAD~2"), true);
  expect(places(report)).toEqual(["é b.js:1"]);
});

test("a reason can be recorded for a secret that only the history holds", async () => {
  const repository = branch([{ "a.js": LEAK }, { "a.js": null }]);
  const findings = await findingsToAccept(repository.project, { file: "a.js" });
  recordAcceptances(repository.root, findings, { reason: "Revoked", by: "person" });

  expect(await checkRange(repository)).toMatchObject({ status: "pass", findings: [{ accepted: "Revoked" }] });
});

test("with no earlier commit to start from, the commits since the install are read", async () => {
  const repository = branch([
    { "old.js": LEAK },
    { "old.js": null },
    { ".harness/config.yaml": "version: 1\n", "new.js": `const other = "${githubToken(2)}";` },
    { "new.js": null },
  ]);

  expect(places(await repository.check(since("0".repeat(40)), true))).toEqual(["new.js:1"]);
});

test("before the first commit there is no history to read", async () => {
  const folder = gated(openFolder(temporaryFolder()), "secrets");
  folder.git("init", "--quiet");
  folder.write({ "a.js": "" });

  expect((await folder.check(since("HEAD"), true)).status).toBe("pass");
});
