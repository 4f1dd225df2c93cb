import { matchAt } from "../blocks.ts";
import type { ScannedSource } from "../scan.ts";
import { type Import, type ImportSystem, spanOf, trailingString } from "./import.ts";
import { resolveJavaScript } from "./javascript-paths.ts";

const KEYWORD = /\b(?:import|export|require)\b(?<![$#]\w+|(?<!\.\.)\.\w+)/g;
const STATEMENT =
  /(?:import|export(?=\s*(?:type\s*)?[*{]))\s*((?:[^\s{}()'";=]+\s+){0,5}(?:[\w$]+,|\*|type)?(?:\{[^{}]*\}\s*)?)from\s*(['"]) *\2/y;
const FOR_EFFECT = /import\s*(['"]) *\1/y;
const CALL = /(?:import|require)\s*\(\s*(['"`]) *\1(?=\s*[,)])/y;
const TYPE_CLAUSE = /^type\b(?!\s*(?:,|$))/;
const TYPE_MEMBER = /\s*\)\.[A-Z]/y;
const ASSIGNED = /(?:const|let|var|import)\s+([\w$]+|\{[^{}]*\})\s*=\s*(?:await\s+)?$/;

/** Reads `a, { type B, c as d }`, and the `{ c: d }` of a require. */
function readClause(clause: string): Pick<Import, "names" | "bindings" | "typeOnly"> {
  const allTypes = TYPE_CLAUSE.test(clause);
  const names: string[] = [];
  const bindings: string[] = [];

  for (const item of clause.replace(TYPE_CLAUSE, "").split(/[{},]/)) {
    const words = item.match(/[^\s:*]+|\*/g);
    if (!words) continue;

    if (words[0] !== "type" || words.length % 2 === 1) names.push(words[0]);
    bindings.push(words.at(-1) ?? "");
  }
  return { names, bindings, typeOnly: allTypes || (bindings.length > 0 && names.length === 0) };
}

function readCall(code: string, call: RegExpExecArray): Partial<Import> {
  const { start, end } = spanOf(call);
  const before = code.slice(Math.max(0, start - 200), start);
  const asType = call[0].startsWith("import") && (/\btypeof\s+$/.test(before) || matchAt(TYPE_MEMBER, code, end));

  return {
    names: readClause(ASSIGNED.exec(before)?.[1] ?? "").names,
    typeOnly: Boolean(asType),
    optional: /\btry\s*\{[^}]*$/.test(before),
  };
}

function extract({ code }: ScannedSource, text: string): Import[] {
  const imports: Import[] = [];

  for (const { 0: keyword, index } of code.matchAll(KEYWORD)) {
    const statement = matchAt(FOR_EFFECT, code, index) ?? matchAt(STATEMENT, code, index);
    const match = statement ?? matchAt(CALL, code, index);
    if (!match) continue;

    const details: Partial<Import> = statement
      ? readClause(statement[2] ? (statement[1] ?? "") : "")
      : readCall(code, match);
    const { names, bindings, typeOnly, optional } = details;
    const { start, end } = spanOf(match);
    const specifier = trailingString(match, text);
    imports.push({ specifier, start, end, names, bindings: keyword === "export" ? [] : bindings, typeOnly, optional });
  }
  return imports;
}

export const javascript: ImportSystem = { separator: "/", extract, resolve: resolveJavaScript };
