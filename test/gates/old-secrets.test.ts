import { expect, test } from "vitest";
import { shortHash } from "../../src/project/hash.ts";
import { parseBaseline } from "../../src/runtime/gates/baseline/file.ts";
import { recordAcceptances } from "../../src/runtime/gates/index.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { gated, gatedRepository, places, STAGED, TREE } from "./support.ts";
import { githubToken, privateKey, tokenMaker } from "./tokens.ts";

const BASELINE = ".harness/baseline.json";
const ENV = "PORT=80\nDB_PASSWORD=hunter22\nSMTP_PASSWORD=winter-is-1\n";
const keyStore = (seed) => Buffer.from([48, 130, 0, 2, seed]);
const filesIn = (text) => [...new Set(parseBaseline(text).map(({ file }) => file))];

async function accepted(files) {
  const repository = gatedRepository("secrets", files);
  await repository.accept();
  repository.commit();
  return repository;
}

async function blockedAfter(repository, files) {
  repository.write(files);
  repository.git("add", "-A");

  const blocked = places(await repository.check(STAGED));
  expect(places(await repository.check(TREE))).toEqual(blocked);
  return blocked;
}

test("an install accepts only committed secrets, says what will block, and the commit is blocked", () => {
  const repository = createRepository({ "old.js": `"${githubToken(1)}"\n` });
  repository.write({ "staged.js": `"${githubToken(2)}"`, "old.js": `"${githubToken(1)}"\n"${githubToken(3)}"\n` });
  repository.git("add", "staged.js");
  repository.write({ ".env.production": ENV, id_rsa: privateKey(tokenMaker()), "store.p12": keyStore(1) });

  const [, willBlock] = repository.install().stdout.split("will block a commit");
  for (const place of [".env.production:1", "id_rsa:1", "old.js:2", "staged.js:1", "store.p12:1"]) {
    expect(willBlock).toContain(place);
  }

  expect(repository.cli(["baseline", "--grow", "--json"]).json()).toMatchObject({ kept: 1, added: [] });
  expect(filesIn(repository.read(BASELINE))).toEqual(["old.js"]);
  expect(repository.tryCommit().output).toContain("5 new findings");
});

test("before the first commit, and outside a repository, no secret is old", async () => {
  const folder = gated(openFolder(temporaryFolder()), "secrets");
  folder.write({ "a.js": `"${githubToken()}"` });
  expect(filesIn(await folder.accept())).toEqual([]);

  folder.git("init", "--quiet");
  expect(filesIn(await folder.accept())).toEqual([]);
});

test("an accepted file may be edited, thinned and moved, but may gain no secret", async () => {
  const repository = await accepted({ ".env": ENV, ".netrc": "machine a login me password hunter22\n" });

  expect(await blockedAfter(repository, { ".env": `# Mail\r\n${ENV.replace("80", "81")}` })).toEqual([]);
  expect(await blockedAfter(repository, { ".env": "DB_PASSWORD='hunter22'\n" })).toEqual([]);
  expect(await blockedAfter(repository, { ".env": `${ENV}ADMIN_PASSWORD=letmein9\n` })).toEqual([".env:4"]);
  expect(await blockedAfter(repository, { ".env": ENV.replace("hunter22", "hunter23") })).toEqual([".env:2"]);

  repository.remove(".env");
  expect(await blockedAfter(repository, { "api/.env": ENV })).toEqual([]);

  const netrc = `${repository.read(".netrc")}machine b login me password letmein9\n`;
  expect(await blockedAfter(repository, { ".netrc": netrc })).toEqual([".netrc:2"]);
});

test("a replaced key is new, also after a commit that skipped the hook, and untracking it passes", async () => {
  const repository = await accepted({ "a.p12": keyStore(1), "master.key": tokenMaker(1).hex(32) });
  const replaced = { "a.p12": keyStore(2), "master.key": tokenMaker(2).hex(32) };

  expect(await blockedAfter(repository, replaced)).toEqual(["a.p12:1", "master.key:1"]);
  repository.commit();
  expect(places(await repository.check())).toHaveLength(2);

  repository.git("rm", "--cached", "a.p12", "master.key");
  expect(await blockedAfter(repository, { ".gitignore": "*.p12\n*.key\n" })).toEqual([]);
});

test("a merge may bring in the other branch's accepted secret", async () => {
  const repository = gatedRepository("secrets");
  repository.git("switch", "-c", "other");
  repository.write({ "a.js": `"${githubToken()}"` });
  repository.commit();
  await repository.accept();
  repository.commit();
  repository.git("switch", "main");
  repository.git("merge", "--no-ff", "--no-commit", "other");

  expect(await repository.check(STAGED)).toMatchObject({ status: "pass", findings: [{ baselined: true }] });
});

test("a secret that a filter encrypts in the commit is old", async () => {
  const repository = gatedRepository("secrets", {
    ".gitattributes": "keys.txt filter=reverse\n",
    "reverse.cjs": 'process.stdout.write(require("fs").readFileSync(0).reverse());',
  });
  for (const way of ["clean", "smudge"]) repository.git("config", `filter.reverse.${way}`, "node reverse.cjs");
  repository.write({ "keys.txt": githubToken() });
  repository.commit();

  expect(filesIn(await repository.accept())).toEqual(["keys.txt"]);
});

