import { detect } from "detect-package-manager";
import { field, textsOf } from "../../ecosystem/fields.ts";
import { lockfilesOf } from "../../ecosystem/manifests/package-managers.ts";
import { foldersUp, joinPath } from "../../ecosystem/paths.ts";
import { hasFile } from "../../ecosystem/tree.ts";
import type { Workspace } from "../../project/config/workspaces.ts";
import type { PackageManager } from "./profile.ts";
import type { DetectedProject } from "./projects.ts";
import { type Site, shows } from "./signs.ts";

export interface ManagerInUse {
  profile: PackageManager;
  /** What runs a tool of the project: the wrapper script where there is one. */
  exec: string;
  /** What runs a tool that only the monorepo's root declares. */
  sharedExec: string;
  /** The version that `packageManager` or `devEngines` pins. */
  version?: string;
}

/** In order of trust: the `packageManager` field, a lockfile, other signs, the user's own manager, the default. */
export function findPackageManager(
  project: DetectedProject,
  site: Site,
  projects: DetectedProject[],
): ManagerInUse | undefined {
  const known = project.language.packageManagers;

  function use(profile: PackageManager, version?: string): ManagerInUse {
    const wrapped = profile.wrapper !== undefined && hasFile(site.tree, joinPath(project.folder, profile.wrapper));
    const exec = wrapped ? `./${profile.wrapper}` : profile.exec;
    // Yarn 2 and later let a member run only what it declares itself.
    const hasSettings = hasFile(site.tree, joinPath(project.home, ".yarnrc.yml"));
    const isStrict =
      profile.id === "yarn" && project.isMember && (hasSettings || Number.parseInt(version ?? "", 10) > 1);
    return { profile, version, exec, sharedExec: isStrict ? "yarn run -T -B" : exec };
  }

  for (const folder of foldersUp(project.folder)) {
    const [name, version] = pinnedManager(projects.filter((other) => other.folder === folder));
    const pinned = known.find((manager) => manager.id === name);
    if (pinned) return use(pinned, version);

    const locked = known.find((manager) =>
      [...lockfilesOf(manager.id), ...manager.lockfiles].some((file) => hasFile(site.tree, joinPath(folder, file))),
    );
    if (locked) return use(locked);

    const signalled = known.find((manager) => shows({ ...site, folder }, manager.detect));
    if (signalled) return use(signalled);
  }

  const fallback = known.find((manager) => manager.id === site.usersManager) ?? known.at(-1);
  return fallback && use(fallback);
}

/**
 * The JavaScript package manager that launched us. Failing that, and only for a project that is still to be made, one
 * that is installed here: an existing project with no lockfile says nothing for yarn just because this machine has it.
 */
export async function findUsersManager(root: string, isNewProject: boolean): Promise<string | undefined> {
  const launcher = process.env.npm_config_user_agent?.split("/")[0];
  if (launcher !== undefined || !isNewProject) return launcher;

  // The library runs `yarn --version`, which Corepack's shim would answer by downloading yarn.
  process.env.COREPACK_ENABLE_NETWORK = "0";
  return detect({ cwd: root });
}

/** The package manager that a folder had, or the nearest above it. With no workspace above, that of any Node workspace. */
export function formerManager(workspaces: readonly Workspace[], folder: string): string | undefined {
  const nearest = foldersUp(folder).flatMap((above) => workspaces.filter(({ path }) => path === above));
  return (nearest[0] ?? workspaces.find(({ stacks }) => stacks.includes("node")))?.packageManager;
}

function pinnedManager(projects: DetectedProject[]): (string | undefined)[] {
  const [pin = ""] = projects
    .flatMap((project) => project.manifests)
    .flatMap(({ data }) => {
      const [wanted] = [field(data, "devEngines", "packageManager")].flat();
      const declared = textsOf(field(wanted, "name")).map((name) => `${name}@${field(wanted, "version") ?? ""}`);
      return textsOf(field(data, "packageManager") ?? declared);
    });
  return /^(\w+)(?:@[\^~>= ]*(\d[\w.-]*))?/.exec(pin.trim().toLowerCase())?.slice(1) ?? [];
}
