import { assertKnownVersion, HarnessError } from "../../project/errors.ts";
import { isRecord } from "../../project/json/parse.ts";
import { forLatest } from "../../project/memo.ts";
import { parseWith } from "../../project/schema.ts";
import { parseYaml } from "../../project/yaml.ts";
import type { Assets } from "../assets.ts";
import { PREPARED_PROFILES } from "../prepared.ts";
import { PROFILE_VERSION, type Profile, profileSchema } from "./profile.ts";

export const GENERIC = "generic";

export interface StackFile {
  path: string;
  text: string;
}

/** The stack profiles: ours, and a team's own, which take the place of ours by id. */
export interface Catalogue {
  ids: string[];
  teamIds: string[];
  has(id: string): boolean;
  get(id: string): Profile;
  title(id: string): string;
  /** The stack whose manifests make the workspaces that `id` lives in. Undefined for a tool of any language. */
  ecosystemOf(id: string): string | undefined;
  /** The stacks that live in an ecosystem, or with undefined, in any. */
  stacksIn(ecosystem: string | undefined): Profile[];
}

/** A profile is validated when it is first needed. */
interface Entry {
  file: StackFile;
  parent?: string;
  profile?: Profile;
}

const shippedEntries = forLatest(listShipped);

export function openCatalogue(assets: Assets, teamFiles: readonly StackFile[] = []): Catalogue {
  const team = new Map(teamFiles.map(teamEntry));
  const entries = new Map([...shippedEntries(assets), ...team]);
  const ids = [...entries.keys()];

  for (const [id, { parent, file }] of team) {
    if (parent === undefined || (parent !== id && entries.has(parent))) continue;
    throw new HarnessError(`extends names "${parent}", which is not another stack`, {
      file: file.path,
      remedy: `Use one of: ${ids.join(", ")}.`,
    });
  }

  function entryFor(id: string): Entry {
    const entry = entries.get(id);
    if (entry) return entry;
    throw unknownStack(id, ids);
  }

  function get(id: string): Profile {
    const entry = entryFor(id);
    entry.profile ??= parseProfile(entry.file);
    return entry.profile;
  }

  function ecosystemOf(id: string, below: string[] = []): string | undefined {
    if (!entries.has(id) || below.includes(id)) return undefined;

    const { parent } = entryFor(id);
    if (parent !== undefined) return ecosystemOf(parent, [...below, id]);
    return get(id).manifests.length > 0 ? id : undefined;
  }

  return {
    ids,
    teamIds: [...team.keys()],
    has: (id) => entries.has(id),
    get,
    title: (id) => (entries.has(id) ? get(id).title : undefined) ?? id,
    ecosystemOf: (id) => ecosystemOf(id),
    stacksIn: (ecosystem) => ids.filter((id) => ecosystemOf(id) === ecosystem).map(get),
  };
}

function teamEntry(file: StackFile): [string, Entry] {
  const profile = parseProfile(file);
  const parent = profile.manifests.length > 0 ? undefined : profile.extends;
  return [profile.id, { file, parent, profile }];
}

function listShipped(assets: Assets): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const name of assets.list("stacks")) {
    const file = { path: `stacks/${name}`, text: assets.read(`stacks/${name}`) };
    entries.set(name.replace(/\.yaml$/, ""), { file, parent: /^extends: (\S+)$/m.exec(file.text)?.[1] });
  }
  return entries;
}

function parseProfile(file: StackFile): Profile {
  const prepared = PREPARED_PROFILES.get(file.text);
  if (prepared !== undefined) return JSON.parse(prepared);

  const parsed = parseYaml(file.text, file.path);
  if (isRecord(parsed.value)) assertKnownVersion(file.path, parsed.value.version, PROFILE_VERSION);

  return parseWith(profileSchema, parsed.value, parsed);
}

/** The stack with this id, title or alias, given in lower case. */
export function stackIdOf(name: string, catalogue: Catalogue): string | undefined {
  if (catalogue.has(name)) return name;
  return catalogue.ids.find(
    (id) => catalogue.title(id).toLowerCase() === name || catalogue.get(id).aliases.includes(name),
  );
}

/** The ids that a user means by names such as "Next.js", "go,docker" or "nextjs-django". */
export function resolveStackIds(names: readonly string[], catalogue: Catalogue): string[] {
  const idOf = (name: string): string | undefined => stackIdOf(name, catalogue);

  const typed = names.flatMap((name) => name.split(",")).map((name) => name.trim().toLowerCase());
  const resolved = typed
    .filter((name) => name !== "" && name !== "auto")
    .flatMap((name) => (idOf(name) ? [name] : name.split(/[-+ ]+/)))
    .map((name) => {
      const id = idOf(name);
      if (id === undefined) throw unknownStack(name, catalogue.ids);
      return id;
    });
  return [...new Set(resolved)];
}

function unknownStack(id: string, known: string[]): HarnessError {
  return new HarnessError(`"${id}" is not a known stack`, {
    remedy: `Use auto, the path of your own stack file, or any of: ${known.toSorted().join(", ")}.`,
  });
}
