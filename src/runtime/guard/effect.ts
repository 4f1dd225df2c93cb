/** Stands in a word for text that only running the command would tell. A Unicode noncharacter, so no text has it. */
export const UNKNOWN = "\uFDD0";
/** Unknown text that comes from the network. */
export const DOWNLOAD = "\uFDD1";
/** Unknown text that is a credential. */
export const CREDENTIAL = `${UNKNOWN}\uFDD2`;
/** Unknown text that lists running processes. */
export const PROCESSES = `${UNKNOWN}\uFDD3`;

/** A file name that is not known. Unlike UNKNOWN alone, it cannot be the start of an absolute path. */
export const SOME_NAME = `_${UNKNOWN}`;

export function isKnown(text: string): boolean {
  return !text.includes(UNKNOWN) && !text.includes(DOWNLOAD);
}

type Variables = ReadonlyMap<string, readonly string[]>;

export type Host = "container" | "server";

/** One program with its words expanded, as it would start. */
export interface Command {
  /** In lower case, with no folder and no `.exe`. */
  name: string;
  /** It is started by a path that leads to none of the system's folders, as `bin/test` is. */
  isProjectFile?: boolean;
  args: readonly string[];
  cwd: string;
  variables: Variables;
  stdin: string;
  /** Under sudo or its like. */
  elevated: boolean;
  /** Where it runs, when that is not this machine's own file system. */
  host?: Host;
  /** Only its place among another program's words says that it runs. */
  isGuessed?: boolean;
  /** The command that starts this one, such as `timeout` or `npx`. */
  wrapper?: Command;
}

/** A write that keeps the rest of its file either only "adds" to it, or "edits" some of it. */
export type Extent = "adds" | "edits";

/** Paths are absolute, as `resolvePath` makes them, and may hold wildcards. `by` is absent for a file tool. */
export type FileEffect =
  /** `into` is the file that gets the text, or UNKNOWN for a substitution. Without it the text may be printed. */
  | { kind: "read"; path: string; into?: string; by?: Command }
  | { kind: "write"; path: string; content: string; replaced?: string; extent?: Extent; host?: Host; by?: Command }
  | { kind: "delete"; path: string; recursive: boolean; by?: Command };

export interface Line {
  file: string;
  line: number;
}

/** Set on what a script or a task of the repository does, as against what the agent typed. */
interface Source {
  /** The line that does it. */
  origin?: Line;
  /** The typed command that leads there, and the first line that it reaches. */
  start?: { by: Command; entry: Line };
}

/** One thing that an action would do. Shells and file tools are reduced to these, and rules look at nothing else. */
export type Effect = Source &
  (
    | FileEffect
    /** With `showsCredential`, a credential that the command prints reaches the agent. */
    | { kind: "run"; by: Command; showsCredential?: true }
    | { kind: "unreadable"; cause: string; by?: undefined }
  );

export function pathOf(effect: Effect): string | undefined {
  return "path" in effect ? effect.path : undefined;
}
