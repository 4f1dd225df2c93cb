import { foldersUp, joinPath } from "../../../ecosystem/paths.ts";
import type { Leaf } from "../../../ecosystem/tasks/follow.ts";
import { TOOLS } from "../../../ecosystem/tools/index.ts";
import { JAVASCRIPT_TOOLS } from "../../../ecosystem/tools/javascript.ts";
import { asText } from "../../../ecosystem/tools/kinds.ts";
import { hasFile } from "../../../ecosystem/tree.ts";
import type { CommandKind } from "../../../project/config/workspaces.ts";
import { configIn } from "../signs.ts";
import type { Part, Place } from "../survey.ts";
import type { Candidate, Sources } from "./candidate.ts";
import { checkFormOf } from "./check-form.ts";
import { asLocalCommand } from "./ci-lines.ts";
import { profileCommands } from "./guesses.ts";
import { hazardIn } from "./hazards.ts";
import { doesWork, hasLikelyName, hasSideName, isEndToEnd, TASK_NAMES, toolsOfKind } from "./kinds.ts";
import { type Declared, declaredIn } from "./tasks.ts";

const PLAIN_TESTS = /^(py|tests?(:(test|unit|run))?)$/;

/** One kind of command, for one language of a workspace. */
interface Search extends Sources {
  kind: CommandKind;
  place: Place;
  part?: Part;
  declared: Declared[];
  /** The programs that CI and the hooks run here for this kind of work. */
  seen: Leaf[];
}

/** Best first: what the team wrote down, then what its CI and hooks run, and only then a guess. */
export function candidatesFor(kind: CommandKind, place: Place, part: Part | undefined, sources: Sources): Candidate[] {
  const isMain = part === place.parts[0];
  const declared = declaredIn(place, sources).filter((each) => (each.part ? each.part === part : isMain));
  const seen = sources.evidence.runIn(place.site.folder).filter((leaf) => toolsOfKind(kind, [leaf]).length > 0);
  const search: Search = { ...sources, kind, place, part, declared, seen };

  const { team, ofTools, ofLanguage } = fromProfiles(search);
  const named = byName(search);
  const likely = declared
    .filter(({ name, task }) => task && !task.isIsolated && hasLikelyName(kind, name))
    .map((each) => fromDeclared(each, search))
    .filter(({ leaves }) => doesWork(kind, leaves.slice(-1)));

  const [fitting, others] = tasksSeen(search);
  const unnamed = [
    ...fitting,
    ...ofTools,
    ...likely,
    ...linesSeen(search, ofLanguage),
    ...others,
    ...guessed(search, ofLanguage),
  ];
  const isLastResort = ({ leaves }: Candidate): number => Number(kind === "test" && isEndToEnd(leaves));

  return [
    ...team,
    ...named.map((each) => fromDeclared(each, search)).filter((candidate) => isWhatItSays(candidate, search)),
    ...named
      .flatMap(({ task }) => (task?.runner === "package" && part && checkFormOf(task, part, sources)) || [])
      .map((command) => inferred(command, search))
      .filter((candidate) => isWhatItSays(candidate, search)),
    ...unnamed.sort((a, b) => isLastResort(a) - isLastResort(b)),
  ];
}

function fromLine(command: string, { expander, place }: Search): Candidate {
  return { command, leaves: expander.expandLine(command, place.site.folder) };
}

function inferred(command: string, search: Search): Candidate {
  return { ...fromLine(command, search), isInferred: true };
}

function fromDeclared({ invocation, name, task }: Declared, search: Search): Candidate {
  if (!task) return fromLine(invocation, search);
  return { command: invocation, leaves: search.expander.expandTask(task.runner, name, search.place.site.folder) };
}

function byName(search: Search): Declared[] {
  const { kind, declared } = search;
  const withUsualName = (pool: Declared[]): Declared[] =>
    TASK_NAMES[kind].flatMap((name) => pool.filter((each) => each.name.toLowerCase().replace(/[-_]/g, ":") === name));

  const tasks = declared.filter(({ task }) => task && !task.isIsolated);
  const files = declared.filter(({ task }) => !task);
  const filesInCi = files.filter(({ isInCi }) => isInCi);

  return [
    ...withUsualName(tasks.filter(({ part }) => part)),
    ...withUsualName(tasks.filter(({ part }) => !part)),
    ...withUsualName(filesInCi),
    ...filesInCi.filter((each) => each.name.startsWith(kind) && doesWork(kind, fromDeclared(each, search).leaves)),
    ...withUsualName(files),
  ];
}

function isWhatItSays({ command, leaves }: Candidate, { kind, place: { site } }: Search): boolean {
  // At the root of an Nx workspace, `nx test` is for the default project alone.
  const isForOneProject = leaves.some(({ words }) => /^nx (test|lint|build|typecheck)$/.test(asText(words)));
  if (isForOneProject && hasFile(site.tree, joinPath(site.folder, "nx.json"))) return false;

  // A task called "format" usually writes, in ways that cannot all be listed, so it must be seen to check.
  const isPlainFormat = kind === "format" && /[ /](format|fmt)(\.sh)?$/.test(command);
  return !isPlainFormat || hazardIn(leaves) !== undefined || doesWork("format", leaves);
}

