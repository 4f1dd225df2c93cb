import fs from "node:fs";
import path from "node:path";
import { installedRepository } from "../support/shared.ts";
import { snapshot } from "../support/tree.ts";

const IGNORED = { ".gitignore": "node_modules\ndist\n*.db\nuploads/\n" };

/** An installed repository, and an agent whose calls go to its hooks. Tests change the files themselves. */
export function withAgent(files = {}, { policy, flags = [] } = {}) {
  const repository = installedRepository(IGNORED, "--agents", "claude", "--no-hooks", ...flags);
  repository.write(files);
  if (policy) {
    repository.write({ ".harness/policy.json": { ...JSON.parse(repository.read(".harness/policy.json")), ...policy } });
  }
  repository.commit();
  return { repository, ...agentIn(repository) };
}

export function agentIn(repository, { session = "one", cwd = repository.root } = {}) {
  function hook(event, fields = {}) {
    const input = JSON.stringify({ session_id: session, cwd, ...fields });
    const { stdout } = repository.cli(["hook", "claude", event], { input, env: { CLAUDECODE: "1" } });
    return JSON.parse(stdout || "{}").hookSpecificOutput ?? {};
  }

  function call(tool_name, tool_input) {
    const answer = hook("pre-tool", { tool_name, tool_input });
    return { decision: answer.permissionDecision ?? "allow", reason: answer.permissionDecisionReason };
  }

  const undo = (...args) => repository.cli(["undo", ...args, "--json"], { cwd }).json();
  return {
    hook,
    call,
    undo,
    shell: (command) => call("Bash", { command }),
    checkpoints: () => undo("list").checkpoints,
  };
}

/** Every file's bytes and mode, and every link, outside .git and our local folder. */
export function filesOf(root) {
  const entries = Object.entries(snapshot(root, { skip: /^(\.git|\.harness\/local)$/ }));
  const modeOf = (file) => fs.lstatSync(path.join(root, file)).mode.toString(8);
  return Object.fromEntries(
    entries.filter(([file]) => !file.endsWith("/")).map(([file, text]) => [file, `${modeOf(file)} ${text}`]),
  );
}

/** Every file below a folder, with its bytes. */
export function bytesBelow(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => path.join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((file) => [path.relative(folder, file), fs.readFileSync(file, "latin1")]));
}
