import { field, textsOf } from "../../ecosystem/fields.ts";
import { inAnyFolder, isException, pathMatcher } from "../../ecosystem/globs.ts";
import { recovering } from "../../project/errors.ts";
import { parseJson } from "../../project/json/parse.ts";
import { parseToml } from "../../project/toml.ts";
import type { Artifact } from "../plan/artifact.ts";
import type { Exclusion } from "./exclusions.ts";

/** What a packer's settings are read from. */
export interface Packaged {
  /** The team's files, without ours. */
  files: ReadonlySet<string>;
  /** Undefined for a file that is not among them. */
  read(file: string): string | undefined;
  exclusions: readonly Exclusion[];
}

/** What keeps our files out of one kind of package. Nothing, where the project does not publish that kind. */
export type Packer = (project: Packaged) => Artifact[];

/** The value at a path in a JSON or TOML file. A file that does not parse packs nothing, so it has no values. */
export function settingsOf({ read }: Packaged, file: string): (...at: string[]) => unknown {
  const parse = file.endsWith(".toml") ? parseToml : parseJson;
  const top = recovering<unknown>(
    () => parse(read(file) ?? "", file),
    () => undefined,
  );

  return (...at) => field(top, ...at);
}

/** Whether a list of what to pack names a file. Exceptions are left aside, because ours will be among them. */
export function namedBy(list: unknown, { anywhere }: { anywhere: boolean }): (file: string) => boolean {
  const globs = textsOf(list).filter((glob) => !isException(glob));
  return pathMatcher(anywhere ? globs.map(inAnyFolder) : globs);
}

export function addLines(path: string, items: readonly string[]): Artifact[] {
  return items.length > 0 ? [{ policy: "block", path, content: items.join("\n") }] : [];
}

export function addToList(path: string, at: string[], items: readonly string[]): Artifact[] {
  return items.length > 0 ? [{ policy: "entries", path, entries: items.map((item) => ({ at, item })) }] : [];
}