/** The tasks and scripts through which CI or a hook does this work: those that are just for it, and the others. */
function tasksSeen(search: Search): [fitting: Candidate[], others: Candidate[]] {
  const { kind, declared, seen } = search;
  const tasks = seen.flatMap((leaf) =>
    declared.filter(({ task }) => task && task === leaf.task && task.runner !== "pre-commit"),
  );
  // CI runs the variants of a test environment, for coverage or old versions, and people run the plain one.
  const plain = declared.filter(
    ({ task, name }) =>
      kind === "test" &&
      PLAIN_TESTS.test(name) &&
      tasks.some((each) => task?.isIsolated && each.task?.runner === task.runner),
  );
  const used = [...new Set([...plain, ...tasks]), ...declared.filter(({ isInCi }) => isInCi)].filter(
    ({ name }) => !hasSideName(name),
  );

  const usable = used
    .map((each) => ({ ...fromDeclared(each, search), name: each.name }))
    .filter(({ leaves }) => isFor(kind, leaves) && !hazardIn(leaves));

  const fitting = usable.filter(({ name, leaves }) => hasLikelyName(kind, name) || leaves.length === 1);
  return [fitting, usable.filter((each) => !fitting.includes(each))];
}

/** Whether the programs do this kind of work, be it in a form that rewrites files. Only a test command may run tests. */
function isFor(kind: CommandKind, leaves: Leaf[]): boolean {
  const hasTool = toolsOfKind(kind, leaves).length > 0 && (doesWork(kind, leaves) || hazardIn(leaves) !== undefined);
  return hasTool && (kind === "test" || !doesWork("test", leaves));
}

/** CI's own command lines, which name the paths and options under which the code passes. */
function linesSeen(search: Search, guesses: Candidate[]): Candidate[] {
  const { kind, part, seen } = search;
  // Of a toolchain's own commands, only the linter's is taken from CI, as in `cargo clippy -- -D warnings`: its options are rules.
  const usual = kind === "lint" && !part?.manager?.exec ? guesses.map(({ command }) => command) : [];
  // The workspace's lint script often checks types and formatting too.
  const inLint = byName({ ...search, kind: "lint" }).flatMap((each) => fromDeclared(each, search).leaves);

  return [...seen, ...inLint.filter((leaf) => leaf.folder === part?.folder)]
    .filter(({ task }) => !hasSideName(task?.name ?? "") && (!task?.isIsolated || task?.runner === "pre-commit"))
    .flatMap((leaf) => (part && asLocalCommand(leaf, part, usual)) || [])
    .filter((command) => kind !== "test" || !hasSideName(command))
    .map((command) => fromLine(command, search))
    .filter(({ leaves }) => isFor(kind, leaves) && !hazardIn(leaves));
}

function fromProfiles(search: Search): Record<"team" | "ofTools" | "ofLanguage", Candidate[]> {
  const { catalogue, kind, place, part } = search;
  const ids = part === place.parts[0] ? [...new Set([...place.stacks, ...(part?.stacks ?? [])])] : [];
  const commandsOf = (some: string[]): string[] =>
    some.flatMap((id) => profileCommands(catalogue.get(id), kind, place, part));

  const own = part?.manifests.length
    ? ids.filter((id) => [undefined, part.language.id].includes(catalogue.ecosystemOf(id)))
    : [];
  const isTool = (id: string): boolean => catalogue.get(id).kind === "tool";
  return {
    team: commandsOf(ids.filter((id) => catalogue.teamIds.includes(id))).map((command) => fromLine(command, search)),
    ofTools: commandsOf(own.filter(isTool)).map((command) => inferred(command, search)),
    ofLanguage: commandsOf(own.filter((id) => !isTool(id))).map((command) => inferred(command, search)),
  };
}

/** The profiles' commands. Where CI or a hook shows which tool does this work, tools that are only declared are dropped. */
function guessed(search: Search, guesses: Candidate[]): Candidate[] {
  const { kind, part, seen } = search;
  const all = part?.language.id === "python" ? withEnvironments(search, part, guesses) : guesses;

  const inUse = toolsOfKind(kind, seen);
  const confirmed = all.filter(({ leaves }) => toolsOfKind(kind, leaves).some((tool) => inUse.includes(tool)));
  if (confirmed.length > 0) return confirmed;

  return kind === "format" ? all.filter((guess) => isSetUpToFormat(guess, search.place)) : all;
}

/** A linter that can also format, as ruff can, is taken for the formatter only where the project sets it up as one. */
function isSetUpToFormat({ leaves }: Candidate, { site }: Place): boolean {
  return toolsOfKind("format", leaves).every((tool) => {
    const configs = TOOLS.find(({ id }) => id === tool)?.format?.configs;
    return !configs || foldersUp(site.folder).some((folder) => configIn(site.tree, folder, configs));
  });
}

/** Adds the environments of tox, nox, hatch and pre-commit, and drops the guesses whose tool only those install. */
function withEnvironments(search: Search, part: Part, guesses: Candidate[]): Candidate[] {
  const { kind, declared } = search;
  const isForPython = (tool: string): boolean => !JAVASCRIPT_TOOLS.some(({ id }) => id === tool);
  const environments = declared
    .filter(({ task, name }) => task?.isIsolated && !hasSideName(name))
    .map((each) => ({ ...fromDeclared(each, search), isInferred: true, isHook: each.task?.runner === "pre-commit" }))
    .filter(({ leaves }) => isFor(kind, leaves) && toolsOfKind(kind, leaves).some(isForPython));

  const isolated = environments.flatMap(({ leaves }) => toolsOfKind(kind, leaves));
  // `hatch run` has what its default environment names, whatever the project's extras list.
  const isInstalled = (tool: string): boolean =>
    !isolated.includes(tool) || (part.manager?.profile.id !== "hatch" && part.site.dependencies.has(tool));
  const usable = guesses.filter(({ leaves }) => toolsOfKind(kind, leaves).every(isInstalled));

  // An environment names the paths that pass a check, which a guess cannot know. Tests start sooner without one.
  const better = environments.filter(({ isHook, leaves }) => kind !== "test" && !isHook && !hazardIn(leaves));
  return [...new Set([...better, ...usable, ...environments])];
}
