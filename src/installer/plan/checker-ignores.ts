// A check that passed on the whole repository has to pass with our files in it. No one layout passes under every set of
// options, so the team's tools are told to skip what we write.
import { TOOLS } from "../../ecosystem/tools/index.ts";
import { biome as biomeTool, ESLINT_LIST } from "../../ecosystem/tools/javascript.ts";
import type { Tool } from "../../ecosystem/tools/tool.ts";
import type { Config } from "../../project/config/index.ts";
import type { Artifact } from "./artifact.ts";

const OUR_FOLDER = ".harness/**";
const FORMATTED = /\.(md|ya?ml|json|[cm]?[jt]s)$/;

/** For the files that are wholly ours. */
export function planCheckerIgnores(config: Config, artifacts: readonly Artifact[]): Artifact[] {
  const { biome, eslint, ignoreLists = {} } = config;
  const ours = artifacts.flatMap(({ policy, path }) => (policy === "block" || policy === "entries" ? [] : path));
  const formatted = ours.filter((file) => FORMATTED.test(file));
  const patterns = patternsFor(formatted);

  const ignoreFiles = new Set(checkersOf(config).flatMap(({ ignoreFile }) => ignoreFile ?? []));
  // A config that we may have made to hold such a list is in our layout too.
  const made = TOOLS.flatMap(({ ignoreList }) => ignoreList?.create ?? []).filter((file) =>
    Object.values(ignoreLists).includes(file),
  );
  const content = [...patterns, ...made].map((glob) => `/${glob}`).join("\n");
  const planned = [...ignoreFiles].map((path): Artifact => ({ policy: "block", path, content }));

  for (const { id, ignoreList } of TOOLS) {
    const path = ignoreLists[id];
    if (!ignoreList || !path) continue;

    planned.push({ policy: "entries", path, entries: patterns.map((item) => ({ at: [ignoreList.key], item })) });
  }

  if (biome) {
    planned.push({ policy: "entries", path: biome.file, entries: biomeTool.ignoreEntries(patterns, biome.major) });
  }
  return [...planned, ...(eslint ? planEslintIgnores(eslint, ours) : [])];
}

/** An entry for each pattern, so that every line is short and no formatter lays it out again. */
function planEslintIgnores(
  { file, indent, quote, endings }: NonNullable<Config["eslint"]>,
  ours: string[],
): Artifact[] {
  const reached = ours.filter((path) => endings.some((ending) => path.endsWith(`.${ending}`)));
  const lines = patternsFor(reached).map((glob) => `${indent}{ ignores: [${quote}${glob}${quote}] },`);
  return lines.length > 0 ? [{ policy: "block", path: file, content: lines.join("\n"), below: ESLINT_LIST }] : [];
}

/** For our block in a Markdown file that is the team's too. Their own text is still checked. */
export function withSkipComments(config: Config, artifacts: Artifact[]): Artifact[] {
  return artifacts.map((artifact) => {
    if (artifact.policy !== "block" || !artifact.path.endsWith(".md")) return artifact;

    // A formatter has nothing to wrap in a block of one word, such as an import.
    const content = artifact.content.trim();
    const tools = checkersOf(config).filter((tool) => !tool.jsonLayout || /\s/.test(content));
    const comments = [...new Set(tools.map(({ skipComments }) => skipComments))].filter((pair) => pair !== undefined);

    const fenced = comments.reduce((text, [start, end]) => `<!-- ${start} -->\n\n${text}\n\n<!-- ${end} -->`, content);
    return { ...artifact, content: fenced };
  });
}

function checkersOf({ checkers = [] }: Config): Tool[] {
  return TOOLS.filter(({ id }) => checkers.includes(id));
}

function patternsFor(files: string[]): string[] {
  return [...new Set(files.map(patternFor))].sort();
}

/** The whole of .harness/, because specs and tasks are written there later. */
function patternFor(file: string): string {
  if (file.startsWith(".harness/")) return OUR_FOLDER;

  // A team's skill may hold any kind of file, and hundreds of them.
  const skill = /^\.[^/]+\/skills\/(?!harness-)[^/]+/.exec(file)?.[0];
  if (skill) return `${skill}/**`;

  return file.replace(/\/harness-[^/]*(\/.*)?$/, (_, below) => (below ? "/harness-*/**" : "/harness-*"));
}
