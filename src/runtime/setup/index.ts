import type { Project } from "../../project/config/index.ts";
import { CLI } from "../../project/paths.ts";
import { disableClaudeLocal, enableClaudeLocal } from "../hooks/claude-local.ts";
import { disableGitHooks, enableGitHooks, wantsGitHooks } from "./git-hooks.ts";

/** Something that git does not carry to a clone, and so is turned on in each. */
export interface SetupStep {
  id: string;
  status: "enabled" | "unchanged" | "off" | "waiting";
  detail: string;
}

/** Brings this clone in line with the config. */
export function setUp(project: Project): SetupStep[] {
  return [gitHooks(project), ...claudeSubfolders(project)];
}

/** Undoes `setUp`. */
export function tearDown(root: string): void {
  disableGitHooks(root);
  disableClaudeLocal(root);
}

function claudeSubfolders(project: Project): SetupStep[] {
  const { root, config } = project;
  if (config.level < 4 || !config.agents.includes("claude")) {
    disableClaudeLocal(root);
    return [];
  }

  const status = enableClaudeLocal(project) ? "enabled" : "unchanged";
  return [{ id: "claude-subfolders", status, detail: "Claude Code is guarded when started in a subfolder, too." }];
}

function gitHooks(project: Project): SetupStep {
  const id = "git-hooks";
  if (!wantsGitHooks(project.config)) {
    disableGitHooks(project.root);
    return { id, status: "off", detail: "The config leaves git hooks off." };
  }

  const status = enableGitHooks(project);
  if (status !== "no-repository") return { id, status, detail: "The gates run before each commit." };
  return { id, status: "waiting", detail: `The commit check waits for git: run \`git init\`, then \`${CLI} setup\`.` };
}
