import { assertKnownVersion, HarnessError } from "../../project/errors.ts";
import { isRecord } from "../../project/json/parse.ts";
import { parseWith } from "../../project/schema.ts";
import { parseYaml } from "../../project/yaml.ts";
import type { Assets } from "../assets.ts";
import { type Head, headSchema, PROFILE_VERSION, type Profile, profileSchema } from "./profile.ts";

export const GENERIC = "generic";

export interface StackFile {
  path: string;
  text: string;
}

/** The stack profiles: ours, and a team's own, which take the place of ours by id. */
export interface Catalogue {
  heads: Head[];
  teamIds: string[];
  has(id: string): boolean;
  get(id: string): Profile;
  title(id: string): string;
  /** The stack whose manifests make the workspaces that `id` lives in. Undefined for a tool of any language. */
  ecosystemOf(id: string): string | undefined;
}

const shipped = new WeakMap<Assets, Map<string, Entry>>();

interface Entry {
  head: Head;
  file: StackFile;
  profile?: Profile;
}

export function openCatalogue(assets: Assets, teamFiles: readonly StackFile[] = []): Catalogue {
  const team = teamFiles.map((file) => ({ file, head: parseProfile(file) }));
  const entries = new Map([...shippedEntries(assets), ...team.map((entry): [string, Entry] => [entry.head.id, entry])]);

  function entryFor(id: string): Entry {
    const entry = entries.get(id);
    if (entry) return entry;
    throw unknownStack(id, [...entries.keys()]);
  }

  function get(id: string): Profile {
    const entry = entryFor(id);
    entry.profile ??= parseProfile(entry.file);
    return entry.profile;
  }

  for (const { head, file } of team) {
    if (head.extends === undefined || (head.extends !== head.id && entries.has(head.extends))) continue;
    throw new HarnessError(`extends names "${head.extends}", which is not another stack`, {
      file: file.path,
      remedy: `Use one of: ${[...entries.keys()].join(", ")}.`,
    });
  }

  return {
    heads: [...entries.values()].map((entry) => entry.head),
    teamIds: team.map((entry) => entry.head.id),
    has: (id) => entries.has(id),
    get,
    title: (id) => entries.get(id)?.head.title ?? id,
    ecosystemOf: (id) => ecosystemOf(id, entries),
  };
}

function ecosystemOf(id: string, entries: Map<string, Entry>): string | undefined {
  const seen = new Set<Head>();
  for (let head = entries.get(id)?.head; head && !seen.has(head); head = entries.get(head.extends ?? "")?.head) {
    if (head.manifests.length > 0) return head.id;
    seen.add(head);
  }
  return undefined;
}

/** Parsing every profile whole would be a large part of an install's time, so only the heads are read at first. */
function shippedEntries(assets: Assets): Map<string, Entry> {
  const known = shipped.get(assets);
  if (known) return known;

  const entries = new Map<string, Entry>();
  for (const name of assets.list("stacks")) {
    const file = { path: `stacks/${name}`, text: assets.read(`stacks/${name}`) };
    const parsed = parseYaml(file.text.split("\n\n", 1).join(""), file.path);
    const head = parseWith(headSchema, parsed.value, parsed);
    entries.set(head.id, { head, file });
  }

  shipped.set(assets, entries);
  return entries;
}

function parseProfile(file: StackFile): Profile {
  const parsed = parseYaml(file.text, file.path);
  if (isRecord(parsed.value)) assertKnownVersion(file.path, parsed.value.version, PROFILE_VERSION);

  return parseWith(profileSchema, parsed.value, parsed);
}

/** The ids that a user means by names such as "Next.js", "go,docker" or "nextjs-django". */
export function resolveStackIds(names: readonly string[], catalogue: Catalogue): string[] {
  const ids = new Map<string, string>();
  for (const head of catalogue.heads) {
    for (const name of [head.title?.toLowerCase() ?? head.id, ...head.aliases]) ids.set(name, head.id);
  }
  for (const head of catalogue.heads) ids.set(head.id, head.id);

  const typed = names.flatMap((name) => name.split(",")).map((name) => name.trim().toLowerCase());
  const resolved = typed
    .filter((name) => name !== "" && name !== "auto")
    .flatMap((name) => (ids.has(name) ? [name] : name.split(/[-+ ]+/)))
    .map((name) => {
      const id = ids.get(name);
      if (id === undefined) throw unknownStack(name, [...new Set(ids.values())]);
      return id;
    });
  return [...new Set(resolved)];
}

function unknownStack(id: string, known: string[]): HarnessError {
  return new HarnessError(`"${id}" is not a known stack`, {
    remedy: `Use auto, the path of your own stack file, or any of: ${known.sort().join(", ")}.`,
  });
}
