import { manifestAt } from "../../../ecosystem/manifests/index.ts";
import { folderOf, joinPath, nameOf } from "../../../ecosystem/paths.ts";
import { ALL_READERS } from "../../../ecosystem/tasks/all-readers.ts";
import { canBeChecked, isSurelyTask } from "../../../ecosystem/tasks/checkable.ts";
import { type Call, callOf, openTasks } from "../../../ecosystem/tasks/index.ts";
import { allFolders, filesNamed, perTree, type Tree } from "../../../ecosystem/tree.ts";
import { code } from "../../../project/markdown.ts";
import type { Finding } from "../gate.ts";
import type { Instruction } from "./documents.ts";
import { type CommandMention, isStandIn } from "./mentions.ts";
import type { Places } from "./paths.ts";

const tasksOf = perTree((tree) => openTasks({ read: tree.read, readers: ALL_READERS }));

/** A script, target or recipe that the text tells the agent to run, and that its file does not declare. */
export function missingTasks(mention: CommandMention, instruction: Instruction, { now, earlier }: Places): Finding[] {
  const call = callOf(mention.words);
  const reader = ALL_READERS.find(({ runner }) => runner === call?.runner);
  const [name = ""] = call?.names ?? [];
  if (!call || !reader || !canBeChecked(call, mention.words) || isStandIn(name)) return [];

  const others = reader.files.flatMap((file) => filesNamed(now, file)).map(folderOf);
  const folders = foldersOf(call, mention, instruction, others, now);
  const declares = (tree: Tree, folder: string): boolean => {
    const found = tasksOf(tree).fileFor({ ...call, folder: undefined }, folder);
    return found !== undefined && (found.isOpen || !!found.error || found.tasks.some((task) => task.name === name));
  };
  if (folders.length === 0 || folders.some((folder) => declares(now, folder))) return [];

  const file = tasksOf(now).fileFor({ ...call, folder: undefined }, folders[0] ?? ".")?.file;
  const isGone = folders.some((folder) => declares(earlier, folder));
  if (!isGone) {
    const isMeantElsewhere = (folder: string): boolean =>
      declares(now, folder) && speaksOf(folder, mention, instruction);
    if (!file || mention.isTentative || !isSurelyTask(call) || others.some(isMeantElsewhere)) return [];
  }

  const where = call.packages?.length === 0 || !file ? `There is no ${reader.noun}` : `${file} has no ${reader.noun}`;
  const message = `${where} ${code(name)}, which ${code(mention.words.join(" "))} needs.`;
  return [{ rule: "missing-task", file: instruction.file, line: mention.line, message, identity: name }];
}

/** Where the call may find its task. Empty where that is not known, as after a `cd` into another repository. */
function foldersOf(call: Call, mention: CommandMention, { home }: Instruction, all: string[], tree: Tree): string[] {
  if (call.atRoot) return ["."];
  if (call.packages?.length === 0) return all;

  if (call.packages) {
    const namesOf = (folder: string): unknown[] => [
      folder,
      `./${folder}`,
      manifestAt(tree, joinPath(folder, "package.json"))?.name,
    ];
    return all.filter((folder) => call.packages?.some((filter) => namesOf(folder).includes(filter)));
  }

  // A workspace's own instructions often give commands to run from the root.
  const folders = [home, "."].map((start) => joinPath(start, mention.folder, call.folder ?? "."));
  return [...new Set(folders)].filter((folder) => allFolders(tree).has(folder));
}

/** Whether the command's section names a folder, and so may mean it to be run there. A rule's globs count too. */
function speaksOf(folder: string, { heading }: CommandMention, { kind, text, passages }: Instruction): boolean {
  const section = passages.filter((passage) => passage.heading === heading).map((passage) => passage.text);
  const words = (kind === "instructions" ? section.join("\n") : text).toLowerCase().split(/[^\w.-]+|\.(?!\w)/);
  return words.includes(nameOf(folder).toLowerCase());
}
