import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { judge, loadPolicy } from "../../src/runtime/guard/index.ts";
import { guarded } from "./support.ts";

const TOKEN = ["ghp", "k3Jd9Xq2LmP7vB4nR8tY1wZ5cF6hG0sA2eUi"].join("_");
const pem = (kind) => `-----BEGIN ${kind}-----\nAAAA\n`;

describe("reading secrets", () => {
  test("a file tool cannot read .env files or keys, in any letter case, and can read their look-alikes", () => {
    const { act } = guarded();
    const ruleFor = (file) => act({ kind: "read", path: file }).rule;

    for (const file of [".env", "packages/api/.ENV.Local", "~/.ssh/id_ed25519", "deploy\\prod.key"]) {
      expect(ruleFor(file), file).toBe("read-secret");
    }
    for (const file of [".env.example", "src/env.ts", "~/.ssh/id_ed25519.pub", "app/[...slug]/page.tsx"]) {
      expect(ruleFor(file), file).toBeUndefined();
    }
  });

  test("a .pem file is judged by what it holds, also behind a wildcard", () => {
    const { shell } = guarded({ files: { "a/cert.pem": pem("PRIVATE KEY"), "b/server.pem": pem("CERTIFICATE") } });

    expect(shell("cat a/*").rule).toBe("read-secret");
    expect(shell("cat b/server.pem").decision).toBe("allow");
  });

  test("a virtual environment named .env is no secret", () => {
    const { shell } = guarded({ files: { ".env/pyvenv.cfg": "" } });

    expect(shell("grep -r home .env && source .env/bin/activate").decision).toBe("allow");
  });
});

describe("a search of a whole folder", () => {
  const files = {
    ".gitignore": ".env\n.envrc\n",
    ".env.development": "API_URL=http://localhost\n",
    "packages/api/.env": "# Ask the team for TODO items\r\nSTRIPE_KEY=abc123\r\nUNUSED=\r\n",
    ".envrc": `use flake\nexport GITHUB_TOKEN=${TOKEN}\n`,
  };

  test("is denied where it would print a secret, and the reason names the file", () => {
    const { shell } = guarded({ files });
    const commands = [
      "grep -r STRIPE .",
      "grep -rni 'nothing\\|stripe_[[:alpha:]]\\+' *",
      "cd packages && egrep -R '(STRIPE|PAYPAL)_KEY'",
      "grep -r -A1 TODO packages/",
      "grep -rv nothing packages",
      "grep -rohP 'STRIPE_KEY=\\K.*' .",
      'grep -r "$NAME" packages',
      "rg -uu STRIPE",
      "rg --hidden --no-ignore STRIPE packages",
      "git grep --no-index STRIPE",
      "find . -type f -exec grep STRIPE {} +",
      "find packages -type f | xargs cat",
      "Get-ChildItem -Recurse | Select-String stripe",
    ];

    for (const command of commands) {
      expect(shell(command), command).toMatchObject({
        rule: "read-secret",
        reason: expect.stringContaining("api/.env"),
      });
    }
    expect(shell("grep -r GITHUB .").reason).toContain(".envrc");
  });

  test("passes where it would print none", () => {
    const { shell } = guarded({ files });
    const commands = [
      "grep -rn -e TODO -e UNUSED -e flake -e API_URL .",
      "grep -r 'STRIPE|PAYPAL' .",
      "grep -rw STRIPE .",
      "grep -rl STRIPE .",
      "grep -roh '[A-Z]*_KEY' .",
      "grep -r STRIPE packages/web",
      "grep -r STRIPE --include=*.{js,ts} .",
      "grep -r STRIPE --exclude='.env*' .",
      "grep -r STRIPE --exclude-dir=api .",
      "rg --hidden STRIPE; rg -u STRIPE; git grep STRIPE",
      "rg -uu -g '!.env*' STRIPE",
      "find . -name '*.js' | xargs grep STRIPE",
      "env | grep STRIPE",
    ];

    for (const command of commands) expect(shell(command), command).toEqual({ decision: "allow" });
  });

  test("may show a file that the team allows", () => {
    const { shell } = guarded({ files, team: { allow: [{ read: "packages/api/.env" }] } });

    expect(shell("grep -r STRIPE .").decision).toBe("allow");
  });

  test("is asked about when its pattern backtracks without end", () => {
    const { shell } = guarded({ files: { ".env": `A=${"a".repeat(64)}\n` } });

    expect(shell("grep -rE '(a*)*b' .")).toMatchObject({ decision: "ask", rule: "unreadable" });
  });
});

