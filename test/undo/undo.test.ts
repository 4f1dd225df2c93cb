import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { TOKEN } from "../hooks/support.ts";
import { createRepository, openFolder, temporaryFolder } from "../support/repository.ts";
import { agentIn, bytesBelow, filesOf, withAgent } from "./support.ts";

const MEGABYTE = 2 ** 20;

describe("a checkpoint", () => {
  test("is taken at session start and before what may change files, and not before what only reads", () => {
    const { repository, hook, shell, call, checkpoints } = withAgent({ "src/a.js": "", "bin/test": "" });
    hook("session-start");

    shell("git status && git diff | head -5; ls -la src; sed -n 1,5p src/a.js; rg a | sort | uniq -c");
    shell("find . -name '*.js' | xargs grep -l a 2>/dev/null; node .harness/cli undo list");
    call("Read", { file_path: repository.at("src/a.js") });
    call("mcp__files__list_directory", { path: "src" });
    expect(shell("git reset --hard").decision).toBe("deny");
    expect(checkpoints()).toEqual([{ id: "1", time: expect.any(String), session: "one", reason: "at session start" }]);

    const changing = ["frobnicate", "echo a > b", "sort -o a a", "sed -i s/a/b/ src/a.js", "bin/test", "git stash"];
    for (const command of changing) shell(command);
    call("Write", { file_path: repository.at("src/a.js"), content: "b" });
    call("mcp__editor__rename_symbol", { from: "a", to: "b" });

    const reasons = checkpoints().map(({ reason }) => reason);
    expect(reasons.reverse().slice(1)).toEqual(
      [...changing, "write src/a.js", "mcp # rename symbol"].map((each) => `before ${each}`),
    );
  });

  test("changes nothing of git's, runs no filter, is for its owner alone, and holds no secret in the open", () => {
    const { repository, shell, undo } = withAgent({ ".gitattributes": "*.bin filter=spy\n" });
    repository.git("config", "filter.spy.clean", `node -e "fs.writeFileSync('filtered','')"`);
    repository.write({ "a.bin": "a", "notes.txt": TOKEN });
    const ofGit = () => Object.entries(bytesBelow(repository.at(".git"))).filter(([file]) => !/^harness\b/.test(file));
    const before = ofGit();

    shell(`node deploy.js --token ${TOKEN}`);
    repository.remove("notes.txt");
    const printed = [undo("list"), undo("diff"), undo("restore")];

    expect(repository.read("notes.txt")).toBe(TOKEN);
    expect(ofGit()).toEqual(before);
    expect(repository.exists("filtered")).toBe(false);
    expect(fs.statSync(repository.at(".git/harness")).mode & 0o077).toBe(0);
    expect(JSON.stringify([printed, bytesBelow(repository.at(".git/harness"))])).not.toContain(TOKEN);
  });

  test("is out of an agent's reach, and uninstall says where it stays", () => {
    const { repository, shell, call } = withAgent();
    shell("frobnicate");

    expect(shell("rm -rf .git/harness").decision).toBe("deny");
    expect(call("Write", { file_path: ".git/harness/passes/a", content: "" }).decision).not.toBe("allow");
    expect(repository.harness(["uninstall", "--yes"]).stdout).toContain(repository.at(".git/harness"));
  });

  test("is not taken where the policy says so, and doctor proves a restore where it is", () => {
    const probeOf = ({ repository }) =>
      repository
        .cli(["doctor", "--json"])
        .json()
        .probes.find(({ id }) => id === "undo");
    const off = withAgent({}, { policy: { checkpoints: false } });
    off.shell("frobnicate");

    expect(off.checkpoints()).toEqual([]);
    expect(probeOf(off).status).toBe("warn");

    const on = withAgent();
    expect(probeOf(on).status).toBe("pass");
    expect(on.checkpoints()).toEqual([]);
  });
});

