import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { splitWords, type Words } from "../ecosystem/shell.ts";
import { HarnessError } from "../project/errors.ts";
import { someOf } from "../project/text.ts";
import { findProgram, tail } from "../runtime/process/run.ts";
import { nearestFolder, removeEmptyFolders } from "./apply/folders.ts";
import type { Assets } from "./assets.ts";
import { type Catalogue, openCatalogue, stackIdOf } from "./detect/catalogue.ts";
import { findUsersManager } from "./detect/package-managers.ts";

const QUOTED_LINES = 15;

/** What a folder may hold and still be empty. */
const NOT_CONTENT = [".git", ".DS_Store"];

/** npm passes these on when it starts us from a package, and a second npx would take them as its own. */
const NPX_SETTINGS = { npm_config_package: undefined, npm_config_call: undefined };

/** A stack's generator, made ready for one folder. */
export interface Scaffold {
  stack: string;
  title: string;
  /** Run in the folder, one after another, and with no shell. */
  commands: Words[];
  /** Where to get the programs. */
  from: string;
  files: Record<string, string>;
}

export function isEmptyFolder(root: string): boolean {
  return contentOf(root).length === 0;
}

export function generatorChoices(assets: Assets): { id: string; title: string; makes: string }[] {
  const catalogue = openCatalogue(assets);

  return catalogue.ids.flatMap((id) => {
    const { generator } = catalogue.get(id);
    return generator ? { id, title: catalogue.title(id), makes: generator.makes } : [];
  });
}

/** `typed` names the stack, as the user wrote it. `name` is the project's, by default the folder's. */
export async function planScaffold(root: string, assets: Assets, typed: string, name?: string): Promise<Scaffold> {
  const catalogue = openCatalogue(assets);
  const stack = stackIdOf(typed.trim().toLowerCase(), catalogue);
  const generator = stack === undefined ? undefined : catalogue.get(stack).generator;
  if (stack === undefined || !generator) {
    const valid = generatorChoices(assets).map(({ id }) => id);
    throw new HarnessError(`--scaffold does not take "${typed}"`, { remedy: `Valid values: ${valid.join(", ")}.` });
  }

  const content = contentOf(root);
  if (content.length > 0) {
    throw new HarnessError(`a generator needs an empty folder, and ${root} holds ${someOf(content)}`, {
      remedy: "Name a new folder, or leave --scaffold out to add the harness to what is there.",
    });
  }

  const slug = slugOf(name ?? path.basename(root));
  const manager = await managerFor(root, stack, catalogue);
  const filled = (text: string): string => text.replaceAll("{name}", slug).replaceAll("{manager}", manager);

  return {
    stack,
    title: catalogue.title(stack),
    commands: generator.run.map((line) => splitWords(line).map(filled)),
    from: generator.from,
    files: Object.fromEntries(Object.entries(generator.files).map(([file, text]) => [file, filled(text)])),
  };
}

export function commandLines({ commands }: Scaffold): string[] {
  return commands.map((words) => words.join(" "));
}

/** Makes the project. A failure leaves what the generator wrote, and no folder that stayed empty. */
export async function runScaffold(root: string, scaffold: Scaffold, onCommand: (line: string) => void): Promise<void> {
  for (const [program = ""] of scaffold.commands) {
    if (findProgram(program, [])) continue;

    throw new HarnessError(`the ${scaffold.title} generator needs ${program}, which is not installed`, {
      remedy: `Get it from ${scaffold.from}, and run this again. Nothing was written.`,
    });
  }

  const parent = existsSync(root) ? root : path.resolve(root, nearestFolder(root, "."));
  mkdirSync(root, { recursive: true });

  try {
    for (const index of scaffold.commands.keys()) await runCommand(root, scaffold, index, onCommand);
  } finally {
    if (parent !== root) removeEmptyFolders(parent, path.relative(parent, root).replaceAll(path.sep, "/"));
  }
}

async function runCommand(
  root: string,
  scaffold: Scaffold,
  index: number,
  onCommand: (line: string) => void,
): Promise<void> {
  const [program = "", ...args] = scaffold.commands[index] ?? [];
  const [line = "", ...later] = commandLines(scaffold).slice(index);

  onCommand(line);
  const options = { cwd: root, env: NPX_SETTINGS, stdin: "ignore", all: true, reject: false } as const;
  const { failed, exitCode, shortMessage, all = "" } = await execa(program, args, options);

  // A generator that wanted an answer may give up with status 0.
  const isEmpty = isEmptyFolder(root);
  if (!failed && !isEmpty) {
    if (index === 0) writeMissing(root, scaffold.files);
    return;
  }

  const how = !failed ? "wrote nothing" : exitCode === undefined ? `failed (${shortMessage})` : `exited ${exitCode}`;
  const remedy =
    isEmpty || index === 0
      ? `No harness was installed. Mend that${isEmpty ? "" : `, empty ${root}`} and run this again.`
      : `No harness was installed. Finish in ${root} with \`${[line, ...later].join("`, `")}\`, then run create-harness there.`;
  throw new HarnessError(`\`${line}\` ${how}\n${tail(all, QUOTED_LINES)}`.trimEnd(), { remedy });
}

function writeMissing(root: string, files: Scaffold["files"]): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, name);
    if (existsSync(file)) continue;

    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

function contentOf(root: string): string[] {
  return existsSync(root) ? readdirSync(root).filter((name) => !NOT_CONTENT.includes(name)) : [];
}

/** A name that every generator takes, and that none can read as an option. */
function slugOf(name: string): string {
  const unaccented = name.normalize("NFD").replace(/\p{M}/gu, "");
  const slug = (unaccented.toLowerCase().match(/[a-z0-9]+/g) ?? ["app"]).join("-");
  return /^\d/.test(slug) ? `app-${slug}` : slug;
}

/** The package manager that launched us, where the stack can use it, or else the stack's default. */
async function managerFor(root: string, stack: string, catalogue: Catalogue): Promise<string> {
  const known = catalogue.get(catalogue.ecosystemOf(stack) ?? stack).packageManagers.map(({ id }) => id);
  const launcher = await findUsersManager(root, false);
  return known.find((id) => id === launcher) ?? known.at(-1) ?? "";
}
