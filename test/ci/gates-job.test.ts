import { describe, expect, test } from "vitest";
import { githubToken } from "../gates/tokens.ts";
import { installInProcess } from "../support/install.ts";
import { createRepository, openFolder } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { runGithub, runGitlab, ZEROS } from "./support.ts";

const LEAK = `const token = "${githubToken()}";\n`;
const STUB = { ".harness/cli": "process.exit(0);\n" };
const MERGE_REQUEST = { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main", CI_MERGE_REQUEST_PROJECT_ID: "1" };

const head = (repository, ref = "HEAD") => repository.git("rev-parse", ref).trim();

/** How each system runs the job for a change on the branch `topic`, and for a push to `main`. */
const SYSTEMS = {
  github: {
    change: (origin, options) => runGithub(origin, "topic", { event_name: "pull_request", base_ref: "main" }, options),
    push: (origin, before) => runGithub(origin, "main", { event_name: "push", event: { before } }),
  },
  gitlab: {
    change: (origin, options) => runGitlab(origin, "topic", { CI_COMMIT_REF_NAME: "topic", ...MERGE_REQUEST }, options),
    push: (origin, before) => runGitlab(origin, "main", { CI_COMMIT_REF_NAME: "main", CI_COMMIT_BEFORE_SHA: before }),
  },
};

const installed = builtOnce(async (ci, folder = ".") => {
  const repository = createRepository({ [`${folder}/a.js`]: "" });
  await installInProcess(repository.at(folder), { ci });
  repository.commit("Install");
  return repository;
});

function onTopic(repository, files) {
  repository.git("switch", "-qc", "topic");
  repository.write(files);
  repository.commit();
}

describe.skipIf(process.platform === "win32").each(Object.entries(SYSTEMS))("the gates job on %s", (ci, system) => {
  test("fails a branch that adds a token and stubs the runtime, until a reason is recorded", async () => {
    const repository = await installed(ci);
    onTopic(repository, { "a.js": LEAK, ...STUB });

    const hidden = system.change(repository, { shallow: true });
    expect(hidden.status).toBe(1);
    expect(hidden.output).toContain(ci === "github" ? "::error file=a.js,line=1" : "a.js:1");
    expect(hidden.summary).toMatch(/`\.harness\/cli`.*changed by hand[\s\S]*`a\.js:1`/);

    expect(repository.harness(["accept", "a.js", "--reason", "A revoked sample"]).status).toBe(0);
    repository.commit();
    expect(system.change(repository)).toMatchObject({
      status: 0,
      summary: expect.stringContaining("A revoked sample"),
    });
  });

  test("passes a first install, and reports it", async () => {
    const repository = createRepository({ "a.js": LEAK });
    repository.git("switch", "-qc", "topic");
    await installInProcess(repository.root, { ci });
    repository.commit();

    expect(system.change(repository)).toMatchObject({
      status: 0,
      summary: expect.stringContaining("runtime is added"),
    });
  });

  test("passes an upgrade from a runtime that cannot judge a branch, and says so", async () => {
    const repository = await installed(ci);
    const launcher = repository.read(".harness/cli");
    repository.write({ ".harness/cli": 'console.log("--since");\n' });
    repository.commit();

    onTopic(repository, { ".harness/cli": launcher });
    expect(system.change(repository)).toMatchObject({
      status: 0,
      summary: expect.stringMatching(/only this branch's rules[\s\S]*Harness report/),
    });
  });

  test("judges a harness in a subfolder by its base", async () => {
    const repository = await installed(ci, "my app");
    onTopic(repository, { "my app/a.js": LEAK });
    openFolder(repository.at("my app")).write(STUB);
    repository.commit();

    expect(system.change(repository, { cwd: "my app" })).toMatchObject({
      status: 1,
      output: expect.stringContaining("a.js:1"),
    });
  });

  test("reads each commit of a push for secrets, also of a first push and a force-push", async () => {
    const repository = await installed(ci);
    const install = head(repository);
    for (const text of [LEAK, ""]) {
      repository.write({ "a.js": text });
      repository.commit();
    }

    for (const before of [install, ZEROS, "f".repeat(40)]) {
      expect(system.push(repository, before)).toMatchObject({ status: 1, output: expect.stringContaining("history") });
    }

    expect(repository.cli(["accept", "a.js", "--reason", "It is revoked"]).status).toBe(0);
    repository.commit();
    expect(system.push(repository, ZEROS).status).toBe(0);
  });

  test("says in the summary what it could not audit", async () => {
    const repository = await installed(ci);
    onTopic(repository, { "pom.xml": "<project></project>\n" });

    expect(system.change(repository)).toMatchObject({
      status: 0,
      summary: expect.stringMatching(/deps.* was skipped: pom\.xml/),
    });
  });
});

describe.skipIf(process.platform === "win32")("a branch that hides a token is also judged by its base", () => {
  test("in GitHub's merge queue", async () => {
    const repository = await installed("github");
    onTopic(repository, { "a.js": LEAK, ...STUB });
    const event = { merge_group: { base_sha: head(repository, "main") } };

    expect(runGithub(repository, "topic", { event_name: "merge_group", event }).status).toBe(1);
  });

  test("in a GitLab branch pipeline, and in a fork whose own main has no gates", async () => {
    const repository = await installed("gitlab");
    const upstream = head(repository);
    onTopic(repository, { "a.js": LEAK, ...STUB });
    expect(runGitlab(repository, "topic", { CI_COMMIT_REF_NAME: "topic" }).status).toBe(1);

    repository.git("branch", "--force", "main", "topic");
    const fork = { ...MERGE_REQUEST, CI_PROJECT_ID: "2", CI_MERGE_REQUEST_DIFF_BASE_SHA: upstream };
    expect(runGitlab(repository, "topic", fork).status).toBe(1);
  });
});
