import { lstatSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { tryManifest } from "../../ecosystem/manifests/index.ts";
import { recovering } from "../../project/errors.ts";
import { listFiles } from "../../project/git.ts";
import { forLatest } from "../../project/memo.ts";
import { isInside, PATHS } from "../../project/paths.ts";
import { isRuntimeFile } from "../../project/runtime-files.ts";
import { plainText, readBytes } from "../../project/text.ts";
import { decodeFile } from "../gates/snapshot/decode.ts";
import { COMMAND_KEYS, commandLineOf, handlersIn, pathsIn } from "../settings/handlers.ts";
import { parseSettings, type Setting } from "../settings/setting.ts";
import type { SourceFile } from "../source/file.ts";
import { isAgentFile, isHookScript, isProse, isScript, isSettings, NAMED_FILES } from "./agent-files.ts";
import type { Hit } from "./hit.ts";
import { type HookCode, inlineCode, scriptCode } from "./hook-code.ts";

const MAX_FILE_BYTES = 4 * 2 ** 20;

/** What agents and their clients read or run in a repository. */
export interface Surface {
  /** Every file of a client, whatever its kind. */
  files: SourceFile[];
  /** Instructions, rules, skills, subagents and commands. */
  prose: SourceFile[];
  settings: Setting[];
  hookCode: HookCode[];
  unreadable: Hit[];
  /** Those of the root package.json. `npx` runs the locked copy of these. */
  dependencies: string[];
  /** The lines of any file that a rule has seen. */
  linesOf(file: string): string[];
  /** The rest of what git would commit, read one at a time. */
  otherFiles(): Iterable<SourceFile>;
}

export function readSurface(root: string): Surface {
  const realRoot = realpathSync(root);
  const listed = new Set(listFiles(root).filter((file) => !isVendored(file)));
  const read = new Map<string, SourceFile>();
  const unreadable: Hit[] = [];

  function load(file: string): SourceFile[] {
    const size = sizeInside(realRoot, file);
    if (size === undefined || read.has(file) || isVendored(file)) return [];

    if (size > MAX_FILE_BYTES) {
      if (isProse(file) || isSettings(file)) unreadable.push({ file, line: 1, evidence: "it is over 4 MB" });
      return [];
    }

    // Settings stay as they are, so that what a client cannot parse is reported. A binary file keeps its NULs.
    const bytes = readBytes(path.join(root, file)) ?? Buffer.alloc(0);
    const content = isSettings(file) ? undefined : decodeFile(file, bytes, size);
    return [content && "text" in content ? content : { path: file, text: plainText(bytes) }];
  }

  function keep(file: string): void {
    for (const source of load(file)) read.set(file, source);
  }

  for (const file of new Set([...listed, ...NAMED_FILES])) {
    if (isAgentFile(file)) keep(file);
  }

  const settings = settingsIn([...read.values()], unreadable);
  const inline = settings.flatMap(commandsIn);
  const named = new Set(inline.flatMap(scriptsNamedBy));
  for (const file of named) keep(file);

  const files = [...read.values()];
  const scripts = files.filter(({ path: file }) => isHookScript(file) || (named.has(file) && isScript(file)));

  return {
    files,
    prose: files.filter((file) => isProse(file.path)),
    settings,
    hookCode: [...inline, ...scripts.map(scriptCode)],
    unreadable,
    dependencies: load("package.json").flatMap(({ text }) => tryManifest(text, "package.json")?.dependencies ?? []),
    linesOf: forLatest((file) => (read.get(file) ?? load(file)[0])?.text.split("\n") ?? []),
    *otherFiles() {
      for (const file of listed) yield* load(file).filter(({ text }) => !text.includes("\0"));
    },
  };
}

/** Files from outside that are not in the repository yet, under the paths that they would have there. */
export interface OutsideFiles {
  files: SourceFile[];
  /** Further text that an agent would read. */
  prose: SourceFile[];
  /** Command lines and scripts that would run unasked, as hooks do. */
  commands: SourceFile[];
  scripts: SourceFile[];
}

export function outsideSurface({ files, prose, commands, scripts }: OutsideFiles): Surface {
  const unreadable: Hit[] = [];
  const settings = settingsIn(files, unreadable);

  return {
    files: [...files, ...prose],
    prose: [...files.filter((file) => isProse(file.path)), ...prose],
    settings,
    hookCode: [
      ...settings.flatMap(commandsIn),
      ...commands.flatMap(({ path: file, text }) => inlineCode({ file, line: () => 1 }, text)),
      ...scripts.filter((file) => isScript(file.path)).map(scriptCode),
    ],
    unreadable,
    dependencies: [],
    // With no lines, no harness-ignore comment counts: outside text cannot accept its own findings.
    linesOf: () => [],
    otherFiles: () => [],
  };
}

/** A file that does not parse is added to `unreadable`. */
function settingsIn(files: readonly SourceFile[], unreadable: Hit[]): Setting[] {
  return files
    .filter((file) => isSettings(file.path))
    .flatMap(({ path: file, text }) =>
      recovering(
        () => [parseSettings(file, text)],
        ({ details, message }) => {
          unreadable.push({ file, line: details.line ?? 1, evidence: message });
          return [];
        },
      ),
    );
}

/** `doctor` checks these against their hashes. They hold the very patterns that the rules look for. */
function isVendored(file: string): boolean {
  return isRuntimeFile(file) || file === PATHS.bases;
}

/** Undefined for anything but a file in the repository. */
function sizeInside(root: string, file: string): number | undefined {
  try {
    const place = path.join(root, file);
    const real = lstatSync(place).isSymbolicLink() ? realpathSync(place) : place;
    const stats = statSync(real);
    return stats.isFile() && isInside(root, real) ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

function commandsIn(settings: Setting): HookCode[] {
  return [...handlersIn(settings).map((handler) => handler.setting), settings.get("statusLine")].flatMap((handler) =>
    COMMAND_KEYS.filter((key) => handler.get(key).value !== undefined).flatMap((key) =>
      inlineCode(handler.get(key), commandLineOf(handler, key)),
    ),
  );
}

/** A command's paths start at the folder that holds the client's own. */
function scriptsNamedBy({ file, text }: HookCode): string[] {
  const base = file.replace(/(\.github\/)?[^/]+\/[^/]+$/, "");
  return pathsIn(text).map((script) => path.posix.join(base, script));
}