describe("undo restore", () => {
  test("says so when it would go back past a commit or a change of branch", () => {
    const { repository, shell } = withAgent({ "a.js": "old" });
    shell("node tidy.js");
    repository.write({ "a.js": "new" });
    expect(repository.cli(["undo", "diff"]).stdout).not.toContain("Git has moved");

    repository.commit();
    const head = repository.git("rev-parse", "--short=7", "HEAD").trim();
    expect(repository.cli(["undo", "diff"]).stdout).toMatch(new RegExp(`Git has moved from \\w{7} to ${head}`));
  });

  test("brings back bytes, modes and links exactly, removes what is new, and can itself be undone", () => {
    const { repository, shell, undo } = withAgent({ ".gitattributes": "* text=auto eol=lf\n", "src/old.js": "old" });
    const odd = Buffer.from(`${repository.root}/src/caf\xe9.txt`, "latin1");
    repository.write({ "src/crlf.txt": "a\r\nb\r\n", "src/key": randomBytes(999), "src/run": "", "src/é :*.md": "" });
    fs.chmodSync(repository.at("src/key"), 0o600);
    fs.chmodSync(repository.at("src/run"), 0o750);
    fs.symlinkSync("../nowhere", repository.at("src/link"));
    const before = filesOf(repository.root);
    fs.writeFileSync(odd, "odd");

    expect(shell("node tidy.js").decision).toBe("allow");
    repository.remove("src");
    repository.write({ "made/new.js": "new", "AGENTS.md": "gone" });
    const after = filesOf(repository.root);

    const planned = undo("diff").changes;
    expect(filesOf(repository.root)).toEqual(after);
    expect(planned).toContainEqual({ path: "made/new.js", action: "delete" });
    expect(planned).toContainEqual({ path: "AGENTS.md", action: "update" });
    expect(planned).toContainEqual({ path: "src/é :*.md", action: "create" });

    const restored = undo("restore");
    expect(restored.changes).toEqual(planned);
    expect(fs.readFileSync(odd, "utf8")).toBe("odd");
    fs.rmSync(odd);
    expect(filesOf(repository.root)).toEqual(before);
    expect(repository.exists("made")).toBe(false);

    undo("restore", "--to", restored.undoWith);
    expect(filesOf(repository.root)).toEqual(after);
  });

  test("takes paths from the current folder, and goes to the newest checkpoint in which they differ", () => {
    const { repository, shell, call } = withAgent({ "src/a.js": "1", "src/b.js": "1" });
    const edit = (file, content) => {
      call("Write", { file_path: repository.at(file), content });
      repository.write({ [file]: content });
    };
    edit("src/a.js", "2");
    edit("src/a.js", "3");
    edit("src/[id].js", "new");
    edit("src/b.js", "2");
    shell("npm test");

    const { undo } = agentIn(repository, { cwd: repository.at("src") });
    expect(undo("restore", "a.js").changes).toEqual([{ path: "src/a.js", action: "update" }]);
    expect([repository.read("src/a.js"), repository.read("src/b.js")]).toEqual(["2", "2"]);

    undo("restore", "--to", "1");
    expect([repository.read("src/a.js"), repository.read("src/b.js")]).toEqual(["1", "1"]);
    expect(repository.exists("src/[id].js")).toBe(false);
    expect(undo("restore", "--to", "99").error.message).toContain("no checkpoint 99");
  });

  test("sees a change of mode alone, and one that keeps the size and the time", () => {
    const { repository, shell, undo } = withAgent({ "a.txt": "aaa", "b.txt": "" });
    const { mtime } = fs.statSync(repository.at("a.txt"));
    shell("frobnicate");
    repository.write({ "a.txt": "bbb" });
    fs.utimesSync(repository.at("a.txt"), mtime, mtime);
    fs.chmodSync(repository.at("b.txt"), 0o600);

    expect(undo("diff").changes.map(({ path }) => path)).toEqual(["a.txt", "b.txt"]);
  });

  test("does not write through a link that took a folder's place", () => {
    const { repository, shell, undo } = withAgent({ "src/a.js": "ours", notes: "file" });
    const elsewhere = openFolder(temporaryFolder());
    elsewhere.write({ "a.js": "theirs" });
    const before = filesOf(repository.root);

    shell("frobnicate");
    repository.remove("src");
    fs.symlinkSync(elsewhere.root, repository.at("src"));
    repository.remove("notes");
    repository.write({ "notes/one.db": "ignored" });
    shell("frobnicate");

    undo("restore", "src/a.js", "notes");
    expect(filesOf(repository.root)).toEqual(before);
    expect(elsewhere.read("a.js")).toBe("theirs");

    undo("restore", "notes");
    expect(repository.read("notes/one.db")).toBe("ignored");
  });

  test("keeps files that were ignored then, although the ignore file is gone now", () => {
    const { repository, shell, undo } = withAgent();
    repository.write({ "dev.db": "rows", "uploads/a.png": "pixels" });
    const before = filesOf(repository.root);

    shell("frobnicate");
    repository.remove(".gitignore");
    repository.remove(".harness/config.yaml");
    undo("restore");

    expect(filesOf(repository.root)).toEqual(before);
  });

  test("brings back the ignored files of a removed worktree, and not its dependencies", () => {
    const { repository, shell, undo } = withAgent();
    repository.git("worktree", "add", "--quiet", "../linked");
    repository.write({ "../linked/dev.db": "rows", "../linked/node_modules/a/index.js": "" });

    expect(shell("git worktree remove ../linked").decision).toBe("allow");
    repository.git("worktree", "remove", "../linked");

    expect(undo("restore", "../linked").changes).toEqual([{ path: "../linked/dev.db", action: "create" }]);
    expect(repository.read("../linked/dev.db")).toBe("rows");
  });

  test("works for each worktree by itself, in a submodule, and outside a repository", () => {
    const { repository, undo } = withAgent();
    const library = createRepository({ "lib.js": "committed" });
    repository.git("worktree", "add", "--quiet", "../linked");
    const linked = openFolder(repository.at("../linked"));
    linked.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.root, "lib");
    linked.write({ "lib/lib.js": "edited" });

    const agent = agentIn(repository, { cwd: linked.root });
    agent.shell("frobnicate");
    linked.remove("lib/lib.js");
    expect(undo("list").checkpoints).toEqual([]);
    agent.undo("restore");
    expect(linked.read("lib/lib.js")).toBe("edited");

    const plain = openFolder(temporaryFolder());
    plain.write({ "a.txt": "a" });
    plain.install("--agents", "claude");
    agentIn(plain).shell("frobnicate");
    plain.remove("a.txt");
    expect(agentIn(plain).undo("restore").changes).toEqual([{ path: "a.txt", action: "create" }]);
  });

  test("is made known to the agent, once", () => {
    const { repository, hook, shell, undo } = withAgent({ "a.js": "1" });
    const afterCall = () => hook("post-tool", { tool_name: "Bash", tool_input: { command: "ls" } }).additionalContext;
    hook("session-start");
    shell("frobnicate");
    repository.write({ "a.js": "2" });
    undo("restore");

    expect(afterCall()).toContain("changed these files: a.js");
    expect(afterCall()).toBeUndefined();
    expect(agentIn(repository, { session: "later" }).hook("session-start").additionalContext).not.toContain("a.js");
  });
});

