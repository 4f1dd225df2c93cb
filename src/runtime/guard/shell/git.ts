import { parseArguments, splitAssignment } from "../arguments.ts";
import type { Command } from "../effect.ts";
import { resolvePath } from "../places.ts";

export interface GitCall {
  /** The subcommand; empty when the program is not git. */
  verb: string;
  args: string[];
  cwd: string;
  /** Configuration for this one call, by lower-case key. */
  settings: Map<string, string>;
}

export function parseGit({ name, args, cwd, variables }: Command): GitCall {
  const settings = new Map<string, string>();
  if (name !== "git") return { verb: "", args: [], cwd, settings };

  const options = parseArguments(args, "-C -c --git-dir --work-tree --namespace --config-env", true);
  for (const [key, value] of options.values("-c --config-env").map(splitAssignment)) {
    settings.set(key.toLowerCase(), value ?? "");
  }
  for (const [variable, [key = ""]] of variables) {
    if (!variable.startsWith("GIT_CONFIG_KEY_")) continue;
    settings.set(key.toLowerCase(), variables.get(variable.replace("KEY", "VALUE"))?.[0] ?? "");
  }

  const [verb = "", ...rest] = options.operands;
  return { verb, args: rest, cwd: options.values("-C").reduce(resolvePath, cwd), settings };
}
