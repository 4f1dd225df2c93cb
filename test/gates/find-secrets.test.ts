import { expect, test } from "vitest";
import { PROVIDER_FORMATS } from "../../src/project/secrets/formats.ts";
import { findSecrets, redactSecrets } from "../../src/project/secrets/index.ts";
import { githubToken, jwt, privateKey, providerSecrets, tokenMaker } from "./tokens.ts";

const SYNTAXES = {
  "app.json": (name, value) => `{\n  "${name}": "${value}"\n}`,
  "escaped.json": (name, value) => JSON.stringify({ body: `{"${name}":"${value}"}` }),
  "app.yaml": (name, value) => `app:\n  ${name}: ${value}\n`,
  "deploy.yaml": (name, value) => `env:\n  - name: ${name}\n    value: "${value}"\n`,
  "prod.env": (name, value) => `${name}=${value}\r\n`,
  "app.properties": (name, value) => `app.${name} = ${value}\n`,
  "app.toml": (name, value) => `${name} = '${value}'`,
  "settings.xml": (name, value) => `<${name}>${value}</${name}>`,
  "web.config": (name, value) => `<add key="${name}" value="${value}" />`,
  "Info.plist": (name, value) => `<key>${name}</key>\n\t<string>${value}</string>`,
  Dockerfile: (name, value) => `ENV ${name} ${value}\n`,
  "run.sh": (name, value) => `export ${name}="${value}"`,
  "app.ts": (name, value) => `const ${name}: string =\n  "${value}";`,
  "env.js": (name, value) => `const it = process.env.${name} ?? '${value}';`,
  "app.py": (name, value) => `it = os.getenv("${name}", "${value}")`,
  "app.go": (name, value) => `${name} := \`${value}\``,
  "typed.go": (name, value) => `var ${name} string = "${value}"`,
  "app.R": (name, value) => `${name} <- "${value}"`,
  "main.tf": (name, value) => `variable "${name}" {\n  type    = string\n  default = "${value}"\n}`,
  "folded.yaml": (name, value) => `${name}: >-\r\n  ${value}\r\n`,
  "deploy.sh": (name, value) => `deploy --${name} ${value} production`,
  "app.rs": (name, value) => `const ${name}: &str = "${value}";`,
  "app.php": (name, value) => `return ['${name}' => '${value}'];`,
  "App.cs": (name, value) => `public string ${name} { get; set; } = "${value}";`,
  "App.java": (name, value) => `client.set${name[0].toUpperCase()}${name.slice(1)}("${value}");`,
};
const SEEDS = [11, 222, 3333, 44444, 555555];

const everySyntax = (name, value) => Object.entries(SYNTAXES).map(([file, write]) => [write(name, value), file]);
const rulesIn = (text, file = "src/app.ts") => findSecrets(text, file).map(({ rule }) => rule);
const share = (cases, holds) => cases.filter(holds).length / cases.length;

test("every format has a planted secret", () => {
  const planted = providerSecrets(tokenMaker()).map(([rule]) => rule);
  expect(PROVIDER_FORMATS.filter(({ rule }) => !planted.includes(rule))).toEqual([]);
});

test.each(["apiKey", "blob"])("each provider's secret is found once under the name %s, in every syntax", (name) => {
  const missed = providerSecrets(tokenMaker(7)).flatMap(([rule, value]) =>
    everySyntax(name, value)
      .filter(([text, file]) => rulesIn(text, file).join() !== rule)
      .map(([text, file]) => `${rule} in ${file}: ${rulesIn(text, file)}`),
  );
  expect(missed).toEqual([]);
});

test("at least 99% of providers' secrets are found, whatever their random part", () => {
  const planted = SEEDS.flatMap((seed) => [1, 2, 3, 4].flatMap((n) => providerSecrets(tokenMaker(seed * n))));
  expect(share(planted, ([rule, value]) => rulesIn(`use("${value}")`).includes(rule))).toBeGreaterThan(0.99);
});

test("at least 97% of random values under a secret's name are found", () => {
  const cases = SEEDS.map(tokenMaker).flatMap((make) =>
    [
      ["EMAIL_HOST_PASSWORD", make.password(16)],
      ["API_KEY_MAPS", make.alnum(32)],
      ["password", make.alnum(12)],
      ["AWS_SECRET_ACCESS_KEY", make.base64(40)],
      ["clientSecret", make.url(32)],
      ["api_key", make.hex(32)],
      ["HEROKU_API_KEY", make.uuid()],
      ["authToken", make.lower(32)],
      ["token", make.alnum(24)],
      ["secret_key_base", make.hex(128)],
      ["DATADOG_KEY", make.hex(32)],
      ["ENCRYPTION_KEY", `${make.base64(43)}=`],
    ].flatMap(([name, value]) => everySyntax(name, value)),
  );
  expect(share(cases, ([text, file]) => rulesIn(text, file).length === 1)).toBeGreaterThan(0.97);
});

