import { folderOf } from "../../../ecosystem/paths.ts";
import { frameworksFor } from "../../../ecosystem/test-frameworks/index.ts";
import { recovering } from "../../../project/errors.ts";
import { memoised, once } from "../../../project/memo.ts";
import type { SourceFile } from "../../source/file.ts";
import { isGenerated, isMaintainedSource } from "../../source/kinds.ts";
import type { FileChange, Snapshot } from "../snapshot/snapshot.ts";
import { mayHoldTests, SPECIMEN, weakenedTests } from "./code/compare.ts";
import { checksIn, weakenedCommands } from "./setup/commands.ts";
import { type FilesOf, weakenedSettings } from "./setup/configs.ts";
import { mayHoldSettings } from "./setup/meanings.ts";
import { mayHoldScripts, scriptsIn } from "./setup/scripts.ts";
import { settingsIn } from "./setup/settings.ts";
import { changedSnapshots, isSnapshot } from "./snapshots.ts";
import type { Weakening } from "./weakening.ts";

export interface Weakenings {
  found: Weakening[];
  /** How many changed files could have held one. */
  checked: number;
  /** Files that could not be parsed, before or after the change, and so were not compared. */
  unparsed: string[];
}

/** All the ways in which a change weakens tests, their runners' settings, and the commands that run checks. */
export function weakeningsIn({ changes, allPaths }: Pick<Snapshot, "changes" | "allPaths">): Weakenings {
  const isSetup = (path: string): boolean =>
    (mayHoldSettings(path) || mayHoldScripts(path)) && !SPECIMEN.test(path) && !isGenerated(path);
  const changed = changes((path) => mayHoldTests(path) || isSnapshot(path) || isSetup(path));
  const among = (wanted: (path: string) => boolean): FileChange[] => changed.filter(({ path }) => wanted(path));
  const otherCode = (): FileChange[] => changes((path) => frameworksFor(path) !== undefined && !mayHoldTests(path));

  const added = new Set(changed.filter(({ before }) => before === undefined).map(({ path }) => path));
  const oldPaths = once(() => [...allPaths()].filter((path) => !added.has(path)));
  const files = filesAmong(oldPaths);
  const unparsed = new Set<string>();

  /** What these files hold, before and after. A project that is new, or gone whole, has weakened nothing of its own. */
  function sides<T>(wanted: (path: string) => boolean, read: (file: SourceFile) => T[]): [T[], T[]] {
    const readSide = (path: string, text?: string): T[] => (text === undefined ? [] : read({ path, text }));
    const pairs = among((path) => isSetup(path) && wanted(path))
      .filter(({ path, after }) => after !== undefined || below(path, [...allPaths()]).length > 0)
      .filter(({ path, before }) => before !== undefined || mayHoldScripts(path) || files.tests(path).length > 0)
      .map(({ path, before, after }) =>
        recovering<T[][]>(
          () => [readSide(path, before), readSide(path, after)],
          () => {
            unparsed.add(path);
            return [];
          },
        ),
      );
    return [pairs.flatMap(([before = []]) => before), pairs.flatMap(([, after = []]) => after)];
  }

  const settings = sides(mayHoldSettings, (file) =>
    settingsIn(file).map((setting) => ({ ...setting, file: file.path })),
  );
  const commands = sides(mayHoldScripts, (file) => checksIn(file.path, scriptsIn(file)));

  const found = [
    ...weakenedTests(among(mayHoldTests), otherCode),
    ...changedSnapshots(among(isSnapshot)),
    ...weakenedSettings(...settings, files),
    ...weakenedCommands(...commands, files.tests),
  ];
  return { found, checked: changed.length - unparsed.size, unparsed: [...unparsed] };
}

/** The paths below a config's folder, from that folder. Files in a hidden folder, such as CI's, speak for the root. */
function below(config: string, paths: readonly string[]): string[] {
  const folder = config.startsWith(".") ? "." : folderOf(config);
  return folder === "."
    ? [...paths]
    : paths.filter((path) => path.startsWith(`${folder}/`)).map((path) => path.slice(folder.length + 1));
}

function filesAmong(paths: () => string[]): FilesOf {
  const tests = once(() => paths().filter((path) => mayHoldTests(path) && frameworksFor(path)?.found.test(path)));
  const sources = once(() =>
    paths().filter((path) => frameworksFor(path) && isMaintainedSource(path) && !/\.config\.\w+$/.test(path)),
  );

  return {
    tests: memoised((config) => below(config, tests())),
    sources: memoised((config) => below(config, sources())),
  };
}