describe("ignored files", () => {
  test.each([
    ["rm dev.db", ["dev.db"]],
    ["cp seed.txt dev.db", ["dev.db"]],
    ["rm -rf uploads", ["uploads"]],
    ["rm up*/*/*.png", ["uploads/2026/a.png"]],
    ["find . -name '*.db' -delete", ["dev.db", "data/deep/old.db"]],
    ["cd data && rm -r deep", ["data/deep"]],
    ["find . -name old.db | xargs rm", ["data/deep/old.db"]],
    ["rm **/old.db", ["data/deep/old.db"]],
    ["Get-ChildItem -Recurse *.db | Remove-Item", ["dev.db", "data/deep/old.db"]],
    ["frobnicate --out=dev.db uploads/2026/*.png", ["dev.db", "uploads/2026/a.png"]],
    [`node -e "fs.renameSync('seed.txt', 'dev.db')"`, ["dev.db"]],
  ])("come back after `%s`", (command, lost) => {
    const { repository, shell, undo } = withAgent({ "seed.txt": "" });
    repository.write({ "dev.db": "rows", "data/deep/old.db": "old", "uploads/2026/a.png": randomBytes(99) });
    const before = filesOf(repository.root);

    expect(shell(command).decision).toBe("allow");
    for (const file of lost) repository.remove(file);
    shell("npm test");
    undo("restore");

    expect(filesOf(repository.root)).toEqual(before);
  });

  test("a folder comes back with its mode and its empty subfolders", () => {
    const { repository, shell, undo } = withAgent();
    fs.mkdirSync(repository.at("uploads/empty"), { recursive: true });
    fs.chmodSync(repository.at("uploads"), 0o700);

    shell("rm -rf uploads");
    repository.remove("uploads");
    undo("restore");

    expect(fs.statSync(repository.at("uploads")).mode & 0o777).toBe(0o700);
    expect(repository.exists("uploads/empty")).toBe(true);
  });

  test("build output and dependencies are neither saved nor asked about", () => {
    const { repository, shell, undo } = withAgent({}, { policy: { checkpoints: { fileMb: 1 } } });
    repository.write({ "dist/big.js": randomBytes(2 * MEGABYTE), "node_modules/a/index.js": "" });

    expect(shell("rm -rf dist node_modules").decision).toBe("allow");
    repository.remove("dist");
    repository.remove("node_modules");
    expect(undo("diff").changes).toEqual([]);
  });
});