test("look-alikes are let through, in every syntax", () => {
  const flagged = SEEDS.map(tokenMaker).flatMap((make) =>
    [
      ["commit", make.hex(40)],
      ["sha256", make.hex(64)],
      ["integrity", `sha512-${make.base64(86)}==`],
      ["requestId", make.uuid()],
      ["idempotencyKey", make.uuid()],
      ["cacheKey", make.hex(32)],
      ["sec-websocket-key", `${make.hex(22)}==`],
      ["objectKey", make.alnum(24)],
      ["nextPageToken", make.alnum(40)],
      ["passwordHash", make.hex(64)],
      ["password", `$2b$10$${make.alnum(53)}`],
      ["client_secret", `$pbkdf2-sha512$310000$${make.alnum(22)}$${make.alnum(86)}`],
      ["image", `https://cdn.shop.io/a.png?e=1576142006&token=${make.alnum(40)}`],
      ["publicKey", make.base64(44)],
      ["PublicKeyToken", make.hex(16)],
      ["STRIPE_KEY", `pk_live_${make.alnum(24)}`],
      ["mapboxToken", `pk.eyJ${make.url(60)}.${make.url(22)}`],
      ["apiKey", `phc_${make.alnum(43)}`],
      ["RECAPTCHA_SITE_KEY", `6L${make.url(38)}`],
      ["SUPABASE_KEY", jwt(make, { iss: "supabase", role: "anon" })],
      ["token", jwt(make, { sub: "1234567890", name: "John Doe" })],
      ["token", `0x${make.hex(40)}`],
      ["accountSid", `AC${make.hex(32)}`],
      ["logo", `data:image/png;base64,${make.base64(2000)}`],
      ["accessKey", `AKIA${"IOSFODNN7"}EXAMPLE`],
      ["token", `ghp_${"x".repeat(36)}`],
      ["token", `xoxb-${"your-bot-token-goes-here"}`],
      ["apiKey", "YOUR_API_KEY_GOES_HERE"],
      ["apiKey", "${OPENAI_API_KEY_2024}"],
      ["secret", "{{vault_db_x509}}"],
      ["secret", "a-long-development-secret"],
      ["password", "P@ssw0rd123!"],
      ["password", "auth.login.forgotPassword"],
      ["password", "Wachtwoord"],
      ["password", "Contraseña"],
      ["password", "Mot de passe oublié"],
      ["password", "^(?=.*[A-Z])(?=.*[0-9]).{8,}$"],
      ["privateKey", "./certs/x509/tls-2024.pem"],
      ["secretKey", "config.s3.v4Key"],
      ["tokenUrl", `https://login.shop.io/${make.uuid()}/token`],
      ["model", "sk-learn-gradient-boosting-classifier-with-early-stopping"],
      ["url", "postgres://db.shop.io:5432/shop"],
      ["url", "postgres://user:password@db.shop.io/shop"],
      ["url", `postgres://app:${make.alnum(20)}@localhost/shop`],
      ["url", "postgres://app:${DB_PASSWORD}@db.shop.io/shop"],
      ["url", "mysql://%s:%s@db.shop.io/shop"],
      ["AZURE_STORAGE_KEY", `Eby8vdM02xNO${make.base64(74)}==`],
      ["price", `price_1${make.alnum(23)}`],
      ["session", `cs_live_${make.alnum(58)}`],
      ["digest", `ab-${make.alnum(40)}`],
      ["response", `resp_${make.hex(48)}`],
      ["header", "-----BEGIN RSA PRIVATE KEY-----"],
    ].flatMap(([name, value]) => everySyntax(name, value).filter(([text, file]) => rulesIn(text, file).length > 0)),
  );
  expect(flagged).toEqual([]);
});

test("a key is found in each armour, indented, encrypted or joined from strings", () => {
  const make = tokenMaker();
  const encrypted = privateKey(make).replace(
    "\n",
    `\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,${make.hex(32)}\n\n`,
  );
  const keys = [privateKey(make, "OPENSSH ", "\n    "), privateKey(make, "EC ", '\\n" +\n  "'), encrypted];

  expect(keys.map((key) => rulesIn(key))).toEqual([["private-key"], ["private-key"], ["private-key"]]);
});

test("headers, connection strings and query strings give up their secrets", () => {
  const { alnum } = tokenMaker();
  const lines = [
    `curl -H "Authorization: Bearer ${alnum(40)}"`,
    `"Server=db;User Id=sa;Password=${alnum(14)};"`,
    `https://api.shop.io/v1?api_key=${alnum(32)}&page=2`,
  ];

  expect(findSecrets(lines.join("\n"), "notes.txt").map(({ line }) => line)).toEqual([1, 2, 3]);
});

