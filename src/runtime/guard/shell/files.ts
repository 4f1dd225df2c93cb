import { isOneOf } from "../arguments.ts";
import { type Command, type Extent, UNKNOWN } from "../effect.ts";
import { realPath, resolvePath } from "../places.ts";
import { ANY_DEPTH } from "./find.ts";
import type { Scope } from "./scope.ts";

/** The files that a program touches, as its command line names them. */
export interface Touched {
  reads?: readonly string[];
  writes?: readonly string[];
  /** What it writes, when that is known. */
  content?: string;
  extent?: Extent;
  deletes?: readonly string[];
  recursive?: boolean;
}

/** Where images usually keep the project. */
const CONTAINER_WORKDIR = /^\/(usr\/src\/app|var\/www\/html|app|code|src|work|workspace)(?=\/|$)/;

export function locate(file: string, { cwd, host, trace }: Scope): string {
  trace.spend(0, file);
  // A search at any depth is judged at the top folder, where the protected files and most .env files are.
  const path = resolvePath(cwd, file.replace(ANY_DEPTH, "/"));
  return host === "container" && file.startsWith("/") ? path.replace(CONTAINER_WORKDIR, () => trace.places.root) : path;
}

/** What an earlier command of this action put in a file, or in the pipe. Files on disk are not opened. */
export function contentOf(file: string, scope: Scope): string {
  if (isOneOf(file, "/dev/null /dev/zero")) return "";

  const content = isOneOf(file, "- /dev/stdin") ? scope.stdin : (scope.trace.files.get(locate(file, scope)) ?? UNKNOWN);
  scope.trace.spend(0, content);
  return content;
}

export function readFile(file: string, scope: Scope, by?: Command): string {
  scope.trace.spend(2);
  scope.trace.effects.push({ kind: "read", path: locate(file, scope), by });
  return contentOf(file, scope);
}

/** Notes where the text goes that was read since the effect at `start`. */
export function markReads(start: number, into: string, { trace }: Scope): void {
  for (const effect of trace.effects.slice(start)) if (effect.kind === "read") effect.into ??= into;
}

export function writeFile(file: string, content: string, scope: Scope, how: { extent?: Extent; by?: Command }): void {
  if (isOneOf(file, "/dev/null /dev/stdout /dev/stderr - $null nul NUL")) return;

  const { files, effects, spend } = scope.trace;
  const path = locate(file, scope);
  spend(4, content);
  files.set(path, (how.extent === "adds" ? (files.get(path) ?? "") : "") + content);
  effects.push({ kind: "write", path, content, host: scope.host, ...how });
}

export function deleteFile(file: string, recursive: boolean, scope: Scope, by: Command): void {
  if (file === "" || scope.disposable) return;

  // With a slash at its end, a link stands for the folder that it points to.
  const path = file.endsWith("/") ? realPath(locate(file, scope)) : locate(file, scope);
  scope.trace.spend(4);
  scope.trace.effects.push({ kind: "delete", path, recursive, by });
}
