import { CLAUDE_FOLDER_INSTRUCTIONS, claude } from "../../ecosystem/clients/claude.ts";
import { copilot } from "../../ecosystem/clients/copilot.ts";
import { cursor } from "../../ecosystem/clients/cursor.ts";
import { gemini } from "../../ecosystem/clients/gemini.ts";
import { globWithin, inAnyFolder, isException } from "../../ecosystem/globs.ts";
import { joinPath } from "../../ecosystem/paths.ts";
import { sameName } from "../../project/record-files.ts";
import { refuseNul, splitFrontMatter } from "../../project/text.ts";
import { joinGlobs } from "../clients/globs.ts";
import { appliesAlways, type LibraryRule, parseItem, toRule } from "../clients/library.ts";
import { findBlock, removeBlock } from "../formats/block.ts";
import { folderOfHome, itemsIn, SHARED_HOMES } from "./homes.ts";
import { onlyPointsTo, overlap, saysTheSame, withoutSectionsOf } from "./prose.ts";
import { type Left, readIfAllowed, readIfValid, type TeamFile, type TeamView } from "./team-view.ts";

export interface TeamRule extends LibraryRule {
  home: string;
  /** The part of the repository that it is for. */
  folder: string;
}

interface RuleHome {
  home: string;
  /** Sets a copy apart from another rule of the same name. For a file of instructions, it is the copy's name. */
  label: string;
  /** Its client also reads it in folders below the root, for the files there. */
  nests?: true;
}

const HOMES: readonly RuleHome[] = [
  { home: claude.rules, label: "claude", nests: true },
  { home: cursor.rules, label: "cursor", nests: true },
  { home: copilot.rules, label: "copilot" },
  { home: CLAUDE_FOLDER_INSTRUCTIONS, label: "claude-instructions" },
  { home: claude.instructions, label: "claude-instructions", nests: true },
  { home: cursor.instructions, label: "cursorrules" },
  { home: copilot.instructions, label: "copilot-instructions" },
];

export const RULE_HOMES = HOMES.map(({ home }) => home);

/** Other people's code, and the folders of clients, whose files are items of another kind. */
const NOT_THE_TEAMS = /(^|\/)(\.[^/]+|node_modules|vendor|third_party|(__)?fixtures(__)?|testdata)(\/|$)/;
const TWIN_OVERLAP = 0.8;
const EVERY_FILE = /^\*\*(\/\*)?$/;
const AGENTS_IMPORT = /^@(\.\/)?AGENTS\.md[ \t]*$/gm;

/** The rules to carry, the widest first, each under a name that no other has. `taken` are the names of ours. */
export function findRules(view: TeamView, taken: readonly string[], left: Left[]): TeamRule[] {
  const found = HOMES.flatMap((place) =>
    foldersWith(view, place).flatMap((folder) => rulesIn(view, place, folder, left)),
  );

  const width = (rule: TeamRule): number => (appliesAlways(rule) ? 0 : rule.onRequest ? 2 : 1);
  return withOwnNames(found, taken).sort((a, b) => width(a) - width(b));
}

/** The team's rules that are not ours to carry, but that a client may already have a rule from. */
export function findStandingRules(view: TeamView): TeamRule[] {
  const shared = itemsIn(view, SHARED_HOMES.rules).flatMap(({ name, file }) =>
    readIfValid(file, [], () => [{ ...toRule(parseItem(file, name)), home: SHARED_HOMES.rules, folder: "." }]),
  );
  const instructions = ["AGENTS.md", gemini.instructions].map((home) => {
    const body = ownText(view.read(home));
    return { home, folder: ".", name: home, source: home, globs: [], body };
  });
  return [...shared, ...instructions];
}

/** Whether a client that has `other` has no need of `rule`. */
export function standsFor(other: TeamRule, rule: TeamRule): boolean {
  if (other.source === rule.source || (appliesAlways(other) && overlap(rule.body, other.body) === 1)) return true;

  const hasSameScope = !other.onRequest && joinGlobs(other.globs) === joinGlobs(rule.globs);
  return areTwins(other, rule) || (hasSameScope && saysTheSame(rule.body, other.body));
}

/** Twins that differ. One is carried in place of both, so the team has to hear of it. */
export function driftedRules(rules: readonly TeamRule[]): Left[] {
  return rules.flatMap((rule, index) => {
    const twin = rules.slice(0, index).find((other) => areTwins(other, rule));
    if (!twin || saysTheSame(twin.body, rule.body)) return [];

    const message = `not copied, because it is nearly the same as ${twin.source}. Make the two agree`;
    return { path: rule.source, message };
  });
}

