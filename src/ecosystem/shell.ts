import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "unbash";

/** A program and its arguments, without quotes. Variables and substitutions stay as they are written. */
export type Words = readonly string[];

export interface SimpleCommand {
  /** The `NAME=value` words before the program. */
  variables: Words;
  words: Words;
  /** The same words as they are written, with their quotes. */
  written: Words;
  /** The files that it redirects from or to. */
  redirects: Words;
  /** Where `words` start and end in the script. */
  start: number;
  end: number;
}

/**
 * The simple commands of a script, without running or expanding anything. Every branch and substitution counts. Text
 * that is not quite shell, such as a Makefile's recipe, gives the commands that can be made out.
 */
export function simpleCommands(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];

  function visit(node: SyntaxNode): void {
    forEachChild(node, visit);
    if (node.type === "Command") commands.push(simplified(node));
  }

  visit(parse(script));
  return commands;
}

/** The words of a phrase. One that is more than a program and its arguments is split at its spaces alone. */
export function splitWords(phrase: string): Words {
  const text = phrase.trim();
  const whole = simpleCommands(text).find(({ start, end }) => start === 0 && end === text.length);
  return whole?.redirects.length === 0 ? whole.words : text.split(/\s+/);
}

function simplified({ prefix, name, args, redirects, pos }: Command): SimpleCommand {
  const words = [...(name ? [name] : []), ...args];
  const assignments = prefix.filter((item) => item.type === "Assignment");

  return {
    variables: assignments.map(({ name, value }) => `${name}=${value.type === "Word" ? unquoted(value) : ""}`),
    words: words.map((word) => (word.type === "Word" ? unquoted(word) : word.text)),
    written: words.map((word) => word.text),
    redirects: redirects.flatMap((redirect) =>
      "target" in redirect && redirect.target ? unquoted(redirect.target) : [],
    ),
    start: words[0]?.pos ?? pos,
    end: words.at(-1)?.end ?? pos,
  };
}

function unquoted({ parts, text }: Word): string {
  return parts ? parts.map(unquotedPart).join("") : unescaped(text);
}

function unquotedPart(part: WordPart): string {
  if (part.type === "DoubleQuoted") return part.parts.map(unquotedPart).join("");
  if (part.type === "SingleQuoted" || part.type === "AnsiCQuoted") return part.value;
  return part.type === "Literal" ? unescaped(part.text) : part.text;
}

/** A backslash stays unless the shell needs it, since scripts run on Windows too, where it divides a path. */
function unescaped(text: string): string {
  return text.replace(/\\(?:\n|([ "'$`;&|()<>]))/g, "$1");
}

/** "./node_modules/.bin/eslint" and "eslint@9" are eslint. */
export function programName(word: string): string {
  return word.replace(/^.*[/\\]/s, "").replace(/(?<=.)@.*$|\.(exe|cmd|bat|com|phar)$/s, "");
}

/** A word as it must be written in a command line. */
export function quoted(word: string): string {
  return /^[\w@:./=+-]+$/.test(word) ? word : `"${word.replace(/["$`\\]/g, "\\$&")}"`;
}
