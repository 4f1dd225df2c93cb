import { runInNewContext } from "node:vm";
import type { Arguments } from "../arguments.ts";
import type { SecretLine } from "../secret-files.ts";

/** Patterns come from agents, and one that backtracks would hold the hook until the client lets the call through. */
const MATCHING_MS = 1000;

const CHARACTER_CLASSES: Readonly<Record<string, string>> = {
  alpha: "a-zA-Z",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  digit: "0-9",
  xdigit: "0-9a-fA-F",
  space: "\\s",
  blank: " \\t",
};

/** How a search reads its patterns. In a basic one, `a\|b` has two alternatives and `a|b` is plain text. */
export type Syntax = "fixed" | "basic" | "extended";

function inJavaScript(pattern: string, syntax: Syntax): string {
  if (syntax === "fixed") return pattern.replace(/\W/g, "\\$&");

  const swapEscapes = (token: string): string => {
    if (!/[|(){}+?]$/.test(token)) return token;
    return token.length === 1 ? `\\${token}` : token.slice(1);
  };
  return (syntax === "basic" ? pattern.replace(/\\.|[|(){}+?]/g, swapEscapes) : pattern)
    .replace(/\[:(\w+):\]/g, (_, name) => CHARACTER_CLASSES[name] ?? "\\S")
    .replace(/\\[<>]/g, "\\b");
}

/** A pattern that JavaScript cannot read may match anything. */
function compiled(patterns: readonly string[], syntax: Syntax, options: Arguments): RegExp {
  const ignoresCase =
    options.has("-i --ignore-case -S --smart-case") || patterns.some((each) => each.startsWith("(?i)"));
  const alternatives = patterns.flatMap((each) => each.replace(/^\(\?i\)/, "").split("\n"));

  let source = alternatives.map((each) => inJavaScript(each, syntax)).join("|");
  if (options.has("-w --word-regexp")) source = `(?<!\\w)(?:${source})(?!\\w)`;
  if (options.has("-x --line-regexp")) source = `^(?:${source})$`;

  try {
    // Perl's \K drops the start of a match, which is how `-oP` prints a bare value.
    return new RegExp(source.replace(/\\K.*/, ".*"), ignoresCase ? "gi" : "g");
  } catch {
    return /.+/g;
  }
}

/** Whether a search with these patterns and options would print a secret part of a file's lines. */
export function printsSecret(
  lines: readonly SecretLine[],
  patterns: readonly string[],
  syntax: Syntax,
  options: Arguments,
): boolean {
  const pattern = compiled(patterns, syntax, options);
  const isInverted = options.has("-v --invert-match");
  const showsNeighbours = options.has("-A -B -C --context --after-context --before-context -z --passthru");

  function shows({ text, secretAt }: SecretLine): boolean {
    if (secretAt === undefined && !showsNeighbours) return false;

    const ends = [...text.matchAll(pattern)].map((match) => match.index + match[0].length);
    if (options.has("-o --only-matching")) return ends.some((end) => end > (secretAt ?? end));
    return ends.length > 0 !== isInverted;
  }

  return runInNewContext("run()", { run: () => lines.some(shows) }, { timeout: MATCHING_MS });
}
