import { clientNamed } from "../../ecosystem/clients/index.ts";
import { field } from "../../ecosystem/fields.ts";
import { HOOK_MANAGERS } from "../../ecosystem/hook-managers.ts";
import { hasFile, namesIn, type Tree } from "../../ecosystem/tree.ts";
import { CLIENT_IDS, type ClientId, HOOK_MANAGER_IDS, type HookManagerId } from "../../project/config/answers.ts";
import type { Place } from "./survey.ts";

/** The agent clients that the repository has files for. */
export function findAgents(tree: Tree): ClientId[] {
  const possible = [...tree.allPaths()].filter((file) => file.startsWith(".") || !file.includes("/"));
  const isPresent = (sign: string): boolean =>
    possible.some((file) => (sign.endsWith("/") ? file.startsWith(sign) : file === sign));
  return CLIENT_IDS.filter((id) => {
    const { signs, instructions } = clientNamed(id);
    return signs.concat(instructions ?? []).some(isPresent);
  });
}

export interface HookSetup {
  hookManager?: HookManagerId;
  /** The file that our check is added to. */
  hookManagerFile?: string;
}

/** A `prepare` script that installs husky, with the folder that it names in place of .husky. */
const INSTALLS_HUSKY = /\bhusky(?: install)?(?: +(?:\.\/)?([\w.][\w./-]*))?\s*(?:$|[|&;])/;

export function findHookManager({ site, parts }: Place): HookSetup {
  const manifest = parts.flatMap((part) => part.manifests).find(({ file }) => file === "package.json")?.data;
  const prepare = INSTALLS_HUSKY.exec(String(field(manifest, "scripts", "prepare")));

  const folders = [prepare?.[1]?.replace(/\/$/, "") ?? [], ".husky"].flat();
  const huskyFolder = folders.find((folder) => namesIn(site.tree, folder).length > 0);
  if (huskyFolder) return { hookManager: "husky", hookManagerFile: `${huskyFolder}/pre-commit` };

  for (const hookManager of HOOK_MANAGER_IDS) {
    const hookManagerFile = HOOK_MANAGERS[hookManager].configs.find((file) => hasFile(site.tree, file));
    // A config that is code cannot be added to, and hides the others. Each clone's own hook then takes our check.
    if (hookManagerFile) return /\.[cm]?js$/.test(hookManagerFile) ? {} : { hookManager, hookManagerFile };
  }

  if (field(manifest, "simple-git-hooks")) return { hookManager: "simple-git-hooks", hookManagerFile: "package.json" };
  return prepare && !prepare[1] ? { hookManager: "husky", hookManagerFile: ".husky/pre-commit" } : {};
}
