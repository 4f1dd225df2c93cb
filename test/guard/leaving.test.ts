import { expect, test } from "vitest";
import { review } from "../../src/runtime/guard/index.ts";
import { guarded } from "./support.ts";

const LAUNCHER = { ".harness/cli": "" };

function expectVerdicts(shell, asked, allowed) {
  for (const command of asked)
    expect(shell(command), command).toMatchObject({ decision: "ask", rule: "leave-harness" });
  for (const command of allowed) expect(shell(command).decision, command).toBe("allow");
}

test("a switch is asked about only where it ends on a commit without the harness", () => {
  const { repository, shell } = guarded();
  repository.write(LAUNCHER);
  repository.commit("Add the harness");
  repository.git("update-ref", "refs/remotes/origin/theirs", "main");
  repository.git("branch", "newer");
  repository.git("worktree", "add", "--quiet", "--detach", "../beside");

  expectVerdicts(
    shell,
    [
      "git switch main",
      "git checkout main --",
      "git checkout HEAD~1 && npm test",
      "git switch -c fix main",
      "git checkout -",
      "git switch theirs",
      "cd packages && git checkout main",
    ],
    [
      "git switch newer",
      "git checkout -b fix",
      "git switch main && npm test; git switch -",
      "git checkout main -- packages/api/index.js",
      "git checkout main packages/api/index.js",
      "git checkout packages/api/index.js",
      "git -C ../beside checkout main",
      "git worktree add ../old main",
      "git stash -u",
    ],
  );
});

test("from a linked worktree, only a switch in the checkout that the hooks start from is asked about", () => {
  const { repository } = guarded();
  repository.write(LAUNCHER);
  repository.commit("Add the harness");
  repository.git("worktree", "add", "--quiet", "--detach", "../beside");
  const ruleFor = (command) =>
    review([{ kind: "shell", command, cwd: repository.at("../beside") }], repository.root).refused?.refusal.rule;

  expect(["git switch main", "git -C ../demo switch main"].map(ruleFor)).toEqual([undefined, "leave-harness"]);
});

test("an install that is not committed stays through a switch, and is asked about before it is stashed", () => {
  const { repository, shell } = guarded();
  repository.write(LAUNCHER);

  expectVerdicts(
    shell,
    ["git stash -u", "git stash push --include-untracked -m wip", "git stash save -a wip"],
    ["git switch main", "git stash", "git stash push -u -- packages", "git stash -u && npm test; git stash pop"],
  );
});
