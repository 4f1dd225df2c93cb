import fs from "node:fs";
import path from "node:path";
import { HOOK_MANAGERS } from "../../ecosystem/hook-managers.ts";
import { rootsOf } from "../../project/checkouts.ts";
import { FROM_LEVEL } from "../../project/config/answers.ts";
import type { Config, Project } from "../../project/config/index.ts";
import { HarnessError } from "../../project/errors.ts";
import { PATHS } from "../../project/paths.ts";
import { forwardingFolder, isForwarding, startForwarding, stopForwarding } from "./forwarding.ts";
import { addLine, hasLine, isRunnable, removeLine, shellQuote, takesLine } from "./hook-file.ts";
import { type GitLayout, layoutOf } from "./layout.ts";
import { managerRunsCheck } from "./manager.ts";

/** What a pre-commit hook runs, after the path of the launcher. */
export const COMMIT_CHECK = "check --staged";

const LINE_MARK = "# create-harness";

export function wantsGitHooks(config: Config): boolean {
  return config.gitHooks && config.level >= FROM_LEVEL.gates;
}

/** Whether a commit in this clone would run our check. */
export function gitHooksActive(project: Project): boolean {
  const layout = layoutOf(project.root);
  return layout !== undefined && isActive(project, layout);
}

/** Turns our check on for this clone, beside any hook that is there. */
export function enableGitHooks(project: Project): "enabled" | "unchanged" | "no-repository" {
  const { root } = project;
  let layout = layoutOf(root);
  if (!layout) return "no-repository";
  if (isActive(project, layout)) return "unchanged";

  if (layout.hooksFolder !== forwardingFolder(layout.gitFolder) && isForwarding(root)) {
    stopForwarding(root, layout.gitFolder);
    layout = layoutOf(root) ?? layout;
  }

  const { gitFolder, hooksFolder, prefix } = layout;
  const inPlace = hooksFolder === path.join(gitFolder, "hooks") && takesLine(path.join(hooksFolder, "pre-commit"));
  const folder = inPlace ? hooksFolder : forwardingFolder(gitFolder);
  if (folder !== hooksFolder) startForwarding(root, layout);

  const hook = path.join(folder, "pre-commit");
  if (!takesLine(hook)) throw new HarnessError("our check cannot join this hook, so move it away", { file: hook });

  addLine(hook, checkLine(prefix));
  return "enabled";
}

/** Puts hooks and git config back as they were. */
export function disableGitHooks(root: string): void {
  const layout = layoutOf(root);
  if (!layout) return;

  const line = checkLine(layout.prefix);
  const displaced = Object.values(HOOK_MANAGERS).flatMap((manager) => manager.displacedHook ?? []);
  for (const name of ["pre-commit", ...displaced]) {
    const hook = path.join(layout.gitFolder, "hooks", name);
    removeLine(hook, line);
    // simple-git-hooks copies its command into the hook, where it would outlive the entry in package.json.
    if (layout.prefix === "") removeLine(hook, chainedCheck());
  }

  const forwarder = path.join(forwardingFolder(layout.gitFolder), "pre-commit");
  removeLine(forwarder, line);
  if (fs.existsSync(path.dirname(forwarder)) && !hasLine(forwarder, LINE_MARK)) stopForwarding(root, layout.gitFolder);
}

/** Whether another worktree has this harness too, and so still needs the hook that they share. */
export function isHookShared(root: string): boolean {
  const [, ...others] = rootsOf(root);
  return others.some((other) => fs.existsSync(path.join(other, PATHS.launcher)));
}

/** Our check in a form that can stand before another shell command. */
export function chainedCheck(): string {
  return `node ${PATHS.launcher} ${COMMIT_CHECK} || exit 1; `;
}

function isActive(project: Project, layout: GitLayout): boolean {
  const hook = path.join(layout.hooksFolder, "pre-commit");
  return isRunnable(hook) && (hasLine(hook, checkLine(layout.prefix)) || managerRunsCheck(project, layout));
}

/** Hooks are shared by every branch and worktree, and some of those may have no harness. */
function checkLine(prefix: string): string {
  const launcher = shellQuote(`./${prefix}${PATHS.launcher}`);
  return `if [ -f ${launcher} ]; then node ${launcher} ${COMMIT_CHECK} || exit 1; fi ${LINE_MARK}\n`;
}
