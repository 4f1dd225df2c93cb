import { COMMAND_KINDS, type Workspace } from "../../../project/config/workspaces.ts";
import type { Missing } from "./choose.ts";

/** A line for each kind of command, for the wizard and `detect`. `asAside` styles the words for one that is missing. */
export function describeCommands(
  { path, commands }: Workspace,
  missing: readonly Missing[],
  asAside: (text: string) => string,
): string[] {
  const explained = missing.filter(({ workspace, reason }) => workspace === path && reason);
  if (Object.keys(commands).length === 0 && explained.length === 0) return ["  no commands yet"];

  return COMMAND_KINDS.map((kind) => {
    const reason = explained.find(({ command }) => command === kind)?.reason;
    return `  ${kind.padEnd(10)} ${commands[kind] ?? asAside(reason ? `missing: ${reason}` : "missing")}`;
  });
}
