import { describeError } from "../../../project/errors.ts";
import type { ShellDialect } from "../action.ts";
import { type Command, CREDENTIAL, type Effect, isKnown, type Line } from "../effect.ts";
import { assertFits, MAX_SCRIPT_DEPTH, type Spend } from "../limits.ts";
import type { Places } from "../places.ts";
import { interpretBash } from "./bash.ts";
import { isWindowsCommand } from "./cmdlets.ts";
import { interpretWindows } from "./powershell.ts";
import { run } from "./run.ts";
import type { Dialect, Scope, Trace } from "./scope.ts";
import { fitsParser } from "./size.ts";

interface Start {
  cwd: string;
  places: Places;
  spend: Spend;
}

/** All that a command line would do. With no dialect given it is bash, unless it is plainly meant for Windows. */
export function traceScript(script: string, dialect: ShellDialect | "bash" | undefined, start: Start): Effect[] {
  const follow = (as: Dialect): Effect[] => collect(start, (scope) => scope.trace.interpret(as, script, scope));

  if (dialect === "bash" || dialect === "powershell") return follow(dialect);

  const asBash = follow("bash");
  if (isForWindows(script, asBash)) {
    // Bash misreads the paths of such a line, but the commands that it saw still count.
    return [...follow("powershell"), ...asBash.filter((effect) => effect.kind === "run")];
  }
  if (dialect !== "either") return asBash;

  // PowerShell's reading misses the variables that bash sets, so only bash's reading reports an unknown folder.
  const asPowerShell = follow("powershell").filter((effect) => !deletesUnknownFolder(effect));
  return eitherOf([asBash, asPowerShell]);
}

function deletesUnknownFolder(effect: Effect): boolean {
  return effect.kind === "delete" && effect.recursive && !isKnown(effect.path);
}

/** The effects of every reading. What is bad syntax in only one shell was written for the other. */
function eitherOf(readings: readonly Effect[][]): Effect[] {
  const isBadSyntax = (effect: Effect): boolean => effect.kind === "unreadable" && effect.cause.includes(" syntax, ");

  const fitsNone = readings.every((effects) => effects.some(isBadSyntax));
  return readings.flat().filter((effect) => fitsNone || !isBadSyntax(effect));
}

function isForWindows(script: string, asBash: readonly Effect[]): boolean {
  const isBash = !asBash.some((effect) => effect.kind === "unreadable");

  return (
    asBash.some(({ kind, by }) => kind === "run" && !by.wrapper && isWindowsCommand(by)) ||
    /^(\$\w+ =|& |\$env:|\[System\.|\[IO\.|Invoke-Command )/i.test(script) ||
    (!isBash && /(^|[|;({] *)(Get|Set|New|Remove|Test|Invoke|Write)-[A-Z]/.test(script))
  );
}

export function traceCommand(command: Command, places: Places, spend: Spend): Effect[] {
  const { name, args, cwd, stdin, elevated, variables } = command;
  return collect({ cwd, places, spend }, (scope) =>
    run([name, ...args], { ...scope, stdin, elevated, variables: new Map(variables) }),
  );
}

function collect({ cwd, places, spend }: Start, follow: (scope: Scope) => string): Effect[] {
  const trace = newTrace(places, spend);
  const empty = { folders: [], variables: new Map(), functions: new Map(), stdin: "" };

  try {
    const shown = follow({ trace, cwd, ...empty, elevated: false });
    for (const trap of trace.atExit) trap();

    const source = shown.includes(CREDENTIAL) && trace.effects.find(({ by }) => by === trace.credentialSource);
    if (source && source.kind === "run") source.showsCredential = true;
  } catch (error) {
    // What was found up to here still counts: a denial outranks "ask".
    const cause = error instanceof RangeError ? "it is too large or nested too deeply" : describeError(error);
    trace.effects.push({ kind: "unreadable", cause });
  }
  return trace.effects;
}

function newTrace(places: Places, spend: Spend): Trace {
  let depth = 0;

  function interpret(dialect: Dialect, script: string, scope: Scope, storedAt?: Line): string {
    if (depth === MAX_SCRIPT_DEPTH) throw new Error(`it nests more than ${MAX_SCRIPT_DEPTH} shells`);
    if (dialect !== "bash" || !fitsParser(script)) assertFits(script.length);
    spend(1, script);

    const text = script.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
    depth++;
    try {
      return dialect === "bash"
        ? interpretBash(text, scope, storedAt)
        : interpretWindows(dialect, text, scope, storedAt);
    } finally {
      depth--;
    }
  }

  return { places, effects: [], files: new Map(), followed: new Set(), lines: new Map(), atExit: [], interpret, spend };
}
