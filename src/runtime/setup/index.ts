import { FROM_LEVEL } from "../../project/config/answers.ts";
import type { Project } from "../../project/config/index.ts";
import { describeError } from "../../project/errors.ts";
import { CLI } from "../../project/paths.ts";
import { disableGitHooks, enableGitHooks, isHookShared, wantsGitHooks } from "../git-hooks/index.ts";
import { disableClaudeLocal, enableClaudeLocal, isSharedThroughGit, LOCAL_SETTINGS } from "../hooks/claude-local.ts";
import { ignorePersonalSettings, isPackedByYarn1, stopIgnoringPersonalSettings } from "./personal-settings.ts";

/** Something that git does not carry to a clone, and so is turned on in each. */
export interface SetupStep {
  id: string;
  /** "waiting" is for a step that needs something from the user first, which `detail` names. */
  status: "enabled" | "unchanged" | "off" | "waiting";
  detail: string;
}

const STEPS: Record<string, (project: Project) => Omit<SetupStep, "id">> = {
  "git-hooks"(project) {
    if (!wantsGitHooks(project.config)) {
      disableGitHooks(project.root);
      return { status: "off", detail: "The config leaves git hooks off." };
    }

    const status = enableGitHooks(project);
    if (status !== "no-repository") return { status, detail: "The gates run before each commit." };
    return { status: "waiting", detail: `The commit check waits for git: run \`git init\`, then \`${CLI} setup\`.` };
  },

  "claude-subfolders"(project) {
    const { level, agents } = project.config;
    const wanted = level >= FROM_LEVEL.agentHooks && agents.includes("claude");

    if (wanted && isSharedThroughGit(project.root)) {
      const remedy = `run \`git rm --cached ${LOCAL_SETTINGS}\`, then \`${CLI} setup\``;
      return {
        status: "waiting",
        detail: `Git tracks the personal settings. To guard Claude Code in subfolders, ${remedy}.`,
      };
    }

    if (wanted && isPackedByYarn1(project.root)) {
      disableClaudeLocal(project.root);
      const remedy = `narrow \`files\` in package.json to what you publish, then run \`${CLI} setup\``;
      return {
        status: "waiting",
        detail: `Yarn 1 would publish ${LOCAL_SETTINGS}. To guard Claude Code in subfolders, ${remedy}.`,
      };
    }

    const changed = enableClaudeLocal(project);
    if (!wanted) {
      stopIgnoringPersonalSettings(project.root, isHookShared(project.root));
      return { status: "off", detail: "The config has no Claude Code hooks." };
    }

    ignorePersonalSettings(project.root);
    return { status: changed ? "enabled" : "unchanged", detail: "Claude Code is guarded when started in a subfolder." };
  },
};

/** Brings this clone in line with the config. A step that fails does not keep the others from running. */
export function setUp(project: Project): SetupStep[] {
  return Object.entries(STEPS).map(([id, run]) => {
    try {
      return { id, ...run(project) };
    } catch (error) {
      const [cause] = describeError(error).split("\n");
      return { id, status: "waiting", detail: `Mend this, then run \`${CLI} setup\`: ${cause}` };
    }
  });
}

/** Undoes `setUp`. */
export function tearDown(root: string): void {
  const shared = isHookShared(root);

  disableClaudeLocal(root);
  stopIgnoringPersonalSettings(root, shared);
  if (!shared) disableGitHooks(root);
}
