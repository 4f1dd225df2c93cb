import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";
import { addProgram, configured, contextOf, fire, plan, TOKEN } from "./support.ts";

const LINTER = `const text = fs.readFileSync(file, "utf8");
if (text.includes("bad")) { console.log(text); process.exit(1); }`;

async function edit(repository, file, content, extra = {}, options = {}) {
  repository.write({ [file]: content });
  const payload = { tool_name: "Write", tool_input: { file_path: repository.at(file), content }, ...extra };
  return contextOf(await fire(repository, "post-tool", payload, options));
}

function linted(config = {}) {
  const repository = configured({ "eslint.config.js": "" }, config);
  addProgram(repository, "node_modules/.bin/eslint", LINTER);
  return repository;
}

function linkReal(repository, program) {
  fs.mkdirSync(repository.at("node_modules/.bin"), { recursive: true });
  fs.symlinkSync(path.join(PACKAGE_ROOT, "node_modules/.bin", program), repository.at(`node_modules/.bin/${program}`));
}

test("the real prettier formats the edited file and no other, whatever its name", async () => {
  const repository = configured({ ".prettierrc": "{}", "other.js": "let  b" });
  linkReal(repository, "prettier");

  expect(await edit(repository, "-[id] $(x).js", "let  a")).toContain("prettier reformatted -[id] $(x).js");
  expect(repository.read("-[id] $(x).js")).toBe("let a;\n");
  expect(repository.read("other.js")).toBe("let  b");
  expect(await edit(repository, "a.js", "let = = 1")).toContain("SyntaxError");
});

test("the real biome formats, then reports what its linter finds", async () => {
  const repository = configured({ "biome.json": {} });
  linkReal(repository, "biome");

  expect(await edit(repository, "a.js", "debugger")).toContain("noDebugger");
  expect(repository.read("a.js")).toBe("debugger;\n");
  expect(await edit(repository, "a.js", "export const a = 1;\n")).toBe("");
});

test("a tool runs only when it is both set up and installed, and not turned off", async () => {
  const notInstalled = configured({ "eslint.config.js": "" });
  const notSetUp = configured();
  addProgram(notSetUp, "node_modules/.bin/eslint", LINTER);

  for (const repository of [notInstalled, notSetUp, linted({ hooks: { lint: false } })]) {
    expect(await edit(repository, "a.js", "bad")).toBe("");
  }
  expect(await edit(linted(), "a.js", "bad")).toBe("eslint reports problems in a.js:\nbad");
});

test("in a monorepo the tool runs in the folder of the nearest config", async () => {
  const repository = configured({ "api/pyproject.toml": "[tool.ruff]\r\n" });
  addProgram(
    repository,
    "api/.venv/bin/ruff",
    'if (process.argv[2] === "check") { console.log(file); process.exit(1); }',
  );

  expect(await edit(repository, "api/app/main.py", "")).toBe("ruff reports problems in api/app/main.py:\napp/main.py");
  expect(await edit(repository, "script.py", "")).toBe("");
});

test("prettier at the root does not keep another language's formatter from its files", async () => {
  const repository = configured({ ".prettierrc": "{}", "api/pyproject.toml": "[tool.black]\n" });
  linkReal(repository, "prettier");
  addProgram(repository, "api/.venv/bin/black", 'fs.writeFileSync(file, "a = 1\\n");');

  expect(await edit(repository, "api/main.py", "a=1")).toContain("black reformatted api/main.py");
});

const BLACK = "[tool.black]\r\nextend-exclude = '''\r\n/(\r\n  gen # made by protoc\r\n  | migrations\r\n)/\r\n'''\r\n";
const FLAKE8 = "[flake8]\r\nexclude =\r\n  # old\r\n  gen,\r\n  ./app/old/*\r\n[other]\r\nexclude = app\r\n";
const MIX = '[\n  inputs: ["{mix,.formatter}.exs", "{lib,test}/**/*.{ex,exs}"],\n  subdirectories: ["priv/*"]\n]\n';

test.each([
  ["black", { "pyproject.toml": BLACK }, "app/migrations/a.py", "app/general.py"],
  ["black", { "pyproject.toml": "[tool.black]\n", ".gitignore": "out\n" }, "out/a.py", "a.py"],
  ["flake8", { "setup.cfg": FLAKE8 }, "app/gen/a.py", "app/a.py"],
  ["flake8", { "setup.cfg": FLAKE8 }, "app/old/deep/a.py", "old/a.py"],
  ["mix", { ".formatter.exs": MIX }, "priv/seeds.exs", "lib/app/a.ex"],
  ["gofmt", { "go.mod": "" }, "p/testdata/a.go", "p/a.go"],
  ["pint", { "composer.json": '"laravel/pint"', "pint.json": { exclude: ["old"] } }, "old/a.php", "older/a.php"],
])("%s leaves out what a run on the whole folder would: %#", async (tool, files, skipped, taken) => {
  const repository = configured(files);
  addProgram(repository, `${tool === "pint" ? "vendor" : ".venv"}/bin/${tool}`, "process.exit(1);");

  expect(await edit(repository, skipped, "")).toBe("");
  expect(await edit(repository, taken, "")).toContain(`${tool} reports problems`);
});

