import * as z from "zod/mini";
import { type Client, hasBuiltInCommand, pathOfItem } from "../../ecosystem/clients/client.ts";
import { parseDocument, withFrontMatter } from "../../ecosystem/clients/front-matter.ts";
import { splitGlobs } from "../../ecosystem/globs.ts";
import { uniqueBy } from "../../project/collections.ts";
import { builtInPack, type ClientId, FROM_LEVEL } from "../../project/config/answers.ts";
import { parseWith } from "../../project/schema.ts";
import { plainText } from "../../project/text.ts";
import type { AgentSource, Artifact, MergedArtifact, PlanInput } from "../plan/artifact.ts";
import { isMergeable } from "../plan/packs.ts";

interface Item {
  /** The file's name, without .md. */
  name: string;
  description?: string;
  body: string;
  /** The file that it comes from. */
  source: string;
}

export interface LibraryRule extends Item {
  /** Empty for a rule that always applies, or is on request. */
  globs: string[];
  /** The agent reads it when its description fits the task, or the user names it. */
  onRequest?: boolean;
  /** Copilot has it only through Claude Code's copy. */
  servesCopilot?: boolean;
}

export interface Subagent extends Item {
  description: string;
  /** Claude Code's tool names. Undefined grants every tool. */
  tools?: string[];
  disallowedTools?: string[];
  /** The whole file. */
  text: string;
}

/** In its body, $ARGUMENTS stands for what the user typed after the command. */
export interface LibraryCommand extends Item {
  /** It comes from one of our own packs. */
  isBuiltIn?: boolean;
}

export interface SkillFile extends AgentSource {
  /** Relative to the skills folder. */
  name: string;
}

/** What is under .agents/, in no client's dialect. */
export interface Library {
  rules: LibraryRule[];
  /** The files that a copy of each skill needs. */
  skillFiles: SkillFile[];
  subagents: Subagent[];
  commands: LibraryCommand[];
}

/** What one client lacks of the items that the team keeps for the others. */
export interface Share extends Omit<Library, "skillFiles"> {
  /** The servers in our list that came from the team's files, and that it has by itself. */
  ownServers: string[];
}

export type Shares = Partial<Record<ClientId, Share>>;

const SKILLS = ".agents/skills/";

const list = z.nullish(z.union([z.string(), z.array(z.string())], "must be a list, or text with commas"));
const fieldsSchema = z.object({
  name: z.optional(z.unknown()),
  description: z.nullish(z.string()),
  globs: list,
  paths: list,
  applyTo: list,
  alwaysApply: z.nullish(z.boolean()),
  tools: list,
  disallowedTools: list,
});

type Fields = z.output<typeof fieldsSchema>;
export type ParsedItem = Item & { text: string; fields: Fields };

export function readLibrary(input: PlanInput, sources: readonly AgentSource[]): Library {
  const sorted = input.config.level < FROM_LEVEL.skills ? [] : sources.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const builtIn = builtInSources(input, sorted);

  return {
    rules: documentsIn("rules", sorted).map(toRule),
    skillFiles: skillFiles(sorted),
    subagents: documentsIn("subagents", sorted).map(toSubagent),
    commands: documentsIn("workflows", sorted).map((item) => ({ ...item, isBuiltIn: builtIn.has(item.source) })),
  };
}

/** The library as one client gets it. Our commands give way to its own: where it has a /run, ours is /harness-run. */
export function libraryFor(client: Client, library: Library, share?: Share): Library {
  const commands = library.commands.map((command) =>
    command.isBuiltIn && hasBuiltInCommand(client, command.name)
      ? { ...command, name: `harness-${command.name}` }
      : command,
  );
  // A subagent or a command of the team's takes the place of a pack's.
  const joined = <T extends Item>(theirs: T[] | undefined, ours: T[]): T[] =>
    uniqueBy([...(theirs ?? []), ...ours], ({ name }) => name);

  return {
    rules: [...library.rules, ...(share?.rules ?? [])],
    skillFiles: library.skillFiles,
    subagents: joined(share?.subagents, library.subagents),
    commands: joined(share?.commands, commands),
  };
}