test("a token of a provider with no rule is found by its shape, where it is a whole value", () => {
  const { alnum, hex } = tokenMaker();

  for (const token of [`acme_live_${alnum(24)}`, `sk_${hex(48)}`, `acme_${alnum(48)}`]) {
    expect(rulesIn(`upstream: ${token}`)).toEqual(["prefixed-token"]);
    expect(rulesIn(`open("/files/${token}")`)).toEqual([]);
  }
});

test.each([
  (password) => `curl -sS \\\n  -u admin:${password} https://ci.shop.io`,
  (password) => `mysql -u root -p${password} shop`,
  (password) => `docker login -u ci -p ${password} registry.shop.io`,
  (password) => `CREATE USER app IDENTIFIED BY '${password}';`,
  (password) => `jdbc:oracle:thin:app/${password}@db.shop.io:1521/shop`,
  (password) => `app:${password}@tcp(db.shop.io:3306)/shop`,
  (password) => `https://shop.blob.core.windows.net/a?sv=2022-11-02&sig=${password}`,
])("a password is found by its place in login %#, and a reference to one is not", (login) => {
  const password = tokenMaker().alnum(44);

  expect(redactSecrets(login(password))).toBe(login("[redacted]"));
  expect([rulesIn(login(password)), rulesIn(login("$DB_PW_2024"))]).toEqual([["assigned-secret"], []]);
});

test("other commands' -p and -u are not passwords", () => {
  const name = tokenMaker().alnum(16);
  expect(rulesIn(`mysql shop; mkdir -p ${name}\ndocker run -u app:${name} shop`)).toEqual([]);
});

test("a manual may show a session's token, but not a password, and an agent's instructions may show neither", () => {
  const make = tokenMaker();
  const text = `Authorization: Bearer ${jwt(make)}\n"access_token": "${make.alnum(32)}"\npassword: ${make.alnum(16)}`;
  const linesIn = (file) => findSecrets(text, file).map(({ line }) => line);

  for (const file of ["README.md", "api/guide.rst", "openapi.yaml"]) expect(linesIn(file)).toEqual([3]);
  for (const file of ["AGENTS.md", ".claude/commands/a.md", "app.yaml"]) expect(linesIn(file)).toEqual([1, 2, 3]);
});

test("a value that code marks as an example is let through, and the one after it is not", () => {
  const value = `apiKey: "${tokenMaker().alnum(32)}"`;

  expect(rulesIn(`@ApiProperty({ example: "${jwt(tokenMaker())}" })`)).toEqual([]);
  expect(findSecrets(`/** @example\n * ${value} */\n${value}`, "a.js").map(({ line }) => line)).toEqual([3]);
  expect(rulesIn(`user: "a@example.com",\n${value}`)).toEqual(["assigned-secret"]);
});

test("the next item of a list is not a name's value", () => {
  const value = tokenMaker().alnum(24);
  expect([rulesIn(`["api_key", "${value}"]`), rulesIn(`define("API_KEY", "${value}")`)]).toEqual([
    [],
    ["assigned-secret"],
  ]);
});

test("tests and templates may hold made-up values, but not a provider's token", () => {
  const text = `password = "${tokenMaker().alnum(20)}"\nclient = "${githubToken(5)}"`;

  for (const file of [
    "test/login.ts",
    "src/login.spec.ts",
    ".env.example",
    "ios/Podfile.lock",
    "phpunit.xml",
    ".yarn/releases/yarn.cjs",
  ]) {
    expect(rulesIn(text, file)).toEqual(["github"]);
  }
  for (const file of ["src/latest.ts", "src/contest/login.ts", "dist/app.js"]) {
    expect(rulesIn(text, file)).toEqual(["assigned-secret", "github"]);
  }
});

test("a Google key in a Firebase client's config is public", () => {
  const key = `apiKey: "AIza${tokenMaker().url(35)}"`;
  expect([rulesIn(key), rulesIn(`${key}, authDomain: "shop.firebaseapp.com"`)]).toEqual([["google"], []]);
});

test("redacting takes out whole secrets and weak passwords, and nothing else", () => {
  const text = `a ${githubToken()} b postgres://app:hunter2@localhost/db PASSWORD=letmein\n${privateKey(tokenMaker())}\ntoken: string`;

  expect(redactSecrets(text)).toBe(
    "a [redacted] b postgres://app:[redacted]@localhost/db PASSWORD=[redacted]\n[redacted]\ntoken: string",
  );
});

test("a secret at the end of a very long line is found", () => {
  for (const filler of [
    "a",
    "eyJ",
    "sk-",
    "key=",
    "password ",
    "://a:",
    "-----BEGIN PRIVATE KEY----- ",
    "a.",
    " ",
    " -p",
    "-u a:",
    "a:",
  ]) {
    expect(rulesIn(`${filler.repeat(100_000 / filler.length)}; (${githubToken()}`)).toEqual(["github"]);
  }
});