describe("what cannot be undone is asked about", () => {
  test("a file past the limit, unless git has it or it is only moved", () => {
    const big = () => randomBytes(2 * MEGABYTE);
    const { repository, shell, call } = withAgent({ "film.mp4": big() }, { policy: { checkpoints: { fileMb: 1 } } });
    repository.write({ "uploads/big.bin": big(), "dev.db": big(), "build/draft.psd": big() });

    for (const command of ["rm -rf uploads", "rm dev.db", ": > dev.db", "rm -r build"]) {
      expect(shell(command), command).toMatchObject({ decision: "ask", reason: expect.stringContaining("1 MB") });
    }
    expect(call("Write", { file_path: repository.at("dev.db"), content: "" }).decision).toBe("ask");

    for (const command of ["rm film.mp4", "mv uploads old", "echo a >> dev.db", "npm test"]) {
      expect(shell(command).decision, command).toBe("allow");
    }
  });

  test("a destructive call whose checkpoint fails, and no other", () => {
    const { repository, shell } = withAgent({ "a.js": "" });
    repository.write({ ".git/harness/checkpoints": "a file in the way" });

    expect(shell("rm a.js")).toMatchObject({ decision: "ask", reason: expect.stringContaining("checkpoint") });
    expect(shell("npm test").decision).toBe("allow");
  });
});

test("the store drops its oldest checkpoints to stay within its limits of size and age", () => {
  const { repository, shell, undo, checkpoints } = withAgent({}, { policy: { checkpoints: { totalMb: 12 } } });
  const size = () => Object.values(bytesBelow(repository.at(".git/harness"))).join("").length;
  let latest = Buffer.alloc(0);

  for (let round = 0; round < 9; round++) {
    latest = randomBytes(2 * MEGABYTE);
    repository.write({ "data.bin": latest });
    shell("frobnicate");
    expect(size()).toBeLessThan(12 * MEGABYTE);
  }

  expect(checkpoints().length).toBeLessThan(9);
  undo("restore", "--to", checkpoints().at(-1).id);
  undo("restore", "--to", "9");
  expect(fs.readFileSync(repository.at("data.bin")).equals(latest)).toBe(true);

  const inTwentyDays = `data:text/javascript,const{now}=Date;Date.now=()=>now()+${20 * 86_400_000}`;
  repository.cli(["hook", "claude", "session-start"], {
    env: { CLAUDECODE: "1", NODE_OPTIONS: `--import=${inTwentyDays}` },
  });
  expect(checkpoints().map(({ reason }) => reason)).toEqual(["at session start"]);
});
