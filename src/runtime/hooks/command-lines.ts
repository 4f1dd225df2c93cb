// The lines that clients run. Most clients have one key for every system, so a line must mean the same in sh, in
// PowerShell 5.1, which has no `||`, and in cmd.exe, which passes what it does not know to the guard as spare arguments.
import { CLI, PATHS } from "../../project/paths.ts";
import { type HookEvent, hookArguments } from "./events.ts";

const NO_NODE =
  "The harness guard needs Node, which is not on the PATH of this client. Start the client from a terminal where node works, or install Node for the whole system.";

const NO_LAUNCHER =
  "The harness launcher is missing. Restore it with git, or restart the client if this branch has no harness.";

/** For a client that starts hooks at the root. */
export function commandFromRoot(client: string, event: HookEvent): string {
  return `${CLI} ${hookArguments(client, event)}`;
}

/** A case in which the launcher is not started, and what is done instead. Both are JavaScript. */
interface Exception {
  when: string;
  instead: string;
}

export interface Search {
  /** JavaScript for the folder to start from. */
  start?: string;
  /** The file that marks the root, if not the launcher. */
  sign?: string;
  /** They see the folder that was found as `dir`, and the launcher below it as `argv[1]`. */
  exceptions?: readonly Exception[];
}

export const DO_NOTHING = "process.stdin.resume()";

const REFUSE_WITHOUT_LAUNCHER: Exception = {
  when: "fs.existsSync(argv[1])===false",
  instead: `console.error('${NO_LAUNCHER}'),process.exit(2)`,
};

/**
 * For `node -e`, with the launcher's relative path as the first argument: looks upwards for the launcher and starts it.
 * The script holds nothing that a shell would expand between double quotes.
 */
function launcherSearch({ start = "process.cwd()", sign, exceptions = [] }: Search = {}): string {
  const wanted = sign === undefined ? "argv[1]" : `'${sign}'`;

  return [
    `let argv=process.argv,start=${start},dir=start`,
    `while(fs.existsSync(path.join(dir,${wanted}))===false&&dir>path.dirname(dir))dir=path.dirname(dir)`,
    "argv[1]=path.resolve(dir,argv[1])",
    [...exceptions.map(({ when, instead }) => `if(${when})${instead}`), "require(argv[1])"].join(";else "),
  ].join(";");
}

/** For a client that starts hooks in any folder and names the root in no variable. */
export function commandFromAnyFolder(client: string, event: HookEvent, search?: Search): string {
  return `node -e "${launcherSearch(search)}" ${PATHS.launcher} ${hookArguments(client, event)}`;
}

/** Node's arguments for our MCP server, which most clients start in their own folder, with no way to name the root. */
export function serverArguments(): string[] {
  return ["-e", launcherSearch(), PATHS.launcher, "mcp"];
}

/**
 * Adds the remedy to sh's "node: not found", which a client that was started from the desktop meets under nvm. It is a
 * spare argument, so the line stays one command for a client that pipes into it. PowerShell reads an unset variable.
 * Git Bash, where a subshell is slow, has WINDIR set and so starts none.
 */
export function explainingMissingNode(command: string): string {
  return `${command} "\${WINDIR-$(command -v node >/dev/null || echo '${NO_NODE}' >&2)}"`;
}

/**
 * Makes every failure end with `status`. Left alone, a missing Node is 127 in sh, and `pwsh -Command` turns 2 into 1
 * (https://github.com/Dicklesworthstone/destructive_command_guard/issues/183). After a success the difference is zero
 * in both: in sh `$true` is empty and `$?` is 0, and in PowerShell each counts as 1.
 */
export function failingWith(status: 1 | 2, command: string): string {
  return `${command} ; exit $((${status}*!!($true-$?)))`;
}

/** The guard's line for a client that stops a call for exit 2, and lets it run after any other failure. */
export function closedGuard(client: string, search: Search = {}): string {
  const exceptions = [...(search.exceptions ?? []), REFUSE_WITHOUT_LAUNCHER];
  return failingWith(2, explainingMissingNode(commandFromAnyFolder(client, "pre-tool", { ...search, exceptions })));
}