describe.skipIf(process.platform === "win32")("links", () => {
  test("a link does not hide a secret or the policy", () => {
    const { repository, act, shell } = guarded({ files: { ".env": "A=1" } });
    fs.symlinkSync(".env", repository.at("settings.txt"));
    fs.symlinkSync(".harness", repository.at("tools"));

    expect(shell("cat settings.txt").rule).toBe("read-secret");
    expect(act({ kind: "write", path: "tools/policy.json", content: "" }).rule).toBe("weaken-harness");
  });

  test("a link out of the repository may be deleted, but not what lies behind it", () => {
    const { repository, context, shell } = guarded();
    fs.mkdirSync(path.join(context.home, "data"));
    fs.symlinkSync(path.join(context.home, "data"), repository.at("data"));

    expect(shell("rm -rf data").decision).toBe("allow");
    expect(shell("rm -rf data/").rule).toBe("delete-outside");
    expect(shell("rm -rf data/*").rule).toBe("delete-outside");
  });
});

describe("writing a credential", () => {
  test("is denied by tool, redirect, heredoc and patch, without repeating the value", () => {
    const { act, shell } = guarded();

    for (const verdict of [
      act({ kind: "write", path: "src/config.js", content: `const token = "${TOKEN}";` }),
      shell(`echo "TOKEN=${TOKEN}" >> settings.ini`),
      shell(`cat > src/config.js <<'EOF'\nconst token = "${TOKEN}";\nEOF`),
      shell(`T=${TOKEN}; printf 'token: %s\\n' "$T" | tee config.yaml`),
      shell(`sed -i 's/CHANGE/${TOKEN}/' config.yaml`),
      shell(`apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.js\n+const t = "${TOKEN}";\n*** End Patch\nEOF`),
      shell(`Set-Content config.ini "token=${TOKEN}"`, { dialect: "powershell" }),
    ]) {
      expect(verdict).toMatchObject({ decision: "deny", rule: "write-credential" });
      expect(verdict.reason).not.toContain(TOKEN.slice(4, 12));
    }
  });

  test("passes for an ignored file, a file elsewhere, a reference, and a line that an edit only keeps", () => {
    const { act, shell } = guarded();
    const line = `const token = "${TOKEN}";`;

    expect(shell(`echo "TOKEN=${TOKEN}" >> .env`).decision).toBe("allow");
    expect(shell(`echo "${TOKEN}" > /tmp/token`).decision).toBe("allow");
    expect(shell('echo "password=\\"$DB_PASSWORD\\"" > settings.ini').decision).toBe("allow");
    expect(act({ kind: "write", path: "a.js", content: `${line}\nrun();`, replaced: line }).decision).toBe("allow");
  });
});

describe("the harness itself", () => {
  const files = [".harness/policy.json", ".harness/runtime/guard", ".claude/settings.json", ".git/hooks/pre-commit"];

  test.each([
    ["strict", "ask"],
    ["standard", "ask"],
    ["permissive", "allow"],
  ])("under %s, changing it by file tool gives %s", (preset, decision) => {
    const { act } = guarded({ preset });

    for (const file of files) {
      expect(act({ kind: "write", path: file, content: "{}" }).decision, file).toBe(decision);
      expect(act({ kind: "read", path: file }).decision, file).toBe("allow");
    }
    expect(act({ kind: "delete", path: ".harness/baseline.json" }).decision).toBe(decision);
    expect(act({ kind: "write", path: ".harness/tasks/T-1.md", content: "" }).decision).toBe("allow");
  });

  test("a wildcard counts only when a protected file is really there", () => {
    const { repository, shell } = guarded();
    expect(shell("rm -f *.yml").decision).toBe("allow");

    repository.write({ "lefthook.yml": "" });
    expect(shell("rm -f *.yml").rule).toBe("weaken-harness");
  });

  test("a wildcard that stands for folders is not about a protected file beside them", () => {
    const { shell } = guarded({ files: { "opencode.json": "{}", "lefthook.yml": "", ".harness/runtime/guard": "" } });

    expect(shell("rm -rf */dist **/node_modules && sed -i s/a/b/ **/*.ts").decision).toBe("allow");
    expect(shell("rm -rf .*/runtime").rule).toBe("weaken-harness");
  });

  test("a file tool's path may start with @ or be a file URL, as Pi allows", () => {
    const { repository, act } = guarded();
    const ruleFor = (file) => act({ kind: "write", path: file, content: "" }).rule;

    expect(ruleFor("@.harness/policy.json")).toBe("weaken-harness");
    expect(ruleFor(pathToFileURL(repository.at(".harness/policy.json")).href)).toBe("weaken-harness");
    expect(ruleFor("@types/policy.json")).toBeUndefined();
  });

  test("replacing a folder that holds a protected file asks, and copying beside one does not", () => {
    const { shell } = guarded();

    expect(shell("cp -r /tmp/old/.harness .").rule).toBe("weaken-harness");
    expect(shell("git checkout HEAD~3 -- .harness").rule).toBe("weaken-harness");
    expect(shell("cp -r /tmp/template/. .").decision).toBe("allow");
    expect(shell("cp notes.md .harness/").decision).toBe("allow");
    expect(shell("chmod -R u+w .harness").decision).toBe("allow");
  });

  test("a path that Python keeps in a variable is followed to its write", () => {
    const { shell } = guarded();
    const script = (call) => `python3 - <<'EOF'\np = Path(".harness/policy.json")\n${call}\nEOF`;

    expect(shell(script('p.write_text("{}")')).rule).toBe("weaken-harness");
    expect(shell(script("print(p.read_text())")).decision).toBe("allow");
  });
});