test("a baseline of version 1 covers what is committed and nothing else, before and after an upgrade", () => {
  const password = `password = "${tokenMaker().alnum(12)}"\n`;
  const repository = createRepository({ ".env": ENV, "a.py": password, "a.p12": keyStore(1) });
  repository.install();
  repository.commit();

  const token = githubToken();
  const hash = "0123456789abcdef";
  const keys = [
    ...[
      ".env secrets/env-file",
      "a.py secrets/assigned-secret",
      "a.p12 secrets/key-file",
      ".env.qa secrets/env-file",
    ].map((entry) => `${entry} ${hash}`),
    `new.js secrets/github ${shortHash(`secrets\0github\0${token}`)}`,
  ];
  const findings = Object.fromEntries(keys.map((key) => [key, 1]));
  repository.git("mv", "a.py", "b.py");
  repository.write({ [BASELINE]: { version: 1, findings }, ".env.qa": ENV, "new.js": `"${token}"` });

  const blocked = () => places(repository.cli(["check", "secrets", "--json"]).json().gates[0]);
  expect(blocked()).toEqual([".env.qa:1", "new.js:1"]);

  expect(repository.install().stdout).toContain("will block a commit");
  expect(blocked()).toEqual([".env.qa:1", "new.js:1"]);
  expect(filesIn(repository.read(BASELINE))).toEqual([".env", "a.p12", "b.py"]);
  expect(repository.read(BASELINE)).not.toMatch(new RegExp(`${hash}|committed`));
  expect(repository.harness(["--check"]).status).toBe(0);
});

test("an upgrade takes in a secret that the earlier release missed, and not one that was slipped in since", () => {
  const repository = createRepository({ "missed.js": `"${githubToken()}"` });
  repository.install("--no-hooks");
  repository.write({ [BASELINE]: { version: 1, findings: {} } });
  repository.commit();
  repository.write({ "slipped.py": `password = "${tokenMaker().alnum(12)}"\n` });
  repository.commit();

  expect(repository.install().stdout).toContain("not in the baseline");
  expect(filesIn(repository.read(BASELINE))).toEqual(["missed.js"]);
});

test("the baseline cannot confirm a guess at a password, and still tells each of 800 from a changed one", async () => {
  const make = tokenMaker();
  const lines = Array.from({ length: 800 }, () => `db = "mysql://app:Rex-${make.lower(5)}@db.shop.io"\n`);
  const repository = await accepted({ "seed.py": lines.join("") });

  const fingerprints = parseBaseline(repository.read(BASELINE)).map(({ fingerprint }) => fingerprint);
  expect(fingerprints.length).toBeGreaterThan(790);
  expect(new Set(fingerprints).size).toBeLessThanOrEqual(256);

  const changed = lines.with(5, lines[5].replace("Rex", "Max")).join("");
  expect(await blockedAfter(repository, { "seed.py": changed })).toEqual(["seed.py:6"]);
});

/** A password whose entry would be that of `password`. */
function lookAlike(password) {
  const candidates = Array.from({ length: 5000 }, (_, index) => `winter${index}x`);
  return candidates.find((other) => shortHash(other).slice(0, 2) === shortHash(password).slice(0, 2));
}

test.each([
  ["the baseline", (repository) => repository.accept()],
  [
    "accept",
    async ({ root, check }) => recordAcceptances(root, (await check()).findings, { reason: "Ours", by: "person" }),
  ],
])("a password that skipped the hook is new, although its entry from %s fits it", async (_, waive) => {
  const repository = gatedRepository("secrets", { ".env": ENV });
  await waive(repository);
  repository.commit();
  repository.write({ "other.txt": "" });
  repository.commit();
  expect((await repository.check()).status).toBe("pass");

  repository.write({ ".env": ENV.replace("hunter22", lookAlike("hunter22")) });
  repository.commit();
  expect((await repository.check()).status).toBe("fail");
});

test("a committed environment file passes when it is empty, has only placeholders, or is encrypted", async () => {
  const { hex, base64 } = tokenMaker();
  const placeholders =
    'API_KEY=xxxxxx\nTOKEN="your token"\nSECRET=placeholder\nDB_PASSWORD=""\nSK_KEY=sk-...\nPASS= # ask\n';
  const encrypted = `DOTENV_PUBLIC_KEY="${hex(66)}"\nDB_PASSWORD="encrypted:${base64(140)}"\n`;
  const repository = gatedRepository("secrets", { ".env": "", ".env.ci": placeholders, ".env.production": encrypted });

  expect(await blockedAfter(repository, { ".env.staging": encrypted })).toEqual([]);
  expect(await blockedAfter(repository, { ".env.staging": `${encrypted}API_KEY=hunter22` })).toEqual([
    ".env.staging:3",
  ]);
});
