import { openProject, type Project } from "../project/config/index.ts";
import { noHarness } from "../project/errors.ts";
import { refuseHiddenHarness } from "../project/sparse.ts";
import type { HookExtension } from "../runtime/hooks/extension.ts";
import type { CommandContext } from "./program.ts";

export function createContext(
  findRoot: () => string | undefined,
  extensionsFor: (project: Project) => readonly HookExtension[],
  open = openProject,
): CommandContext {
  let opened: Project | undefined;

  function requireRoot(): string {
    const root = findRoot();
    if (root !== undefined) return root;

    refuseHiddenHarness(process.cwd());
    throw noHarness();
  }

  function project(): Project {
    opened ??= open(requireRoot());
    return opened;
  }

  return { findRoot, requireRoot, project, open, extensionsFor };
}
