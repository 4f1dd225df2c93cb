import { type Command, CREDENTIAL, type Line, UNKNOWN } from "../effect.ts";
import type { Dialect, Scope, Trace } from "./scope.ts";

/** Marks what `follow` records as coming from a line, unless a line further in has claimed it. */
export function fromLine<T>(line: Line | undefined, { effects }: Trace, follow: () => T): T {
  if (!line) return follow();

  const start = effects.length;
  try {
    return follow();
  } finally {
    for (const effect of effects.slice(start)) effect.origin ??= line;
  }
}

/** A script, or a step of a task, that the repository holds. */
interface Stored {
  dialect: Dialect;
  text: string;
  /** Where the text starts. */
  entry: Line;
}

/** Follows stored text, and gives what it prints. Under the same conditions it is followed once, which ends a cycle. */
export function followStored({ dialect, text, entry }: Stored, by: Command, scope: Scope): string {
  const { trace } = scope;
  const key = JSON.stringify([entry, text, scope.cwd, scope.elevated, [...scope.variables]]);
  trace.spend(1, key);
  if (trace.followed.has(key)) return UNKNOWN;
  trace.followed.add(key);

  const [start, traps] = [trace.effects.length, trace.atExit.length];
  const output = fromLine(entry, trace, () => {
    try {
      const printed = trace.interpret(dialect, text, scope, entry);
      for (const trap of trace.atExit.splice(traps)) trap();
      return printed;
    } catch {
      // The agent cannot correct a script that only the guard fails to read. A spent budget throws again.
      trace.atExit.length = traps;
      trace.spend(0);
      return UNKNOWN;
    }
  });

  // Scripts start scripts. The outermost returns last, so `start` ends up naming the typed command.
  for (const effect of trace.effects.slice(start)) effect.start = { entry, by };
  // Every branch was taken, so the output is not what the script would really print.
  return output.includes(CREDENTIAL) ? CREDENTIAL : UNKNOWN;
}