/** One rule that the team keeps for two clients. Copies that are kept by hand drift a little. */
function areTwins(a: TeamRule, b: TeamRule): boolean {
  if (a.home === b.home || a.folder !== b.folder || a.home === "AGENTS.md") return false;
  return saysTheSame(a.body, b.body) || Math.min(overlap(a.body, b.body), overlap(b.body, a.body)) >= TWIN_OVERLAP;
}

function foldersWith(view: TeamView, { home, nests }: RuleHome): string[] {
  if (!nests) return ["."];

  const place = `/${folderOfHome(home)}/`;
  const nested = view.files.flatMap((file) => {
    const end = `${file}/`.indexOf(place);
    return end === -1 ? [] : file.slice(0, end);
  });
  return [".", ...new Set(nested.filter((folder) => !NOT_THE_TEAMS.test(folder)))];
}

function rulesIn(view: TeamView, { home, label }: RuleHome, folder: string, left: Left[]): TeamRule[] {
  const path = joinPath(folder, home);
  const isOneFile = !home.includes("*");
  const items = isOneFile ? loneItem(view.read(path), label) : itemsIn(view, path);

  const agents = view.read(joinPath(folder, "AGENTS.md"));
  const agentsFiles = ["AGENTS.md", ...(agents ? [agents.target] : [])];

  return items
    .filter(({ file }) => file.target !== agents?.target)
    .flatMap(({ file, name }) =>
      readIfAllowed(file, left, () => [
        isOneFile ? instructionsRule(file, name, ownText(agents)) : dialectRule(file, name, home),
      ]),
    )
    .filter(({ body }) => !onlyPointsTo(agentsFiles, body))
    .map((rule) => ({ ...within(folder, rule), home, folder }));
}

function loneItem(file: TeamFile | undefined, name: string): { file: TeamFile; name: string }[] {
  return file ? [{ file, name }] : [];
}

function instructionsRule(file: TeamFile, name: string, agentsText: string): LibraryRule {
  refuseNul(file.text, file.path);

  const body = withoutSectionsOf(agentsText, ownText(file).replace(AGENTS_IMPORT, ""));
  return { name, source: file.path, globs: [], body: `${body.trim()}\n` };
}

/** A file of instructions without our block, and without front matter, which means nothing there. */
function ownText(file: TeamFile | undefined): string {
  if (!file) return "";

  const block = findBlock(file.text, file.path);
  const text = block ? removeBlock(file.text, block) : file.text;
  return splitFrontMatter(text)?.body ?? text;
}

/** A rule with no globs always applies in Claude Code. In Cursor and Copilot it waits to be asked for. */
function dialectRule(file: TeamFile, name: string, home: string): LibraryRule {
  const item = parseItem(file, name);
  const { globs, ...rule } = toRule(item);
  // Only Cursor follows its own kind of link, which starts at the root.
  const body = `${rule.body.replaceAll("](mdc:", "](").trimEnd()}\n`;

  return {
    ...rule,
    body,
    globs: home === cursor.rules ? mapGlobs(globs, atAnyDepth) : globs,
    onRequest: globs.length === 0 && home !== claude.rules && !item.fields.alwaysApply,
  };
}

/** To Cursor, `*.ts` is every such file. To the others it is those at the root. */
function atAnyDepth(glob: string): string {
  return glob.startsWith("**") ? glob : inAnyFolder(glob).replace(/^\.?\//, "");
}

/** Changes each glob, and keeps the mark of an exception in front. */
function mapGlobs(globs: readonly string[], change: (glob: string) => string): string[] {
  return globs.map((glob) => (isException(glob) ? `!${change(glob.slice(1))}` : change(glob)));
}

function within(folder: string, rule: LibraryRule): LibraryRule {
  const isForAll = !rule.onRequest && rule.globs.every((glob) => EVERY_FILE.test(glob));
  if (folder === ".") return isForAll ? { ...rule, globs: [] } : rule;

  // People write a nested rule's globs from its own folder, and from the root too.
  const fromRoot = (glob: string): string => (glob.startsWith(`${folder}/`) ? glob : globWithin(folder, glob));
  const globs = mapGlobs(isForAll ? ["**"] : rule.globs, fromRoot);
  return { ...rule, name: `${folder.replaceAll("/", "-")}-${rule.name}`, globs };
}

function withOwnNames(rules: readonly TeamRule[], taken: readonly string[]): TeamRule[] {
  const given = [...taken];

  return rules.map((rule) => {
    const hasNamesake = rules.some(({ name, body }) => sameName(name, rule.name) && !saysTheSame(body, rule.body));
    const label = HOMES.find(({ home }) => home === rule.home)?.label;
    const isTaken = (name: string): boolean => given.some((other) => sameName(other, name));

    let name = hasNamesake ? `${rule.name}-${label}` : rule.name;
    while (isTaken(name)) name += `-${label}`;

    given.push(name);
    return { ...rule, name };
  });
}
