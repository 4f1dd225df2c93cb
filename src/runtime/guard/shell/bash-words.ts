import type { HereDocBody, ParameterExpansionPart, SyntaxNode, Word, WordPart } from "unbash";
import { isOneOf } from "../arguments.ts";
import { SOME_NAME, UNKNOWN } from "../effect.ts";
import { baseName } from "../places.ts";
import { expandBraces } from "../wildcard.ts";
import { markReads, writeFile } from "./files.ts";
import { expandTilde, type Scope, subshell, variable } from "./scope.ts";

export interface Shell {
  scope: Scope;
  walk(node: SyntaxNode, scope: Scope): string;
}

/** Marks where one word of an expansion ends and the next begins. No real argument can hold it. */
const BREAK = "\0";

/** The arguments that a word becomes. Wildcards are left in place. */
export function expandWord(word: Word, shell: Shell): string[] {
  const text = expand(word, shell, true);
  const fields = text.includes(BREAK) ? text.split(BREAK).filter(Boolean) : [text];

  const hasBraces = word.parts?.some((part) => part.type === "BraceExpansion");
  if (!hasBraces) return fields;

  // Braces repeat their word, up to some hundred times.
  shell.scope.trace.spend(text.length / 4);
  return fields.flatMap(expandBraces).map((field) => expandTilde(field, shell.scope));
}

/** A word or heredoc as one text. */
export function expandText(word: Word | HereDocBody, shell: Shell): string {
  const text = word.type === "Word" ? expand(word, shell, false) : joined(word.parts, shell, false, word.text);
  return text.replaceAll(BREAK, " ");
}

function expand(word: Word, shell: Shell, splits: boolean): string {
  // Whoever types C:\Users or ..\app means a path, whatever bash would make of the backslashes.
  const isWindowsPath = word.text.includes("\\") && /^([a-z]:|\.\.?|%\w+%)\\[\w\\.*-]*$/i.test(word.text);
  const text = isWindowsPath ? word.text : joined(word.parts, shell, splits, word.value);

  shell.scope.trace.spend(0, text);
  return word.text.startsWith("~") ? expandTilde(text, shell.scope) : text;
}

function joined(parts: readonly WordPart[] | undefined, shell: Shell, splits: boolean, plain = ""): string {
  return parts ? parts.map((part) => expandPart(part, shell, splits)).join("") : plain;
}

function expandPart(part: WordPart, shell: Shell, splits: boolean): string {
  const { scope, walk } = shell;
  const split = (text: string): string => {
    scope.trace.spend(0, text);
    return splits ? text.replace(/\s+/g, BREAK) : text;
  };

  switch (part.type) {
    case "DoubleQuoted":
    case "LocaleString":
      return joined(part.parts, shell, false);
    case "SimpleExpansion":
      // These are PowerShell's variables, as in `pwsh -c "… $env:HOME"`, and are left for it to read.
      if (isOneOf(part.text, "$env $_ $true $false $null") && !scope.variables.has(part.text.slice(1)))
        return part.text;
      return split(lookUp(part.text.slice(1), scope)?.join(BREAK) ?? UNKNOWN);
    case "ParameterExpansion":
      return split(expandParameter(part, shell));
    case "CommandExpansion": {
      const start = scope.trace.effects.length;
      const output = part.script ? walk(part.script, subshell(scope)).trimEnd() : UNKNOWN;
      markReads(start, UNKNOWN, scope);
      return split(output);
    }
    case "ProcessSubstitution": {
      const file = `/dev/fd/${scope.trace.files.size + 10}`;
      writeFile(file, part.script ? walk(part.script, subshell(scope)) : UNKNOWN, scope, {});
      return file;
    }
    case "ArithmeticExpansion":
      walk(part, scope);
      return "0";
    case "BraceExpansion":
      return part.parts ? `{${joined(part.parts, shell, false)}}` : part.text;
    case "ExtendedGlob":
      return part.operator === "!" ? "*" : UNKNOWN;
    default:
      return part.value;
  }
}

function lookUp(name: string, scope: Scope): readonly string[] | undefined {
  if (isOneOf(name, "0 $ ! ? # RANDOM")) return scope.variables.get(name) ?? ["0"];
  if (name === "@" || name === "*") return scope.variables.get("@");
  if (!/^[1-9]$/.test(name)) return variable(name, scope);

  const argument = scope.variables.get("@")?.[Number(name) - 1];
  return argument === undefined ? undefined : [argument];
}

function expandParameter({ parameter, prefix, index, operation }: ParameterExpansionPart, shell: Shell): string {
  const words = prefix ? undefined : lookUp(parameter, shell.scope);
  const position = index ? expandText(index, shell) : "@";
  const value = isOneOf(position, "@ *") ? words?.join(BREAK) : words?.[Number(position)];
  if (!operation) return value ?? UNKNOWN;

  if (operation.type === "Default") {
    const operand = expandText(operation.operand, shell);
    if (operation.operator.endsWith("+")) return operand;
    return value || (operation.operator.endsWith("?") ? UNKNOWN : operand);
  }

  shell.walk(operation, shell.scope);
  if (value === undefined) return UNKNOWN;

  // A substitution such as ${name/a/b} in a relative path is taken to keep it in its folder.
  if (operation.type !== "Remove") return /^(\.\/)?[\w*](?!:)/.test(value) ? SOME_NAME : UNKNOWN;

  const remove = operation.operator.startsWith("#") ? withoutPrefix : withoutSuffix;
  return remove(value, operation.operand.value);
}

function withoutPrefix(value: string, prefix: string): string {
  if (prefix === "*/") return baseName(value);
  return value.startsWith(prefix) ? value.slice(prefix.length) : UNKNOWN;
}

function withoutSuffix(value: string, suffix: string): string {
  if (suffix === "/*") return `${value}/..`;
  if (suffix.includes("*")) return value + UNKNOWN;
  if (!value.endsWith(suffix)) return value;

  // The stems of `*.zip` are some names, where `*` would be all of them.
  const stem = value.slice(0, value.length - suffix.length);
  return suffix.startsWith(".") ? stem.replace(/\*$/, SOME_NAME) : stem;
}