const inConfig = (format) => ({ workspaces: [{ path: ".", stacks: ["python"], commands: { format } }] });

test.each([
  ["the configured check", {}, inConfig("uv run black --check -Sl100 src"), "-S -l 100"],
  ["a Makefile", { Makefile: "WIDE = 100\nfmt:\n\tisort --profile black .\n\tblack -l $(WIDE) .\n" }, {}, "-l 100"],
  ["a script", { "lint.sh": "python -m black --line-length 99 ./src/" }, inConfig("sh lint.sh"), "--line-length=99"],
  ["pre-commit", { ".pre-commit-config.yaml": "repos:\n- hooks:\n  - { id: black, args: [-l, 90] }\n" }, {}, "-l 90"],
  ["the command for its folder", {}, inConfig("black -l 70 docs && black -l 120 src"), "-l 120"],
  ["no command for another folder", {}, inConfig("black -l 70 docs"), ""],
])("a formatter takes its flags from %s", async (_, files, config, flags) => {
  const repository = configured({ "pyproject.toml": "[tool.black]\n", ...files }, config);
  addProgram(repository, ".venv/bin/black", 'fs.writeFileSync(file, process.argv.slice(3, -1).join(" "));');

  await edit(repository, "src/a.py", "a=1");
  expect(repository.read("src/a.py")).toBe(flags);
});

test("the real prettier follows the project's script, and leaves a file alone where a setting is unknown", async () => {
  const scripts = (flags) => ({ "package.json": { scripts: { format: `prettier ${flags} --check "**/*.{js,ts}"` } } });
  const repository = configured({ "web/.prettierrc": "{}", "style.json": { singleQuote: true } });
  linkReal(repository, "prettier");

  repository.write(scripts("--no-semi --config style.json"));
  await edit(repository, "web/a.js", 'let  a = "b";');
  expect(repository.read("web/a.js")).toBe("let a = 'b'\n");

  repository.write(scripts("--print-width $WIDTH"));
  expect(await edit(repository, "web/a.js", "let  a")).toBe("");
});

test("ruff formats only where the project formats with it", async () => {
  const repository = configured({ "ruff.toml": "[lint]\n" });
  addProgram(repository, ".venv/bin/ruff", 'if (process.argv[2] === "format") fs.writeFileSync(file, "a = 1");');
  expect(await edit(repository, "a.py", "a=1")).toBe("");

  repository.write({ ".pre-commit-config.yaml": "- id: ruff-format\n" });
  expect(await edit(repository, "a.py", "a=1")).toContain("ruff reformatted");
});

test("a file that oxlint ignores is no failure", async () => {
  const repository = configured({ ".oxlintrc.json": {} });
  addProgram(repository, "node_modules/.bin/oxlint", 'console.log("No files found to lint."); process.exit(1);');

  expect(await edit(repository, "gen/a.js", "")).toBe("");
});

test("rustfmt runs beside a workspace crate's file, with the edition that the crate inherits", async () => {
  const repository = configured({
    "Cargo.toml": '[workspace.package]\nedition = "2024"\n',
    "one/Cargo.toml": "[package]\nedition.workspace = true\n",
  });
  addProgram(repository, ".venv/bin/rustfmt", "console.log(file, process.cwd());");

  await edit(repository, "one/src/lib.rs", "");
  expect(repository.read("one/src/lib.rs")).toBe(`2024 ${repository.at("one/src")}\n`);
});

test("findings are cut short and hold no secret", async () => {
  const feedback = await edit(linted(), "a.js", `bad("${TOKEN}")\n`.repeat(100));

  expect(feedback.split("\n")).toHaveLength(22);
  expect(feedback).toContain("80 more lines");
  expect(feedback).not.toContain(TOKEN);
});

test("a file outside the repository is left alone, also through a link", async () => {
  const repository = linted();
  fs.symlinkSync(temporaryFolder(), repository.at("elsewhere"));

  expect(await edit(repository, "elsewhere/a.js", "bad")).toBe("");
});

test("each file of a patch is checked", async () => {
  const repository = linted();
  repository.write({ "a.js": "bad", "b.js": "bad" });
  const command = "*** Begin Patch\n*** Add File: a.js\n+bad\n*** Update File: b.js\n+bad\n*** Delete File: c.js\n";

  const answer = await fire(repository, "post-tool", { tool_name: "apply_patch", tool_input: { command } });

  expect(contextOf(answer)).toMatch(/in a\.js.*in b\.js/s);
});

