import { codeSpans, type Passage, sentencesOf, withoutCodeSpans } from "../../../ecosystem/clients/passages.ts";
import { joinPath } from "../../../ecosystem/paths.ts";
import { programName, simpleCommands, type Words } from "../../../ecosystem/shell.ts";
import { isTaskRunner } from "../../../ecosystem/tasks/calls.ts";
import { either } from "../../../project/patterns.ts";
import { lineAt } from "../../../project/text.ts";

interface Mention {
  line: number;
  /** The words around it allow that it does not exist, as for a file that the agent is to write. */
  isTentative: boolean;
}

export interface PathMention extends Mention {
  written: string;
  /** The target of a Markdown link, which is a path whatever it looks like. */
  isLink: boolean;
}

export interface CommandMention extends Mention {
  words: Words;
  /** Where `cd` has led, from the instruction's own folder. */
  folder: string;
  heading: string;
}

export interface Mentions {
  paths: PathMention[];
  commands: CommandMention[];
}

/** All that follows one of these in a sentence is an illustration. */
const EXAMPLE = /\b(e\.g\b|eg\b|for (example|instance)\b|such as\b|(something|things?|names?) like\b|examples?\W*:)/i;
const EXAMPLES_AHEAD = /\b(examples?|e\.g|for instance)\b/i;
const OF_THE_PAST = /\b(no longer|used to|formerly|previously|(was|were|been) (removed|deleted|renamed|moved))\b/i;

const TENTATIVE = either(
  {
    toBeMade: /\b(creat(e|es|ed|ing)|generat\w+|writ(e|es|ten)|sav(e|es|ed)|outputs?|produces?|emits?|new|copy)\b/,
    optional: /\b(if|optional(ly)?|when present|like)\b/,
    advisedAgainst: /\b(no|not|never|don't|avoid|instead of|rather than|legacy|old|bad|wrong)\b/,
    elsewhere: /\b(repos?|repositor(y|ies)|upstream|(users?|customers?)'s?)\b/,
  },
  "i",
);

const PLACEHOLDER = either({
  marked: /[<>$%…]|\.\.\.|\{[^,}]*\}/,
  standIn: /(^|[/_.-])(path\/to|foo|bar|baz|xyz|x{3,}|your|my|some|example(?!$))($|[/_.A-Z-])/,
  pattern: /YYYY|N{3}|X{3}|(^|\/)[A-Z_]*NAME\b|(Feature|Component|Model|Service)Name|feature-name/,
});

const PATH_LIKE = /^(?![@~/-])[\p{L}\d_.*/()[\]{},+@-]+$/u;
const LINK = /\]\(<?([^\s)>]+)>?(?:\s+"[^"]*")?\)/g;
const PATH_IN_PROSE = /(?<=^|[\s(])[\w.-]+(?:\/[\w.-]+)+\.[a-z]{1,5}(?=$|[\s),;:]|\.(?:\s|$))/g;
const INTERPRETER = /^(node|bun|deno|tsx|ts-node|python3?|ruby|php|(ba|z)?sh|pwsh|source)$/;

/** The paths and commands that a text holds out as real. Examples and placeholders are left out. */
export function mentionsIn(passages: readonly Passage[]): Mentions {
  const told = passages.filter(({ heading, lead }) => !EXAMPLES_AHEAD.test(`${heading} ${lead}`));
  const all = told.flatMap((passage) => (passage.kind === "shell" ? inBlock(passage) : inProse(passage)));

  return { paths: all.flatMap(({ paths }) => paths), commands: all.flatMap(({ commands }) => commands) };
}

function inBlock({ text, line, heading }: Passage): Mentions[] {
  return [inScript(text.replace(/^\s*?[$>] /gm, ""), { line, heading, isTentative: false })];
}

function inProse({ text, line, heading, lead }: Passage): Mentions[] {
  return sentencesOf(text).flatMap((sentence) => {
    const [claim = ""] = sentence.split(EXAMPLE);
    const words = withoutCodeSpans(claim);
    if (OF_THE_PAST.test(words)) return [];

    const plain = words.replace(LINK, "]");
    const isTentative = TENTATIVE.test(`${withoutCodeSpans(lead)} ${plain.replace(PATH_IN_PROSE, "")}`);
    const at = { line, isTentative };

    // A link's label may be only the end of the path that it leads to.
    const spans = codeSpans(claim.replace(/\[`[^`]*`\](?=\()/g, ""));
    const links = [...words.matchAll(LINK)].map(([, target = ""]) => target.replaceAll("%20", " "));
    const paths = [
      ...[...spans, ...(plain.match(PATH_IN_PROSE) ?? [])].flatMap((written) => pathIn(written, at)),
      ...links.flatMap((target) => pathIn(target.replace(/^mdc:/, ""), at, true)),
    ];

    const scripts = spans.filter((span) => span.includes(" ")).map((span) => inScript(span, { ...at, heading }));
    return [{ paths, commands: [] }, ...scripts];
  });
}

function inScript(
  script: string,
  { line: first, heading, isTentative }: Omit<CommandMention, "words" | "folder">,
): Mentions {
  const found: Mentions = { paths: [], commands: [] };
  let folder = ".";

  // To a shell, `<name>` is two redirections, which would hide that the word is a placeholder.
  const text = script.replace(/<([\w -]+)>/g, "$$PLACEHOLDER");
  for (const { words, start } of simpleCommands(text)) {
    const at = { line: first + lineAt(text, start) - 1, isTentative };
    const [program = "", argument = ""] = words;

    if (program === "cd") folder = joinPath(folder, argument);
    else if (program.startsWith("./")) found.paths.push(...pathIn(program, at));
    else if (INTERPRETER.test(programName(program))) found.paths.push(...pathIn(argument, at));

    if (isTaskRunner(program) || program === "node") found.commands.push({ ...at, words, folder, heading });
  }
  return found;
}

export function isStandIn(text: string): boolean {
  return PLACEHOLDER.test(text);
}

function pathIn(text: string, at: Mention, isLink = false): PathMention[] {
  const written = text.replace(/#.*$|:\d+([:-]\d+)?$/, "").replace(/\\(?=[\w.])/g, "/");
  const isPath = PATH_LIKE.test(isLink ? written.replaceAll(" ", "_") : written) && /[./]/.test(written);
  return isPath && !isStandIn(written) ? [{ ...at, written, isLink }] : [];
}
