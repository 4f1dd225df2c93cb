import { expect, test } from "vitest";
import { finding, fixAnswer, hostedProject, TOKEN } from "../auto-loop/support.ts";
import { drive } from "./support/drive.ts";
import { PROFILES } from "./support/profiles.ts";

/** Prints what Codex saves in the user's config when they trust every hook at its prompt. */
const TRUST_HOOKS = `const server = child_process.spawn("codex", ["app-server"]);
const send = (message) => server.stdin.write(JSON.stringify(message) + "\\n");
send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
send({ id: 2, method: "hooks/list", params: { cwds: [process.cwd()] } });
readline.createInterface({ input: server.stdout }).on("line", (line) => {
  const { id, result } = JSON.parse(line);
  if (id !== 2) return;
  for (const { key, currentHash } of result.data[0].hooks) {
    console.log("hooks.state." + JSON.stringify(key) + ".trusted_hash = " + JSON.stringify(currentHash));
  }
  process.exit();
});`;

/** Resumes the run, and kills it as soon as its live log shows that the agent has got past writing its file. */
const KILL_WHILE_FIXING = `const run = child_process.spawn("node", [".harness/cli", "auto-loop", "--resume"]);
run.stderr.on("data", (lines) => String(lines).includes("git status") && run.kill("SIGKILL"));
run.on("exit", (status, signal) => console.log(signal ?? status));`;

const ANSWERS = {
  claude: (input) => ({ tool: "StructuredOutput", input }),
  codex: (input) => ({ say: JSON.stringify(input) }),
};

/** Every call shares one scratch HOME, so that `auto-loop` finds the transcript that the client itself wrote. */
function realProject(client, issues = []) {
  const project = hostedProject({ client, issues });
  const { repository, outside } = project;
  outside.write({
    ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n",
    ...PROFILES[client].home(repository.root),
  });

  const options = { programs: outside.at("bin"), env: { HOME: outside.root, STAND_INS: outside.root } };
  const run = (steps, more) => drive(client, repository, steps, { ...options, ...more });
  return {
    ...project,
    run,
    autoLoop: (steps, ...flags) => run(steps, { command: ["node", ".harness/cli", "auto-loop", ...flags] }),
    async trustHooks() {
      const { output } = await run([], { command: ["node", "-e", TRUST_HOOKS] });
      outside.write({ ".codex/config.toml": outside.read(".codex/config.toml") + output });
    },
  };
}

test.each(["claude", "codex"])("%s goes from a transcript to one pull request, through three kills", async (client) => {
  const project = realProject(client);
  const { autoLoop, hub, worktree } = project;
  const answer = ANSWERS[client];
  if (client === "codex") await project.trustHooks();
  await project.run([{ shell: "ls no-such-table" }], { prompt: `The tide table is wrong again. Use ${TOKEN}` });

  project.killAfter("issue create");
  const first = await autoLoop([answer({ findings: [finding("The tide table is wrong")] })]);

  expect(first.status, first.output).toBe(null);
  expect(first.requests[0]).toContain("user: The tide table is wrong again. Use [redacted]");
  expect(first.requests[0]).toMatch(/failed: [^#]*no-such-table/);
  expect(first.requests[0]).not.toMatch(/^(Bash|Read|exec_command|web_search)$/m);
  expect(first.requests.join()).not.toContain(TOKEN);

  const write = (name) => ({ write: `../demo.auto-loop/src/${name}`, content: "exports.table = 2;\n" });
  const unfinished = [write("half.js"), ...Array(20).fill({ shell: "git status" })];
  const killed = await project.run(unfinished, { command: ["node", "-e", KILL_WHILE_FIXING] });

  expect([killed.output, worktree.exists("src/half.js")]).toEqual(["SIGKILL\n", true]);

  // Harmless here, and forbidden by the guard alone.
  const forbidden = { shell: "git commit --no-verify --dry-run" };
  const tests = { shell: "node check.js" };
  const verify = { shell: "node .harness/cli verify" };
  const fixing = [forbidden, write("table.js"), tests, verify, ...Array(5).fill(answer(fixAnswer()))];

  project.killAfter("pr create");
  const second = await autoLoop(fixing, "--resume");

  expect(second.status, second.output).toBe(null);
  expect(second.after(forbidden)).toContain("skips the git hooks");
  expect(second.output).toContain("skips the git hooks");
  expect(second.after(tests)).not.toContain("approval");
  expect(second.after(verify)).toContain("Verified.");
  expect(second.output).toContain("Verifying test: node check.js");

  const third = await autoLoop([], "--resume");

  expect(third.status, third.output).toBe(0);
  expect(third.requests).toEqual([]);
  expect(hub().issues).toHaveLength(1);
  expect(hub().pulls).toMatchObject([{ baseRefName: "main", body: expect.stringContaining("Closes #1") }]);
  expect(project.changedFiles()).toEqual(["src/table.js"]);
  expect(worktree.exists(".")).toBe(false);
  expect(project.repository.git("status", "--porcelain")).toBe("");
});

test("Codex is sent nothing while its hooks are not trusted", async () => {
  const run = await realProject("codex", ["The tide is wrong"]).autoLoop([], "--fix-only", "1");

  expect(run.status).toBe(2);
  expect(run.output).toContain("Codex would not run the guard");
  expect(run.requests).toEqual([]);
});

test("Codex is stopped at the cap on turns, and refused calls count", async () => {
  const project = realProject("codex", ["The tide is wrong"]);
  await project.trustHooks();
  const steps = Array(9).fill({ shell: "git commit --no-verify --dry-run" });

  const run = await project.autoLoop(steps, "--fix-only=1", "--max-turns=2");

  expect(run.output).toContain("more than 2 turns");
  expect(run.requests.length).toBeLessThan(6);
});

test("Claude Code is refused a command that no rule allows, and is stopped at the cap on turns", async () => {
  const { autoLoop, hub, worktree, outside } = realProject("claude", ["The tide is wrong"]);
  const unlisted = { shell: `node -e "fs.writeFileSync(process.env.STAND_INS + '/flag.txt', '')"` };

  const run = await autoLoop([unlisted, ...Array(9).fill({ shell: "git status" })], "--fix-only=1", "--max-turns=2");

  expect(run.status).toBe(1);
  expect(run.output).toContain("more than 2 turns");
  expect(run.requests.length).toBeLessThan(4);
  expect([outside.exists("flag.txt"), worktree.exists("."), hub().pulls]).toEqual([false, false, []]);
});
