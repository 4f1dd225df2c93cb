import type { Entry } from "../../project/manifest.ts";

/** A file which shows that a project uses a tool: its name, and any text that it must hold. */
export interface ToolSign {
  name: string | RegExp;
  text?: RegExp;
}

/** A file, and the config that applies to it. Paths are relative to that config's folder. */
export interface FilePlace {
  file: string;
  config: string;
  read(name: string): string | undefined;
  /** The texts of the files with this name in the folders above, nearest first. */
  readAbove(name: string): string[];
}

/** The options by which a command line sets what a config would. Each list is split at its spaces. */
export interface SettingFlags {
  /** The words that start such a command, where they are not the tool's id. */
  commands?: string[];
  switches?: string;
  withValue?: string;
}

/** How a tool works on one file, so that the result is that of the project's own command on the whole folder. */
export interface OneFileForm {
  /** The names of the files that it handles. */
  files: RegExp;
  /** The file's path follows these. */
  args: readonly string[] | ((place: FilePlace) => string[]);
  /** Those that the project's own command has are added to `args`. */
  settings?: SettingFlags;
  /** Its configs, where they are not the tool's usual ones. */
  configs?: readonly ToolSign[];
  /** Whether it would leave the file out of a run on the whole folder, where it takes any file that it is given. */
  skips?(place: FilePlace): boolean;
  /** On the whole folder, it leaves out what git ignores. */
  skipsGitIgnored?: true;
  /** What it prints, as a failure, for a file that its config ignores. */
  saysSkipped?: RegExp;
  /** It runs in the nearest folder that has this file, and not beside its config. */
  runsBeside?: string;
  /** It takes the text on stdin and prints the result. It runs in the file's folder, to find its settings from there. */
  filter?: boolean;
  /** The exit status by which a linter says that it could not run. */
  crashStatus?: number;
}

/** For a linter that reaches our files, where there is no list of ignored paths that we can add to. */
interface IgnoreAdvice {
  title: string;
  /** The config and ignore files, at the root, that the advice is for. */
  files: RegExp;
  /** The kinds of file that it objects to, whatever they hold, and the settings under which it does. */
  reaches: { kind: RegExp; setting?: RegExp }[];
  advice(patterns: string[], file: string): string;
}

/** What is known of one formatter or linter. */
export interface Tool {
  /** The name of its program, which the config's `checkers` also uses. */
  id: string;
  docs: string;
  configs: readonly ToolSign[];
  /** Weaker signs, which count only where no formatter has a config. */
  mentions?: readonly ToolSign[];
  /** Its npm package, where that has another name than the program. */
  dependency?: string;
  /** The folder of a project's own copy. A copy on PATH, which may be another version, is then not used. */
  installedIn?: string;

  format?: OneFileForm;
  /** It must not rewrite the file: a fix could delete an import that the next edit needs. */
  lint?: OneFileForm;

  /** A pattern for the words with which it always rewrites files. `--fix` and `--write` are known for every tool. */
  writeForm?: string;
  /** A pattern for the words with which it rewrites files unless a flag such as `--check` is given. */
  writesByDefault?: string;
  /** How a command that rewrites becomes one that only reports: a pattern and its replacement. */
  checkForm?: [RegExp, string];

  /** For a formatter of JSON, which therefore reaches our files: where its defaults are not 2 spaces and 80 columns. */
  jsonLayout?: { tabs?: boolean; width?: number };
  /** It takes no settings from .editorconfig. */
  skipsEditorConfig?: true;
  /** The file, in the syntax of .gitignore, that lists what it skips. */
  ignoreFile?: string;
  /** What makes it skip these globs, in its own config. */
  ignoreEntries?(globs: string[], majorVersion: number): Entry[];
  /** The key of a plain list of globs to skip, and the configs that may hold it. `create` is used where there is none. */
  ignoreList?: { key: string; files: string[]; create?: string };
  /** The comments between which it leaves Markdown alone. */
  skipComments?: [start: string, end: string];
  ignoreAdvice?: IgnoreAdvice;
}

export function fitsName({ name }: ToolSign, fileName: string): boolean {
  return typeof name === "string" ? name === fileName : name.test(fileName);
}
