import type { SourceFile } from "../../../source/file.ts";
import { type Language, scanSource } from "../../../source/scan.ts";

export interface Member {
  name: string;
  type: string;
  line: number;
}

/** A class, a struct, an interface or an object type, with its public data fields. */
export interface Declaration {
  name: string;
  line: number;
  fields: Member[];
}

const HEAD = /\b(?:class|interface|struct|type)[ \t]+([\p{L}_][\p{L}\p{N}_]*)[^{};\n]{0,200}\n?[ \t]*\{/gu;
const PYTHON_CLASS = /^([ \t]*)class[ \t]+([\p{L}_][\p{L}\p{N}_]*).*:[ \t]*\n((?:\1[ \t].*\n?|[ \t]*\n)*)/gmu;

const NAME = String.raw`(?<name>\p{L}[\p{L}\p{N}_]*)`;
const NAME_FIRST = new RegExp(
  String.raw`^(?:@\w+(?:\( *\))? +)*(?:(?:pub(?:\( *\))?|public|readonly|declare|va[lr]|let) +)*${NAME}[?!]? *: *(?<type>[^=]+)`,
  "u",
);
const TYPE_FIRST = new RegExp(
  String.raw`^(?!.*\b(?:static|const|class|enum)\b)(?:\w+ +)*?(?<type>[\w.?<>\[\]]+) +\$?${NAME} *(?:$|=(?!>)|\{)`,
  "u",
);
const FIELD: Partial<Record<Language, RegExp>> = {
  go: new RegExp(`^${NAME}[ \\t]+(?<type>[^ \`]+)`, "u"),
  java: TYPE_FIRST,
  csharp: TYPE_FIRST,
  dart: TYPE_FIRST,
  php: TYPE_FIRST,
};

/** The text up to the brace that closes a body, with all that is nested in it turned to spaces. */
function topLevel(code: string, start: number): string {
  let body = "";
  let depth = 0;

  for (let at = start; at < code.length; at++) {
    const character = code.charAt(at);
    if ("})".includes(character) && --depth < 0) break;

    body += depth === 0 ? character : " ";
    if ("{(".includes(character)) depth++;
  }
  return body;
}

/** The lines of a Python class that are not inside one of its methods. */
function outerLines(body: string): string {
  const indent = /^[ \t]*(?=\S)/m.exec(body)?.[0].length ?? 0;
  return body.replace(/^[ \t]+.*/gm, (line) => (line.search(/\S/) > indent ? " ".repeat(line.length) : line));
}

export function declarationsIn(file: SourceFile): Declaration[] {
  const source = scanSource(file);
  if (!source) return [];

  const { code, language, lineOf } = source;
  const field = FIELD[language] ?? NAME_FIRST;

  function declaration(name: string, at: number, body: string, bodyAt: number): Declaration {
    const fields = [...body.matchAll(/[^\s;,][^\n;,]{0,300}/g)].flatMap((member) => {
      const { name, type } = field.exec(member[0])?.groups ?? {};
      const isData = name && type && !/=>|\b(func|ClassVar)\b/.test(member[0]);
      return isData ? { name, type: type.trim(), line: lineOf(bodyAt + member.index) } : [];
    });
    return { name, line: lineOf(at), fields };
  }

  if (language === "python") {
    return [...code.matchAll(PYTHON_CLASS)].map(({ 0: whole, 2: name = "", 3: body = "", index }) =>
      declaration(name, index, outerLines(body), index + whole.length - body.length),
    );
  }
  return [...code.matchAll(HEAD)].map(({ 0: head, 1: name = "", index }) =>
    declaration(name, index, topLevel(code, index + head.length), index + head.length),
  );
}
