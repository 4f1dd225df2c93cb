import path from "node:path";
import * as z from "zod/mini";
import { assertKnownVersion, HarnessError, recovering } from "./errors.ts";
import { shortHash } from "./hash.ts";
import { isRecord, type Json, parseJson } from "./json/parse.ts";
import { forLatest } from "./memo.ts";
import { PATHS } from "./paths.ts";
import { parseWith } from "./schema.ts";
import { readText, withoutStyle } from "./text.ts";

export const MANIFEST_VERSION = 1;

// Uninstall deletes what the manifest lists, so a path may not climb out of the repository or into git's own folder.
const repositoryPath = z.string().check(z.refine((file) => !/^[/\\]|^\w:|(^|[/\\])\.(\.|git)([/\\]|$)/i.test(file)));
const keyPath = z.array(z.string());
const json = z.custom<Json>((value) => value !== undefined);

/**
 * One thing of ours in a user's JSON, YAML or TOML: the value of the key at `at`, the start of the text there, or an
 * item of the list there.
 */
const entry = z.union([
  z.strictObject({
    at: keyPath,
    value: json,
    /** In YAML, the key goes before the others. */
    first: z.optional(z.boolean()),
  }),
  z.strictObject({ at: keyPath, prefix: z.string() }),
  z.strictObject({
    at: keyPath,
    item: json,
    /** Text that only our item contains, by which it is still known after the user edits it. */
    marker: z.optional(z.string()),
    /** The format lets a lone value stand for a list of one, so such a value may be made into a list. */
    joinsLone: z.optional(z.boolean()),
  }),
]);

const ownedFile = z.object({
  policy: z.enum(["managed", "merged", "seeded", "block", "entries"]),
  /** Of what we last wrote. For merged files and blocks it is also the key of the merge base. */
  hash: z.optional(z.string()),
  /** The file did not exist before we wrote a block or entries into it. */
  created: z.optional(z.boolean()),
  /** The file was there before us, just as we would write it. It follows upgrades, and is never removed. */
  found: z.optional(z.boolean()),
  /** Line ends that we put before our block, to be taken out with it. */
  padding: z.optional(z.number()),
  entries: z.optional(z.array(entry)),
  /** Objects and lists that our entries needed: those we added, others with the layout they had, and lone values made into lists. */
  containers: z.optional(z.array(z.object({ at: keyPath, was: z.optional(z.string()), lone: z.optional(z.string()) }))),
});

const profile = z.object({
  profile_id: z.string(),
  installed_at: z.string(),
  version: z.string(),
  target_dir: z.string(),
  install_mode: z.enum(["copy", "symlink"]),
  checksum: z.string(),
  status: z.enum(["installed", "removed"]),
});

const pack = z.object({
  name: z.string(),
  source: z.string(),
  commit: z.optional(z.string()),
  /** For a team's pack, the hash of each file as it was rendered, by its path in the pack. */
  files: z.optional(z.record(z.string(), z.string())),
});

/** What the user gave by flag or in the wizard, where the config alone could not tell it from a detected value. */
const chosen = z.object({
  stacks: z.optional(z.array(z.string())),
  /** Stacks that were detected, and that the user left out. */
  droppedStacks: z.optional(z.array(z.string())),
  /** Each as "workspace:kind". */
  commands: z.optional(z.array(z.string())),
});

const manifestSchema = z.object({
  version: z.literal(MANIFEST_VERSION),
  /** The release of create-harness that wrote it. */
  generator: z.string(),
  updated: z.string(),
  profiles: z.array(profile),
  packs: z.optional(z.array(pack)),
  files: z.record(repositoryPath, ownedFile),
  /** Gates whose old findings went into the baseline. Turning one off and on again does not record more. */
  baselined: z._default(z.array(z.string()), []),
  /** The gates that were on by default in the release that wrote it. An upgrade turns on those that have come since. */
  defaultGates: z.optional(z.array(z.string())),
  chosen: z.optional(chosen),
  /** Hashes of the mismatches between config and files that an install saw and let stand. Session start skips them. */
  knownMismatches: z.optional(z.array(z.string())),
  /** Folders that were there, empty, before we wrote into them. */
  emptyFolders: z.optional(z.array(z.string())),
  /** Folders that held only our files when we first kept them out of the project's packages. */
  ownFolders: z.optional(z.array(z.string())),
});

export type Entry = z.output<typeof entry>;
export type OwnedFile = z.output<typeof ownedFile>;
export type SavedProfile = z.output<typeof profile>;
export type PackRecord = z.output<typeof pack>;
export type Chosen = z.output<typeof chosen>;
export type Manifest = z.output<typeof manifestSchema>;

/** Identifies content whatever its line ends, since git may convert them. */
export function contentHash(content: string | Buffer): string {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const lf = bytes.includes("\r\n") ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
  return shortHash(lf);
}

/** The hash of a managed or seeded file. It leaves out what the user's formatter may change. */
export function fileHash(file: string, bytes: Buffer): string {
  if (/\.(md|ya?ml)$/.test(file)) return contentHash(withoutStyle(bytes.toString()));
  if (!file.endsWith(".json")) return contentHash(bytes);

  try {
    return contentHash(JSON.stringify(JSON.parse(new TextDecoder().decode(bytes))));
  } catch {
    return contentHash(bytes);
  }
}

/** The manifest is corrupt or missing, and --force can rebuild it. */
export class DamagedManifest extends HarnessError {
  constructor(message: string, line?: number) {
    const remedy = `Restore it with \`git checkout HEAD -- ${PATHS.manifest}\`, or rebuild it with create-harness --force.`;
    super(message, { file: PATHS.manifest, line, remedy });
  }
}

/** A run asks for the same text more than once. */
export const parseManifest: (text: string) => Manifest = forLatest((text: string) => {
  const value = asCorruption(() => parseJson(text, PATHS.manifest));
  if (isRecord(value)) assertKnownVersion(PATHS.manifest, value.version, MANIFEST_VERSION);

  return asCorruption(() => parseWith(manifestSchema, value, { file: PATHS.manifest }));
});

export function readManifest(root: string): Manifest | undefined {
  const text = readText(path.join(root, PATHS.manifest));
  return text === undefined ? undefined : parseManifest(text);
}

function asCorruption<T>(read: () => T): T {
  return recovering(read, ({ message, details }) => {
    throw new DamagedManifest(`the manifest is corrupt: ${message}`, details.line);
  });
}
