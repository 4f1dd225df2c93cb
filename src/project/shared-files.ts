import type { Config } from "./config/index.ts";
import { taggedFiles } from "./git.ts";
import { PATHS } from "./paths.ts";

/** The files that a clone will have, once the work at hand is committed. */
export interface SharedFiles {
  files: string[];
  /** The files of top folders in which git tracks nothing. Such a folder may be one person's scratch space. */
  private: string[];
}

/**
 * Sorts a listing, so that a harness is up to date in every clone or in none. Without `config`, and until the harness
 * and a first project are committed, an untracked folder is most likely the project itself.
 */
export function sharedFiles(root: string, listed: readonly string[], config?: Config): SharedFiles {
  const index = taggedFiles(root);
  const tracked = index.map(([, file]) => file);
  const deleted = new Set(index.flatMap(([tag, file]) => (tag === "R" ? file : [])));
  const present = listed.filter((file) => !deleted.has(file));

  const hasProject = config?.workspaces.some(({ stacks }) => !stacks.includes("generic"));
  if (!config || !hasProject || !tracked.includes(PATHS.config)) return { files: present, private: [] };

  const confirmed = [...config.workspaces.map(({ path }) => path), ...Object.keys(config.layout ?? {})];
  const known = new Set([...tracked, ...confirmed].map(topOf));
  // A hidden folder such as .husky/ holds a tool's settings.
  const isShared = (file: string): boolean => !file.includes("/") || file.startsWith(".") || known.has(topOf(file));

  return { files: present.filter(isShared), private: present.filter((file) => !isShared(file)) };
}

function topOf(file: string): string {
  return file.split("/", 1)[0] ?? "";
}
