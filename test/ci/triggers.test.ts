import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { openTree } from "../../src/ecosystem/tree.ts";
import { withCiTriggers } from "../../src/installer/detect/ci-triggers.ts";
import { configWith } from "../../src/project/config/index.ts";
import { installInProcess } from "../support/install.ts";
import { createRepository, openFolder, PACKAGE_BIN, PACKAGE_ROOT, temporaryFolder } from "../support/repository.ts";

const IN_REQUEST = '$CI_PIPELINE_SOURCE == "merge_request_event"';
const job = (fields) => JSON.stringify({ unit: { script: "make", ...fields } });
const workflow = (...rules) => JSON.stringify({ workflow: { rules }, unit: { rules: [{ if: IN_REQUEST }] } });

test("GitHub runs once for a pull request, in a merge queue, and for pushes to the default branch", async () => {
  const repository = createRepository();
  repository.git("branch", "-m", "canary");
  await installInProcess(repository.root);

  expect(parse(repository.read(".github/workflows/harness.yml")).on).toEqual({
    push: { branches: ["canary"] },
    pull_request: null,
    merge_group: null,
  });
});

test.each([
  [true, "a job's rule", job({ rules: [{ if: IN_REQUEST }] })],
  [true, "a job's rule on a variable", job({ rules: [{ if: "$CI_MERGE_REQUEST_IID" }] })],
  [true, "a job's rule with no condition", job({ rules: [{ changes: ["src/*"] }] })],
  [true, "only", job({ only: ["merge_requests"] })],
  [true, "an included file", "include: { local: /ci/*.yml }"],
  [true, "workflow rules", workflow({ if: IN_REQUEST }, { if: "$CI_COMMIT_BRANCH" })],
  [undefined, "jobs with no rules", job({})],
  [undefined, "a job for branches", job({ rules: [{ if: "$CI_COMMIT_BRANCH" }] })],
  [undefined, "a job that keeps out of them", job({ rules: [{ if: IN_REQUEST, when: "never" }, { when: "always" }] })],
  [undefined, "workflow rules that forbid them", workflow({ if: IN_REQUEST, when: "never" }, { when: "always" })],
  [
    undefined,
    "workflow rules that allow only some",
    workflow({ if: `${IN_REQUEST} && $A` }, { if: "$CI_COMMIT_BRANCH" }),
  ],
  [undefined, "a file that does not parse", "unit: ["],
])("merge request pipelines are %s with %s", (expected, _, pipeline) => {
  const files = { ".gitlab-ci.yml": pipeline, "ci/test.yml": job({ rules: [{ if: IN_REQUEST }] }) };
  const folder = openFolder(temporaryFolder());
  folder.write(files);

  const tree = openTree(folder.root, Object.keys(files));
  expect(withCiTriggers(configWith({}), tree, folder.root, true).gitlabMergeRequests).toBe(expected);
});

test("our GitLab jobs start no merge request pipeline alone, and join the project's once it has them", async () => {
  const repository = createRepository({ ".gitlab-ci.yml": "unit:\n  script: make\n" });
  const rules = () => parse(repository.read(".gitlab/ci/harness.yml"))[".harness"].rules;

  await installInProcess(repository.root);
  expect(rules()).toBeUndefined();

  repository.write({ ".gitlab-ci.yml": `${repository.read(".gitlab-ci.yml")}lint:\n  only: [merge_requests]\n` });
  await installInProcess(repository.root);
  expect(rules()).toMatchObject([{ if: IN_REQUEST }, { when: "never" }, { if: expect.stringContaining("BRANCH") }]);
});

describe.skipIf(process.platform === "win32")("the weekly upgrade", () => {
  const template = (name) => parse(fs.readFileSync(path.join(PACKAGE_ROOT, "templates/ci", name), "utf8"));
  const SCRIPTS = {
    github: template("github-upgrade.yml").jobs.upgrade.steps.find(({ name }) => name === "Upgrade").run,
    gitlab: template("gitlab-upgrade.yml")["harness-upgrade"].script[0],
  };

  function upgrade(repository, script, npx) {
    const bin = temporaryFolder();
    fs.writeFileSync(path.join(bin, "npx"), `#!/bin/sh\n${npx}\n`, { mode: 0o755 });

    const env = { PATH: `${bin}${path.delimiter}${process.env.PATH}`, RUNNER_TEMP: bin };
    return repository.run("bash", ["-e", "-c", script], { env }).status;
  }

  test.each(Object.entries(SCRIPTS))("on %s is red when npx fails", (_, script) => {
    expect(upgrade(createRepository(), script, "echo 'npm error 404' >&2; exit 1")).toBe(1);
  });

  test.each([
    ["github", template("github-upgrade.yml").jobs.upgrade.steps.at(-1).run],
    ["gitlab", SCRIPTS.gitlab],
  ])("on %s pushes its branch, and runs no git hook while it has the token", (_, script) => {
    const [repository, bin, server] = [createRepository({ "a.txt": "" }), temporaryFolder(), temporaryFolder()];
    const remote = path.join(server, "shop.git");
    repository.commit();
    repository.git("init", "--bare", remote);
    repository.git("-C", remote, "config", "receive.advertisePushOptions", "true");
    repository.git("remote", "add", "origin", remote);
    repository.write({ "upgraded.txt": "" });

    const program = (file, status) => fs.writeFileSync(file, `#!/bin/sh\nexit ${status}\n`, { mode: 0o755 });
    for (const name of ["npx", "gh"]) program(path.join(bin, name), 0);
    fs.mkdirSync(repository.at(".git/hooks"), { recursive: true });
    for (const name of ["pre-commit", "pre-push"]) program(repository.at(`.git/hooks/${name}`), 1);

    const gitlab = { CI_SERVER_PROTOCOL: "file", CI_SERVER_URL: "unused", CI_PROJECT_PATH: `${server}/shop` };
    const user = { GITLAB_USER_NAME: "CI", GITLAB_USER_EMAIL: "ci@example.com" };
    const env = { PATH: `${bin}${path.delimiter}${process.env.PATH}`, ...gitlab, ...user };

    expect(repository.run("bash", ["-e", "-c", script], { env })).toMatchObject({ status: 0 });
    expect(repository.git("-C", remote, "ls-tree", "--name-only", "harness/upgrade")).toContain("upgraded.txt");
  });

  test("is green on a conflict", async () => {
    const repository = createRepository();
    const file = ".github/workflows/harness.yml";
    await installInProcess(repository.root);
    repository.write({
      [file]: repository.read(file).replace(/branches:[\s\S]*?pull_request/, "branches: [a]\n  pull_request"),
    });
    repository.write({ ".harness/config.yaml": `${repository.read(".harness/config.yaml")}defaultBranch: b\n` });

    const said = repository.harness(["--yes"]);
    repository.commit();
    expect(said.status).toBe(1);

    for (const script of Object.values(SCRIPTS)) {
      expect(upgrade(repository, script, `exec "${process.execPath}" "${PACKAGE_BIN}" --yes`)).toBe(0);
    }
  });
});
