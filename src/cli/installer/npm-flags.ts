import type { Command } from "commander";
import { HarnessError } from "../../project/errors.ts";

/** Flags that mean something to npm too, and may come from a user's own npm settings. */
const SHARED_WITH_NPM = ["yes", "dry-run", "force", "version", "help"];

/** What is left of our flags when `npm create harness` is run without `--`, and npm keeps them. */
export interface NpmFlags {
  dryRun: boolean;
  /** Also set by `npx --yes`, which is about npx's own prompt, so it counts only where nobody could be asked. */
  yes: boolean;
}

export function readNpmFlags(command: Command, env: NodeJS.ProcessEnv = process.env): NpmFlags {
  const kept = (name: string): string | undefined => env[`npm_config_${name.replaceAll("-", "_")}`];

  const names = command.options.map((option) => option.name().replace(/^no-/, ""));
  const swallowed = [...new Set(names)].filter((name) => !SHARED_WITH_NPM.includes(name) && kept(name) !== undefined);
  if (swallowed.length === 0) return { dryRun: kept("dry-run") === "true", yes: kept("yes") === "true" };

  // A flag's value reaches us as an argument, where it would be taken for the folder.
  const strays = [...command.args];
  const retyped = swallowed.map((name) => {
    const value = kept(name);
    if (value === "" || value === "false") return `--no-${name}`;
    if (value !== "true") return `--${name} ${value}`;

    const takesValue = command.options.some((option) => option.name() === name && option.required);
    return takesValue ? `--${name} ${strays.pop() ?? "<value>"}` : `--${name}`;
  });

  const others = ["yes", "dry-run"].filter((name) => kept(name) === "true").map((name) => `--${name}`);
  const words = [...(command.parent ? [command.name()] : []), ...strays, ...retyped, ...others];
  throw new HarnessError(`npm kept ${swallowed.map((name) => `--${name}`).join(", ")} for itself`, {
    remedy: `Run the same npm command, and end it with: -- ${words.join(" ")}`,
  });
}