export function appliesAlways({ globs, onRequest }: LibraryRule): boolean {
  return globs.length === 0 && !onRequest;
}

/** A client's copy of an item. `pattern` is from the client's record. */
export function copyOf({ name, source }: Item, pattern: string, content: string): MergedArtifact {
  return { policy: "merged", path: pathOfItem(pattern, name), content, source };
}

/** A copy of one file of a skill. `pattern` is the folder of skills, from the client's record. */
export function skillFileCopy(pattern: string, file: SkillFile): Artifact {
  const copy = { path: pathOfItem(pattern, file.name), source: file.path, executable: file.executable || undefined };
  return isMergeable(file)
    ? { ...copy, policy: "merged", content: plainText(file.bytes) }
    : { ...copy, policy: "managed", content: file.bytes };
}

/** Commands in Claude Code's form, which OpenCode and Pi share. */
export function commandCopies(pattern: string, commands: readonly LibraryCommand[]): MergedArtifact[] {
  return commands.map((command) => {
    const text = withFrontMatter({ description: command.description }, command.body);
    return copyOf(command, pattern, text);
  });
}

/** For a client that has no placeholder, and sends what the user typed along with the command. */
export function promptWithoutArguments({ body }: LibraryCommand): string {
  return body.replaceAll("$ARGUMENTS", "(what the user wrote after the command)");
}

/** The files of our own packs, less those in whose place the team has its own. */
function builtInSources({ packs = [] }: PlanInput, sources: readonly AgentSource[]): Set<string> {
  const files = packs.flatMap(({ source, files }) => (builtInPack(source) ? files : []));
  const planned = new Set(files.map(({ path }) => `.agents/${path}`));
  return new Set(sources.flatMap(({ path, isOwned }) => (isOwned && planned.has(path) ? path : [])));
}

function documentsIn(folder: string, sources: readonly AgentSource[]): ParsedItem[] {
  const prefix = `.agents/${folder}/`;
  const files = sources.filter(({ path }) => path.startsWith(prefix) && /(?<!\/readme)\.md$/i.test(path));

  // Not every client looks into subfolders.
  return files.map((file) => parseItem(file, file.path.slice(prefix.length, -".md".length).replaceAll("/", "-")));
}

export function parseItem({ path, bytes }: Pick<AgentSource, "path" | "bytes">, name: string): ParsedItem {
  const text = plainText(bytes);
  const { body, origin, fields: written } = parseDocument(text, path);
  const fields = parseWith(fieldsSchema, written, origin);

  return { name, source: path, text, fields, body, description: fields.description?.trim() || undefined };
}

export function toRule({ fields, ...item }: ParsedItem): LibraryRule {
  const globs = fields.alwaysApply ? [] : (itemsOf(fields.globs ?? fields.paths ?? fields.applyTo) ?? []);
  return { ...item, globs, onRequest: globs.length === 0 && fields.alwaysApply === false };
}

export function toSubagent({ fields, ...item }: ParsedItem): Subagent {
  const tools = { tools: itemsOf(fields.tools), disallowedTools: itemsOf(fields.disallowedTools) };
  return { ...item, ...tools, description: item.description ?? item.name };
}

function itemsOf(value: Fields["globs"]): string[] | undefined {
  return typeof value === "string" ? splitGlobs(value) : (value ?? undefined);
}

function skillFiles(sources: readonly AgentSource[]): SkillFile[] {
  const skills = sources.filter(({ path }) => /^\.agents\/skills\/[^/]+\/SKILL\.md$/i.test(path));

  return skills.flatMap((skill) => {
    const instructions = plainText(skill.bytes);
    // A client drops a skill with broken front matter, and says nothing.
    if (!skill.isOurs) parseDocument(instructions, skill.path);

    const folder = skill.path.slice(0, -"SKILL.md".length);
    // A file that the skill names by its full path is read from there.
    const needed = sources.filter(
      ({ path }) => path === skill.path || (path.startsWith(folder) && !instructions.includes(path)),
    );
    return needed.map((file) => ({ ...file, name: file.path.slice(SKILLS.length) }));
  });
}
