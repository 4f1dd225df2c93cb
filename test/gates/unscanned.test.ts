import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { updateBaseline } from "../../src/runtime/gates/index.ts";
import { gatedRepository, places, STAGED, since, TREE } from "./support.ts";
import { githubToken } from "./tokens.ts";

const LEAK = `key ${githubToken()}\n`;
const IMAGE = Buffer.from([137, 80, 78, 71, 0, 1, 2]);

test.each([STAGED, TREE])("an LFS pointer stands for its object, or is named, with the scope $kind", async (scope) => {
  const idOf = (text) => createHash("sha256").update(text).digest("hex");
  const pointer = (text) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${idOf(text)}\nsize ${text.length}\n`;
  const id = idOf(LEAK);
  const repository = gatedRepository("secrets");
  repository.write({
    [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: LEAK,
    "here.csv": pointer(LEAK),
    "away.csv": pointer("other"),
  });
  repository.git("add", "-A");

  const report = await repository.check(scope);
  expect(places(report)).toEqual(["here.csv:1"]);
  expect(report).toMatchObject({ checked: 1, reason: "not scanned: away.csv is in Git LFS and not fetched" });
});

test("files whose names are not UTF-8 are scanned when staged, and named otherwise", async () => {
  const repository = gatedRepository("secrets");
  // Through the index alone, since not every file system takes such a name.
  const blobOf = (input) => repository.run("git", ["hash-object", "-w", "--stdin"], { input }).stdout.trim();
  const entries = `100644 ${blobOf(LEAK)}\tcaf\xe8.txt\n100644 ${blobOf("clean")}\tcaf\xe9.txt\n`;
  repository.run("git", ["update-index", "--index-info"], { input: Buffer.from(entries, "latin1") });

  expect(await repository.check(STAGED)).toMatchObject({ status: "fail", checked: 2 });
  expect(await repository.check()).toMatchObject({
    status: "warn",
    checked: 0,
    reason: expect.stringContaining("other than UTF-8"),
  });
});

test.each([STAGED, TREE])("a line appended in another encoding hides nothing, with the scope $kind", async (scope) => {
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const repository = gatedRepository("secrets");
  repository.write({
    "before.txt": Buffer.concat([Buffer.from(LEAK), utf16("more\r\n")]),
    "far.txt": Buffer.concat([Buffer.from(`${"é ".repeat(9000)}\n`), utf16(LEAK)]),
    "near.txt": Buffer.concat([Buffer.from("first\n"), utf16(LEAK)]),
    "wide.txt": Buffer.concat([utf16("\uFEFFfirst\r\n"), Buffer.from(LEAK)]),
  });
  repository.git("add", "-A");

  const report = await repository.check(scope);
  expect(places(report)).toEqual(["before.txt:1", "far.txt:2", "near.txt:2", "wide.txt:2"]);
  expect(report.unscanned).toEqual([]);
});

test("images are summed up in every format with no warning, and other binary files warn", () => {
  const repository = gatedRepository("secrets");
  repository.configure({ gates: { secrets: "block" } });
  repository.write(Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`${number}.png`, IMAGE])));
  repository.git("add", "-A");
  const check = (format) => repository.harness(["check", "--staged", "--format", format]);

  for (const format of ["text", "json", "sarif", "github"]) {
    expect(check(format).stdout).toContain("not scanned: 1.png and 4 more are in a binary format");
  }
  expect(check("json").json().gates[0]).toMatchObject({ status: "pass", checked: 1, unscanned: { length: 5 } });

  repository.write({ "notes.txt": IMAGE });
  repository.git("add", "-A");
  expect(check("text").stdout).toMatch(/^warn .* not scanned: notes.txt is binary; 1.png/);
});

test("a file outside a sparse checkout keeps its entry, and is neither checked nor deleted", async () => {
  const repository = gatedRepository("secrets", { "far/a.js": LEAK, "near/b.js": "" });
  const text = await repository.accept();
  repository.commit();
  repository.git("sparse-checkout", "set", "near", ".harness");

  expect(await repository.check()).toMatchObject({ status: "pass", checked: 1, unscanned: [{ file: "far/a.js" }] });
  expect((await updateBaseline(repository.project, text, { gates: ["secrets"], grow: false })).text).toBe(text);

  repository.write({ "near/b.js": LEAK });
  for (const scope of [TREE, since("HEAD")]) expect(places(await repository.check(scope))).toEqual(["near/b.js:1"]);
});
