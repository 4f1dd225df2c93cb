import { expect, test } from "vitest";
import { gatedRepository, places, STAGED, TREE } from "./support.ts";
import { privateKey, tokenMaker } from "./tokens.ts";

const rules = ({ findings }) => findings.map(({ file, rule }) => `${file} ${rule}`);

test("environment files and key files are blocked by name, and their look-alikes are not", async () => {
  const repository = gatedRepository("secrets");
  repository.write({
    ".env": "DEBUG=true\n",
    "api/.env.production": "",
    "config/master.key": tokenMaker().hex(32),
    "server.pem": privateKey(tokenMaker()),
    "store.p12": Buffer.from([48, 0, 2]),
    ".env.example": "API_KEY=abc\n",
    ".env.local.sample": "",
    ".envrc": "",
    "ca.pem": `-----BEGIN CERTIFICATE-----\n${tokenMaker().base64(64)}\n`,
    "id_rsa.pub": "ssh-rsa AAAA",
    "android/debug.keystore": Buffer.from([0]),
  });
  repository.git("add", "-A");

  expect(rules(await repository.check(STAGED))).toEqual([
    ".env env-file",
    "api/.env.production env-file",
    "config/master.key key-file",
    "server.pem private-key",
    "store.p12 key-file",
  ]);
});

test("a committed environment file is left alone until it sets a secret", async () => {
  const defaults = "PORT=3000\nNEXT_PUBLIC_KEY=abc\nSECRET_KEY=changethis\nSMTP_PASSWORD=\n";
  const repository = gatedRepository("secrets", { ".env": defaults });
  expect((await repository.check()).status).toBe("pass");

  repository.write({ ".env": `${defaults}export DB_PASSWORD="hunter2"\n` });
  expect(rules(await repository.check())).toEqual([".env env-file"]);
});

const structure = [
  { pattern: "*.sql", mustBeIn: ["db/migrations", "**/resources/**"], reason: "Changes are migrations." },
  { pattern: "src/**/*.bak", mustBeIn: [], reason: "Git keeps old versions." },
];

test("the structure gate blocks a misplaced file and lets a placed one through", async () => {
  const files = ["db/migrations/1.sql", "api/src/resources/schema.sql", "src/fix.sql", "src/a.bak", "a.bak", "sql.ts"];
  const repository = gatedRepository("structure", Object.fromEntries(files.map((file) => [file, ""])), { structure });

  const report = await repository.check();

  expect(places(report)).toEqual(["src/a.bak:1", "src/fix.sql:1"]);
  expect(report.findings[1].message).toBe(
    "This file belongs in db/migrations or **/resources/**. Changes are migrations.",
  );
});

test("the structure gate skips when it has no rules", async () => {
  expect(await gatedRepository("structure", { "a.sql": "" }).check()).toMatchObject({ status: "skip", checked: 0 });
});

test.each([STAGED, TREE])("a secret in UTF-16 is found on its line, with the scope $kind", async (scope) => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const leak = `first\r\nghp_${tokenMaker().base64(80).replace(/\W/g, "").slice(0, 36)}\r\n`;
  const repository = gatedRepository("secrets");
  repository.write({ "big.txt": utf16(leak).swap16(), "clean.txt": utf16("hello\r\n"), "little.txt": utf16(leak) });
  repository.git("add", "-A");

  expect(places(await repository.check(scope))).toEqual(["big.txt:2", "little.txt:2"]);
});

test("a secret is found in UTF-32, and beside letters of another script in UTF-16", async () => {
  const leak = `ghp_${tokenMaker().base64(80).replace(/\W/g, "").slice(0, 36)}\n`;
  const repository = gatedRepository("secrets", {
    "russian.txt": Buffer.from(`\uFEFFКлюч:\n${leak}`, "utf16le"),
    "wide.txt": Buffer.from(Uint32Array.from(`\uFEFF${leak}`, (letter) => letter.codePointAt(0)).buffer),
  });

  expect(places(await repository.check())).toEqual(["russian.txt:2", "wide.txt:1"]);
});
