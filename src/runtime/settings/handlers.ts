import { simpleCommands } from "../../ecosystem/shell.ts";
import { type Setting, stringsOf, textOf } from "./setting.ts";

/** One registered hook. Clients list handlers under an event, either directly or in groups that share a matcher. */
export interface Handler {
  event: string;
  matcher?: string;
  setting: Setting;
}

/** The keys that hold a handler's command line, in one client or another. */
export const COMMAND_KEYS = ["command", "bash", "powershell"];

export function handlersIn(settings: Setting): Handler[] {
  const events = settings.get("hooks").children();

  return events
    .filter((event) => Array.isArray(event.value))
    .flatMap((event) =>
      event.children().flatMap((item) => {
        const group = item.get("hooks");
        const members = group.value === undefined ? [item] : group.children();
        return members.map((setting) => ({ event: event.key, matcher: textOf(item.get("matcher")), setting }));
      }),
    );
}

/** The words of a command line that could be paths in the repository, without a variable that names its root. */
export function pathsIn(commandLine: string): string[] {
  const fromRoot = commandLine.replace(/(\$\([^()]*\)|\$\{[^{}]*\}|\$(?:env:)?\w+|%\w+%)(["']*)[/\\]/g, ".$2/");
  // PowerShell starts a quoted path with &, which to bash is a command that is missing.
  const commands = simpleCommands(fromRoot.replace(/(^|;)\s*& /g, "$1"));

  return commands
    .flatMap(({ variables, words, redirects }) => [...variables, ...words, ...redirects])
    .flatMap((word) => word.split("="))
    .map((word) => word.replaceAll("\\", "/"))
    .flatMap((word) => (word.includes(" ") ? [word, ...word.split(/[\s;"']+/)] : [word]))
    .filter((word) => /[./]/.test(word) && !/^([/~$-]|\w+:)/.test(word))
    .map((word) => word.replace(/^(\.\/)+/, ""));
}

/** A handler's command with its separate arguments, for reading rather than running. */
export function commandLineOf(handler: Setting, key = "command"): string {
  return [...stringsOf(handler.get(key)), ...stringsOf(handler.get("args"))].join(" ");
}