test("failing edits to one file bring a warning at five and a rethink at eight, until one passes", async () => {
  const repository = linted();
  const advice = [];
  for (let count = 1; count <= 8; count++) {
    advice.push(/Warning|rethink/.exec(await edit(repository, "a.js", "bad"))?.[0] ?? "-");
  }

  expect(advice.join(" ")).toBe("- - - - Warning Warning Warning rethink");
  expect(await edit(repository, "b.js", "bad")).not.toContain("in a row");
  expect(await edit(repository, "a.js", "bad", { session_id: "two" })).not.toContain("in a row");
  expect(await edit(repository, "a.js", "good")).toBe("");
  expect(await edit(repository, "a.js", "bad")).not.toContain("in a row");
});

test("a file's old findings are no failed edit, and a new one among them is pointed out", async () => {
  const old = "debugger;\n".repeat(8);
  const repository = configured({ "biome.json": {}, "a.js": old });
  linkReal(repository, "biome");

  let report = "";
  for (let count = 1; count <= 5; count++) report = await edit(repository, "a.js", `${old}// Step ${count}\n`);
  expect(report).toContain("The last commit has lines with the same text");
  expect(report).not.toContain("in a row");

  for (let count = 1; count <= 5; count++) report = await edit(repository, "a.js", `${old}debugger; // New\n`);
  expect(report).toMatch(/changed since the last commit: 9\..*5 edits in a row/s);
});

test("an edit that the tool itself rejected counts, and a linter that cannot start does not", async () => {
  const repository = configured({ "eslint.config.js": "" });
  addProgram(repository, "node_modules/.bin/eslint", 'console.error("no such plugin"); process.exit(2);');

  let rejected = "";
  let unchecked = "";
  for (let count = 1; count <= 5; count++) {
    rejected = await edit(repository, "a.js", "", { tool_response: { error: { message: "no match" } } });
    unchecked = await edit(repository, "b.js", "");
  }

  expect(rejected).toContain("5 edits in a row");
  expect(unchecked).toBe("eslint did not check b.js: no such plugin");
});

test("a failed edit has a hook, and is answered under the name of its own event", async () => {
  const repository = configured({ "a.js": "" });
  const payload = { hook_event_name: "PostToolUseFailure", tool_name: "Edit", tool_input: { file_path: "a.js" } };
  for (let count = 1; count < 5; count++) await fire(repository, "post-tool", payload);

  expect((await fire(repository, "post-tool", payload)).hookSpecificOutput).toEqual({
    hookEventName: "PostToolUseFailure",
    additionalContext: expect.stringContaining("5 edits in a row"),
  });
  expect(JSON.stringify(plan({})[".claude/settings.json"])).toContain("PostToolUseFailure");
});

test("an extension that throws does not hide the next", async () => {
  const extensions = [
    { id: "first", afterEdit: () => Promise.reject(new Error("out of ink")) },
    { id: "second", afterEdit: async (_session, files) => [`saw ${files}`] },
  ];

  expect(await edit(configured(), "src/a.txt", "", {}, { extensions })).toMatch(/saw src\/a\.txt\n.*first.*out of ink/);
});

test("the context nudge comes once at each mark, and again after compaction", async () => {
  const repository = configured();
  const nudges = [];

  for (const tokens of [100_000, 165_000, 170_000, 190_000, 30_000, 165_000]) {
    const line = { message: { usage: { input_tokens: 5, cache_read_input_tokens: tokens } } };
    repository.write({ "log.jsonl": `cut off token"}\n${JSON.stringify(line)}\n{"type":"user"}\n` });
    nudges.push(/\d+%/.exec(await edit(repository, "a.txt", "", { transcript_path: repository.at("log.jsonl") }))?.[0]);
  }

  expect(nudges).toEqual([undefined, "83%", undefined, "95%", undefined, "83%"]);
});

test("the context's size is found behind a long result of a tool", async () => {
  const repository = configured();
  const lines = [{ message: { usage: { input_tokens: 170_000 } } }, { type: "user", result: "x".repeat(100_000) }];
  repository.write({ "log.jsonl": lines.map((line) => `${JSON.stringify(line)}\n`).join("") });

  expect(await edit(repository, "a.txt", "", { transcript_path: repository.at("log.jsonl") })).toContain("85%");
});

test("where the client tells no size, the nudge comes after every 200 calls", async () => {
  const repository = configured();
  const nudgedAt = [];

  for (let call = 1; call <= 401; call++) {
    if ((await edit(repository, "a.txt", ""))?.includes("context may be low")) nudgedAt.push(call);
  }

  expect(nudgedAt).toEqual([200, 400]);
});
