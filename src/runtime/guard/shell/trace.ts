import { describeError } from "../../../project/errors.ts";
import type { Command, Effect } from "../effect.ts";
import type { Places } from "../places.ts";
import { interpretBash } from "./bash.ts";
import { isWindowsCommand } from "./cmdlets.ts";
import { interpretWindows } from "./powershell.ts";
import { run } from "./run.ts";
import type { Dialect, Scope, Trace } from "./scope.ts";

/** A step is about one command. */
const MAX_STEPS = 50_000;
const MAX_SCRIPT_DEPTH = 16;

/** All that a command line would do. With no dialect given it is bash, unless it uses Windows commands. */
export function traceScript(script: string, dialect: Dialect | undefined, cwd: string, places: Places): Effect[] {
  const follow = (as: Dialect): Effect[] => collect(cwd, places, (scope) => scope.trace.interpret(as, script, scope));

  const effects = follow(dialect ?? "bash");
  if (dialect) return effects;

  const commands = effects.filter((effect) => effect.kind === "run");
  const isWindows =
    commands.some(({ by }) => !by.wrapper && isWindowsCommand(by)) ||
    /^\s*(\$\w+ =|\$env:|\[System\.|\[IO\.)/i.test(script);
  return isWindows ? [...follow("powershell"), ...commands] : effects;
}

export function traceCommand({ name, args, cwd, stdin, elevated, variables }: Command, places: Places): Effect[] {
  return collect(cwd, places, (scope) =>
    run([name, ...args], { ...scope, stdin, elevated, variables: new Map(variables) }),
  );
}

function collect(cwd: string, places: Places, follow: (scope: Scope) => void): Effect[] {
  const trace = newTrace(places);
  const empty = { folders: [], variables: new Map(), functions: new Map(), stdin: "" };

  try {
    follow({ trace, cwd, ...empty, elevated: false, inContainer: false });
  } catch (error) {
    // What was found up to here still counts: a denial outranks "ask".
    const cause = error instanceof RangeError ? "it is nested too deeply" : describeError(error);
    trace.effects.push({ kind: "unreadable", cause });
  }
  return trace.effects;
}

function newTrace(places: Places): Trace {
  let spent = 0;
  let depth = 0;

  function spend(steps: number): void {
    spent += steps;
    if (spent > MAX_STEPS) throw new Error(`it takes more than ${MAX_STEPS} steps to follow`);
  }

  function interpret(dialect: Dialect, script: string, scope: Scope): string {
    if (++depth > MAX_SCRIPT_DEPTH) throw new Error(`it nests more than ${MAX_SCRIPT_DEPTH} shells`);
    spend(1 + script.length / 1024);

    const text = script.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
    const output = dialect === "bash" ? interpretBash(text, scope) : interpretWindows(dialect, text, scope);
    depth--;
    return output;
  }

  return { places, effects: [], files: new Map(), interpret, spend };
}
