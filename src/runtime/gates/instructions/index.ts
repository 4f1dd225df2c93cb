import { instructionPlace } from "../../../ecosystem/clients/instruction-files.ts";
import { nameOf } from "../../../ecosystem/paths.ts";
import { ALL_READERS } from "../../../ecosystem/tasks/all-readers.ts";
import type { Tree } from "../../../ecosystem/tree.ts";
import { uniqueBy, without } from "../../../project/collections.ts";
import { recovering } from "../../../project/errors.ts";
import { filesInLog, splitNul, tryGit } from "../../../project/git.ts";
import { contentHash, fileHash, readManifest } from "../../../project/manifest.ts";
import { memoised, once } from "../../../project/memo.ts";
import { includedFor } from "../engine/exclusions.ts";
import type { Finding, Finished, Gate, GateContext } from "../gate.ts";
import { missingTasks } from "./commands.ts";
import { type Instruction, readInstructions, realName, withoutLinks } from "./documents.ts";
import { describeLoads, pastLimits } from "./load.ts";
import { mentionsIn } from "./mentions.ts";
import { brokenImports, emptyScopes, linkAbove, missingPath, type Places, type Suspect } from "./paths.ts";
import { malformed } from "./skills.ts";

/** How far back a check of the whole tree looks for files that are gone. */
const RECENT_COMMITS = 200;

export const instructions: Gate = {
  id: "instructions",
  summary: "What agents are told is still true",
  start(context) {
    if (!mayMatter(context)) return { skipped: "no instruction or task has changed, and no file is gone" };

    const all = readInstructions(context);
    if (all.length === 0) return { skipped: "no instructions for agents" };

    return { finish: async () => inspectAll(all, context) };
  },
};

/** Most commits only add or edit code, and so can make no instruction false. Any Markdown may be imported. */
function mayMatter({ scope, paths, deleted = [] }: GateContext): boolean {
  const declaresTasks = (file: string): boolean => ALL_READERS.some(({ files }) => files.includes(nameOf(file)));
  const isRead = (file: string): boolean => /\.(md|mk|just)$/.test(file) || instructionPlace(file) !== undefined;
  return scope.kind === "tree" || deleted.length > 0 || paths.some((file) => isRead(file) || declaresTasks(file));
}

function inspectAll(all: readonly Instruction[], context: GateContext): Finished {
  const { root, config, scope } = context;
  const isIncluded = includedFor(config, "instructions");
  const isOurs = asInstalled(root);
  const checked = withoutLinks(all).filter((each) => isIncluded(each.file) && !isOurs(each));

  const changed = new Set(context.paths);
  const earlier = earlierTree(context);
  const places = { root, now: context, earlier, workspaces: config.workspaces.map(({ path }) => path) };

  // In a file that the change leaves alone, only what the change made false is its concern.
  const suspects = checked.flatMap((instruction) => {
    const found = falsehoodsIn(instruction, places);
    if (found.length === 0 || scope.kind === "tree" || changed.has(instruction.file)) return found;
    return without(found, falsehoodsIn(instruction, { ...places, now: earlier }), findingKey);
  });

  const isAboutSize = all.some(({ kind, file }) => kind === "instructions" && changed.has(file));
  const tooLong = isAboutSize ? pastLimits(all, context).filter(({ file }) => isIncluded(file)) : [];
  const findings = [...withoutIgnored(suspects, context), ...tooLong];
  return { findings, checked: checked.length, remark: describeLoads(all, context) };
}

function falsehoodsIn(instruction: Instruction, places: Places): Suspect[] {
  const { paths, commands } = mentionsIn(instruction.passages);

  const found = [
    ...malformed(instruction),
    ...emptyScopes(instruction, places),
    ...brokenImports(instruction, places),
    ...paths.flatMap((mention) => missingPath(mention, instruction, places)),
    ...commands.flatMap((mention) => missingTasks(mention, instruction, places)),
  ];
  return uniqueBy(found, findingKey);
}

function findingKey({ rule, line, identity }: Finding): string {
  return `${rule} ${line} ${identity}`;
}

/** A file that is just as the installer wrote it is either ours or a client's copy, whose source is checked. */
function asInstalled(root: string): (instruction: Instruction) => boolean {
  const owned = recovering(
    () => readManifest(root)?.files,
    () => undefined,
  );

  const documents = Object.entries(owned ?? {}).filter(([file]) => instructionPlace(file));
  const records = new Map(documents.map(([file, record]) => [realName(root, file), record]));

  return ({ file, text }) => {
    const { policy, hash } = records.get(file) ?? {};
    const isWhole = policy === "merged" || policy === "managed";
    return isWhole && (hash === contentHash(text) || hash === fileHash(file, Buffer.from(text)));
  };
}

/** The tree with what the change removed put back. For the whole tree, that is what recent commits removed too. */
function earlierTree({ root, scope, paths, deleted = [], allPaths, read, readBefore }: GateContext): Tree {
  const changed = new Set([...paths, ...deleted]);
  const staged = (): string[] =>
    splitNul(tryGit(root, ["diff", "--cached", "--no-renames", "--relative", "--name-only", "-z"]) ?? "");
  const recent = (): string[] => [...staged(), ...(filesInLog(root, [`--max-count=${RECENT_COMMITS}`]) ?? [])];

  return {
    allPaths: once(() => new Set([...allPaths(), ...deleted, ...(scope.kind === "tree" ? recent() : [])])),
    read: memoised((file: string) => (changed.has(file) ? readBefore?.(file) || undefined : read(file))),
  };
}

/** What git ignores is made by a build or by each developer, and so is absent from many checkouts. */
function withoutIgnored(suspects: readonly Suspect[], context: GateContext): Finding[] {
  // Git refuses the whole list for one path that is outside the repository or behind a link.
  const isInside = (name: string): boolean => !name.startsWith("..") && linkAbove(name, context) === undefined;
  // Git cannot tell that an absent name is a folder's, so it is asked about a file in there too.
  const forms = ({ meanings = [] }: Suspect): string[] =>
    meanings.filter(isInside).flatMap((name) => (/\w\.\w+$/.test(name) ? name : [name, `${name}/file`]));

  const input = suspects.flatMap(forms).join("\0");
  const output = input && tryGit(context.root, ["check-ignore", "--no-index", "-z", "--stdin"], { input });
  const ignored = new Set(splitNul(output ?? ""));
  return suspects.filter((suspect) => !forms(suspect).some((name) => ignored.has(name)));
}
