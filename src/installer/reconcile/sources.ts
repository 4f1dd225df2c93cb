import { isDeepStrictEqual } from "node:util";
import { PATHS } from "../../project/paths.ts";
import { isReformatting } from "../formats/equivalence.ts";
import type { AgentSource } from "../plan/artifact.ts";
import { type DiskView, readThrough } from "./disk.ts";
import type { Reconciled } from "./outcome.ts";

const SOURCE = new RegExp(`^\\${PATHS.sources}/((skills|rules|subagents|workflows)/|mcp\\.json$)`);

/**
 * The files under .agents/ as they will be once `outcomes` are applied. `files` is the repository's listing, so a
 * file that git ignores is not copied to where git would take it.
 */
export function agentSources(disk: DiskView, files: readonly string[], outcomes: readonly Reconciled[]): AgentSource[] {
  const byPath = new Map(outcomes.map((outcome) => [outcome.path, outcome]));
  const listed = files
    .filter((file) => file.startsWith(PATHS.sources))
    .flatMap((file) => throughLink(disk, file, files));
  const paths = [...new Set([...listed, ...byPath.keys()])]
    .filter((file) => SOURCE.test(file) && !isAgentsFile(disk, file))
    .sort();

  return paths.flatMap((path) => {
    const { next = readThrough(disk, path), base, owned } = byPath.get(path) ?? {};
    if (!next) return [];

    // A formatter's pass over a source is no reason to write its copies again.
    const isOurs = base !== undefined && isReformatting(path, next.bytes.toString(), base);
    const bytes = isOurs ? Buffer.from(base) : next.bytes;
    return [{ path, bytes, isOurs, isOwned: owned !== undefined, executable: Boolean(next.executable) }];
  });
}

/** A rule that AGENTS.md links to reaches every client as AGENTS.md, and a copy would be loaded beside it. */
function isAgentsFile(disk: DiskView, file: string): boolean {
  return file.startsWith(`${PATHS.sources}/rules/`) && isDeepStrictEqual(disk.locate(file), disk.locate("AGENTS.md"));
}

/** Git lists a link to a folder as one file. This gives the files that are reached through it. */
function throughLink(disk: DiskView, file: string, files: readonly string[]): string[] {
  const folder = disk.locateFolder(file);
  if ("obstacle" in folder) return [file];

  const inside = files.filter((other) => other.startsWith(`${folder.target}/`));
  // A file that is absent can pass for a folder, and it has to be read, in case it is only not checked out.
  return inside.length === 0 ? [file] : inside.map((other) => file + other.slice(folder.target.length));
}