test.each(["strict", "standard", "permissive"])("under %s a frozen spec cannot change, and a draft can", (preset) => {
  const spec = ".harness/specs/search-v1.yaml";
  const ledger = ".harness/specs/frozen.json";
  const files = { [spec]: "goal: x\n", [ledger]: { version: 1, specs: { [spec]: "abc" } } };
  const { act, shell } = guarded({ preset, files, team: { allow: [{ write: ".harness/specs/**" }] } });

  for (const verdict of [
    act({ kind: "write", path: spec, content: "" }),
    act({ kind: "delete", path: ledger }),
    shell(`sed -i s/x/y/ ${spec}`),
    shell("rm .harness/specs/*.yaml"),
    shell("mv .harness/specs /tmp/specs"),
  ]) {
    expect(verdict).toMatchObject({ decision: "deny", rule: "frozen-spec" });
    expect(verdict.reason).toContain("node .harness/cli spec new <topic>");
  }
  expect(shell(`cp ${spec} .harness/specs/search-v2.yaml`).decision).toBe("allow");
});

test("a stamp freezes its spec, and a ledger in conflict stops neither other edits nor `mend`", () => {
  const [spec, listed] = [".harness/specs/a/v1.yaml", ".harness/specs/b/v1.yaml"];
  const ledger = `{"specs": {\n<<<<<<< HEAD\n"${listed}": "1"\n=======\n>>>>>>> two\n}}`;
  const files = { [spec]: "goal: x\n", [`${spec}.frozen`]: "{}", ".harness/specs/frozen.json": ledger };
  const { act, shell } = guarded({ preset: "strict", files });
  const writing = (path) => act({ kind: "write", path, content: "" }).decision;

  for (const path of [spec, listed, `${spec}.frozen`, ".harness/specs/c/v1.yaml.frozen"])
    expect(writing(path)).toBe("deny");
  for (const path of ["src/a.js", ".harness/specs/a/v2.yaml"]) expect(writing(path)).toBe("allow");
  expect(shell("node .harness/cli mend").decision).toBe("allow");
});

test("a push with no refspec is judged by the branch that is checked out, in a worktree too", () => {
  const { repository, shell } = guarded();
  const worktree = repository.at("../other");
  repository.git("worktree", "add", "--quiet", worktree, "main");

  expect(shell("git push --force-with-lease").decision).toBe("allow");
  expect(shell("git push --force-with-lease", { cwd: worktree }).rule).toBe("force-push-main");
  expect(shell("git -C ../other push --force-with-lease").rule).toBe("force-push-main");
});

test("Windows paths are understood in every spelling", () => {
  const policy = loadPolicy(guarded().repository.root);
  const root = "C:\\Users\\me\\code\\demo";
  const context = { root, policy, home: "C:\\Users\\me", tmp: "C:\\Users\\me\\AppData\\Local\\Temp" };
  const ruleFor = (command, dialect) => judge({ kind: "shell", command, cwd: root, dialect }, context).rule;

  expect(ruleFor("rm -rf /c/Users/me")).toBe("delete-root-or-home");
  expect(ruleFor("rm -rf /c/Users/me/code/demo/dist")).toBeUndefined();
  expect(ruleFor("Remove-Item -Recurse c:\\users\\ME\\code\\demo\\dist", "powershell")).toBeUndefined();
  expect(ruleFor('Remove-Item -Recurse "$env:TEMP\\build"', "powershell")).toBeUndefined();
  expect(ruleFor("Remove-Item -Recurse ..\\other", "powershell")).toBe("delete-outside");
  expect(ruleFor("cmd /c rd /s /q D:\\", "powershell")).toBe("delete-root-or-home");

  for (const start of ["\\\\?\\C:\\", "\\", "/cygdrive/c/", "file:///C:/"]) {
    const write = { kind: "write", path: `${start}Users/me/code/demo/.harness/policy.json`, content: "", cwd: root };
    expect(judge(write, context).rule, start).toBe("weaken-harness");
  }
  expect(judge({ kind: "shell", command: "rm -rf dist", cwd: "/c:/Users/me/code/demo" }, context).rule).toBeUndefined();
});
