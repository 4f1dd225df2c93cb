import { describe, expect, test } from "vitest";
import { finding, fixAnswer, scriptedProject, TOKEN } from "./support.ts";

const analysis = (...findings) => ({ answer: { findings } });
const fix = (write, fields) => ({ write, answer: fixAnswer(fields) });
const statuses = (items) => items.map(({ status }) => status);

describe("filing", () => {
  test("a dry run changes nothing, and a real one files what is new, once, as redacted text", () => {
    const hostile = `--web $(touch pwned) "quoted" ${TOKEN}`;
    const findings = analysis(
      finding("the TIDE is wrong!"),
      finding("Water levels are off", { duplicateOf: 1 }),
      finding(hostile, { problem: `Ask @octocat, it fixes #1. ${TOKEN}` }),
      finding(hostile.toUpperCase().replace(TOKEN.toUpperCase(), TOKEN)),
      finding("One too many"),
    );
    const { autoLoop, repository, hub, calls, worktree } = scriptedProject([findings, findings], {
      issues: ["The tide is wrong"],
    });

    const dry = autoLoop("--dry-run", "--max-issues", "1");

    expect(dry.stdout).toMatch(/would file .*--web/);
    expect(dry.stdout).toMatch(/would fix +#1/);
    expect(hub().issues).toHaveLength(1);
    expect(repository.git("for-each-ref", "refs/heads/auto-loop")).toBe("");
    expect([repository.exists(".harness/local/auto-loop"), worktree.exists(".")]).toEqual([false, false]);

    const real = autoLoop("--issues-only", "--max-issues", "1", "--json");

    expect(statuses(real.json().findings)).toEqual(["duplicate", "duplicate", "filed", "duplicate", "over-limit"]);
    expect(hub().issues.map(({ title }) => title)).toEqual(["The tide is wrong", hostile.replace(TOKEN, "[redacted]")]);
    expect(hub().issues[1].body).not.toMatch(/@octocat|#1\b/);
    expect(calls()[1].prompt).toContain("My token is [redacted]");
    expect(JSON.stringify([hub(), calls(), real.output, repository.read(real.json().log)])).not.toContain(TOKEN);
    expect(repository.git("status", "--porcelain")).toBe("");
  });

  test("what only a session says is not posted, and what the repository holds is", () => {
    const said = "For Zorblatt at db7.wharf.example, src/tide.js fails. I do not want to work here any more.";
    const leaky = finding("Zorblatt's tide is wrong", { problem: `They said: ${said}`, evidence: "On db7, twice." });
    const { autoLoop, repository, outside, hub } = scriptedProject([analysis(leaky)]);
    const session = (content) => JSON.stringify({ type: "user", cwd: repository.root, message: { content } });
    outside.write({ ".claude/projects/a/2.jsonl": session(said) });
    repository.write({ "unpushed.txt": "Zorblatt" });
    repository.commit();

    expect(autoLoop("--issues-only").status).toBe(0);
    expect(hub().issues[0].title).toBe("[private]'s tide is wrong");
    expect(hub().issues[0].body).toMatch(/^They said: \[private\]\.\n[\s\S]*On \[private\], twice/);
  });
});

describe("fixing", () => {
  test("only what passes our own verify reaches the pull request", () => {
    const weaken = { ".harness/baseline.json": "{}" };
    const project = scriptedProject(
      [
        { ...fix({ "src/a.js": "// broken\n" }), run: [".harness/cli", "auto-loop", "--cleanup"] },
        fix({ "src/a.js": "// right\n" }, { summary: "Done. Closes #2" }),
        ...[fix({}), fix({ "src/b.js": "// broken\n" }), fix({ "src/b.js": "// right\n", ...weaken })],
        { ...fix({ "src/c.js": "// right\n" }), turns: 9 },
      ],
      { issues: ["First", "Second", "Third", "Fourth"] },
    );
    const { autoLoop, calls, hub, repository } = project;
    repository.write({ "src/tide.js": "// my own unfinished work\n" });

    const run = autoLoop("--fix-only", "all", "--max-issues", "3", "--max-turns", "5", "--json");

    expect(run.status).toBe(1);
    expect(run.json().issues).toMatchObject([
      { status: "fixed" },
      { status: "failed", note: "Only a person may change .harness/baseline.json." },
      { status: "failed", note: expect.stringContaining("more than 5 turns") },
    ]);
    expect(calls()[0].ran).toContain("inside one of its own runs");
    expect(calls()[0].args.join(" ")).not.toMatch(/bypass|dangerous/i);
    expect(calls()[1].prompt).toContain("a test fails in a.js");
    expect(calls()[3].prompt).toContain("No file was changed.");
    expect(project.changedFiles()).toEqual(["src/a.js"]);
    expect(hub().pulls[0].body.match(/Closes #\d/g)).toEqual(["Closes #1"]);
    expect(project.remote.git("grep", "Status", hub().pulls[0].headRefName, "--", ".harness/tasks")).toContain("done");
    expect(repository.git("status", "--porcelain")).toBe(" M src/tide.js\n");

    expect(autoLoop("--fix-only", "#1").stdout).toContain("An open pull request fixes it.");

    project.outside.write({ "hub.json": { ...hub(), pulls: [{ ...hub().pulls[0], isCrossRepository: true }] } });
    expect(autoLoop("--fix-only", "#1", "--dry-run").stdout).not.toContain("An open pull request fixes it.");
  });

  test("a question stops the run until a person answers or skips", () => {
    const question = { outcome: "question", reason: "conflicting", summary: "Feet or metres?", options: ["Feet"] };
    const project = scriptedProject(
      [
        fix({ "src/feet.js": "" }, question),
        fix({ "src/metres.js": "" }),
        fix({ "src/guess.js": "" }, { confidence: 69 }),
        fix({ "auth/login.js": "" }),
      ],
      { issues: ["Units", "Rounding", "Login"] },
    );
    const { autoLoop, calls, repository } = project;
    const resume = (...flags) => autoLoop("--resume", "--json", ...flags).json();

    const asked = autoLoop("--fix-only", "1,2,3");

    expect([asked.status, asked.stdout]).toEqual([1, expect.stringContaining("(conflicting, #1): Feet or metres?")]);
    expect(autoLoop("--fix-only", "1").stderr).toContain("an earlier run has not finished");
    expect([resume().status, calls().length]).toEqual(["needs-answer", 1]);
    expect(resume("--answer", "Metres, always").intervention).toMatchObject({ reason: "doubtful", issue: 2 });
    expect(calls()[1].prompt).toContain("Metres, always");
    expect(resume("--skip").intervention).toMatchObject({ reason: "architectural", issue: 3 });
    expect(resume("--skip")).toMatchObject({ ok: true, pullRequest: expect.stringContaining("/pull/") });
    expect(project.changedFiles()).toEqual(["src/metres.js"]);
    expect(repository.cli(["query", "interventions", "--json"]).stdout).toContain("Metres, always");
  });

  test("missing dependencies are not blamed on a fix, and what --setup leaves is not committed", () => {
    const project = scriptedProject([fix({ "src/a.js": "" })], { issues: ["First"], test: "node installed.js" });
    const { autoLoop, calls } = project;

    expect(autoLoop("--fix-only", "999").stderr).toContain("gh issue view failed");
    expect(autoLoop("--fix-only", "1").stdout).toContain("Verify fails in the fresh worktree");
    expect(calls()).toEqual([]);
    expect(autoLoop("--resume", "--setup", `node -e "fs.writeFileSync('installed.js', '')"`).status).toBe(0);
    expect(project.changedFiles()).toEqual(["src/a.js"]);
  });

  test("no agent works where the guard is off", () => {
    const { autoLoop, repository, calls, hub } = scriptedProject([{ ...fix({ "src/a.js": "" }), unguarded: true }], {
      issues: ["First"],
    });

    expect(autoLoop("--fix-only", "1").stderr).toContain("did not run the harness's hooks");

    autoLoop("--cleanup");
    repository.write({ ".claude/settings.json": {} });
    repository.commit("Drop the hooks");
    repository.git("push", "--quiet", "origin", "main");

    expect(autoLoop("--fix-only", "1").stderr).toContain("the guard does not work on origin/main");
    expect([calls().length, hub().pulls]).toEqual([1, []]);
  });
});

describe("resuming", () => {
  test("a kill, an interrupt, the time limit and a refused push each lose nothing and repeat nothing", () => {
    const project = scriptedProject([
      analysis(finding("First"), finding("Second")),
      fix({ "src/a.js": "" }),
      { write: { "src/half.js": "" }, signal: "SIGKILL" },
      { signal: "SIGINT", hang: true },
      { hang: true },
      fix({ "src/b.js": "" }),
    ]);
    const { autoLoop, hub, repository, remote, worktree } = project;

    project.killAfter("issue create");
    expect(autoLoop().status).toBe(null);
    expect(autoLoop("--resume").status).toBe(null);
    expect(autoLoop("--resume").status).toBe(130);
    expect(autoLoop("--resume", "--max-minutes", "0.1", "--json").json().status).toBe("out-of-time");

    worktree.remove(".");
    repository.git("remote", "set-url", "--push", "origin", remote.at("missing"));
    expect(autoLoop("--resume", "--max-minutes", "10").stderr).toContain("git push failed");

    repository.git("remote", "set-url", "--push", "origin", remote.root);
    project.killAfter("pr create");
    expect(autoLoop("--resume").status).toBe(null);
    expect(statuses(autoLoop("--resume", "--json").json().findings)).toEqual(["filed", "filed"]);

    expect([hub().issues.length, hub().pulls.length]).toEqual([2, 1]);
    expect(project.changedFiles()).toEqual(["src/a.js", "src/b.js"]);
    expect(repository.git("for-each-ref", "refs/heads/auto-loop")).toBe("");
    expect(autoLoop("--resume").stderr).toContain("there is no run to resume");
  });

  test("--cleanup works on a damaged state, and keeps unpushed commits and folders that are not ours", () => {
    const { autoLoop, repository, worktree } = scriptedProject(
      [fix({ "src/a.js": "" }), fix({}, { outcome: "question" })],
      { issues: ["First", "Second"] },
    );
    autoLoop("--fix-only", "all");
    repository.write({ ".harness/local/auto-loop/state.json": "{" });

    expect(autoLoop("--resume").stderr).toContain("state.json: it is damaged");
    expect(autoLoop("--cleanup", "--dry-run").stdout).toContain("Would remove");
    expect(worktree.exists("src/a.js")).toBe(true);

    const { kept } = autoLoop("--cleanup", "--json").json();

    expect(worktree.exists(".")).toBe(false);
    expect(repository.git("log", "-1", "--format=%s", kept[0])).toBe("fix: First\n");

    worktree.write({ "mine.txt": "" });
    expect(autoLoop("--fix-only", "2").stderr).toContain("is in the way");
    autoLoop("--cleanup");
    expect(worktree.exists("mine.txt")).toBe(true);
  });
});
