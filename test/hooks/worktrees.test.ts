import path from "node:path";
import { describe, expect, test } from "vitest";
import { createRepository, openFolder } from "../support/repository.ts";
import { builtOnce } from "../support/shared.ts";
import { plantedKey } from "../support/tree.ts";

const installed = builtOnce(() => {
  const main = createRepository({ ".gitignore": "node_modules\n.claude/worktrees\n", "src/a.js": "" });
  main.git("branch", "before");
  main.install("--agents", "claude");
  main.commit();
  return main;
});

/** An installed repository with a linked worktree. Hooks start from the main checkout, as Claude Code starts them. */
function withWorktree(place, { from = "main" } = {}) {
  const main = installed();
  main.git("worktree", "add", "--quiet", "-b", "feature", place, from);

  const linked = openFolder(path.resolve(main.root, place));
  function hook(event, cwd, fields = {}) {
    const input = JSON.stringify({ session_id: "one", cwd, ...fields });
    const env = { CLAUDECODE: "1", CLAUDE_PROJECT_DIR: main.root };
    return JSON.parse(main.cli(["hook", "claude", event], { input, env }).stdout || "{}");
  }
  function decision(cwd, tool_name, tool_input) {
    return hook("pre-tool", cwd, { tool_name, tool_input }).hookSpecificOutput?.permissionDecision ?? "allow";
  }

  return { main, linked, hook, decision, shell: (cwd, command) => decision(cwd, "Bash", { command }) };
}

describe.each([".claude/worktrees/x", "../x"])("in a worktree at %s", (place) => {
  test("the guard protects that checkout and the main one, from either of them", () => {
    const { main, linked, decision, shell } = withWorktree(place);
    const writePolicy = (cwd, { at }) => decision(cwd, "Write", { file_path: at(".harness/policy.json"), content: "" });

    expect(shell(linked.root, "rm -rf *")).toBe("deny");
    expect(shell(linked.at("src"), `rm -rf '${linked.root}'`)).toBe("deny");
    expect(shell(linked.root, `rm -rf '${main.root}'`)).toBe("deny");
    expect(shell(main.root, `cd '${linked.root}' && rm -rf *`)).toBe("deny");
    for (const [cwd, checkout] of [
      [linked.root, linked],
      [linked.root, main],
      [main.root, linked],
    ]) {
      expect(writePolicy(cwd, checkout)).toBe(writePolicy(main.root, main));
    }
    expect(writePolicy(main.root, main)).not.toBe("allow");
    expect(shell(linked.root, "rm -rf node_modules")).toBe("allow");
  });

  test("session start and the stop gates look at that checkout alone", () => {
    const { main, linked, hook, decision } = withWorktree(place);
    expect(hook("session-start", linked.root).hookSpecificOutput.additionalContext).toContain("On branch feature");

    main.write({ "src/theirs.js": `const key = "${plantedKey()}";\n` });
    expect(hook("stop", linked.root)).toEqual({});

    decision(main.root, "Write", { file_path: linked.at("src/ours.js"), content: "" });
    linked.write({ "src/ours.js": `const key = "${plantedKey()}";\n` });
    const { reason } = hook("stop", linked.at("src"));
    expect(reason).toContain("src/ours.js");
    expect(reason).not.toContain("src/theirs.js");
  });
});

test("a worktree on a branch from before the harness follows the main checkout's rules", () => {
  const { linked, hook, shell } = withWorktree("../old", { from: "before" });

  expect(shell(linked.root, "rm -rf *")).toBe("deny");
  expect(shell(linked.root, "npm test")).toBe("allow");
  linked.write({ "src/ours.js": `const key = "${plantedKey()}";\n` });
  expect(hook("stop", linked.root).reason).toContain("src/ours.js");
});

test("another repository's policy does not apply to an agent that goes there", () => {
  const { shell } = withWorktree("../x");
  const other = createRepository();
  other.install("--preset", "permissive", "--agents", "claude");

  expect(shell(other.root, "npm publish")).not.toBe("allow");
});
