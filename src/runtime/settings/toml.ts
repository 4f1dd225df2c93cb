import { HarnessError } from "../../project/errors.ts";
import { isRecord } from "../../project/json/parse.ts";
import { lineAt } from "../../project/text.ts";

type Table = Record<string, unknown>;

const BLANK = /(?:\s|#.*)*/y;
const STRING = /"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'/y;
const BARE_KEY = /[\w-]+/y;
const SCALAR = /true|false|[+-]?(?:inf|nan|\d[\w.:+-]*(?: \d\d:[\w.:+-]*)?)/y;
const ESCAPES: Record<string, string> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r", '"': '"', "\\": "\\" };

export interface ParsedToml {
  value: Table;
  /** Where a table's key was first written. */
  offsetOf(table: unknown, key: string): number | undefined;
}

/** Reads TOML without checking for keys defined twice. Dates stay text. A library would outweigh all of `audit`. */
export function parseToml(text: string, file: string): ParsedToml {
  const offsets = new Map<unknown, Map<string, number>>();
  let at = 0;

  function take(pattern: RegExp): string | undefined {
    BLANK.lastIndex = at;
    at += BLANK.exec(text)?.[0].length ?? 0;
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  }

  function expect(pattern: RegExp): string {
    const found = take(pattern);
    if (found !== undefined) return found;
    throw new HarnessError("it is not valid TOML", { file, line: lineAt(text, at), remedy: "Correct it." });
  }

  function newTable(): Table {
    const table = Object.create(null);
    offsets.set(table, new Map());
    return table;
  }

  /** Reads a dotted key, and gives the table that holds its last part. */
  function key(table: Table): [Table, string] {
    const quoted = take(STRING);
    const name = quoted === undefined ? expect(BARE_KEY) : unquote(quoted);
    if (!(name in table)) offsets.get(table)?.set(name, at);
    return take(/\./y) ? key(tableAt(table, name)) : [table, name];
  }

  function tableAt(table: Table, name: string): Table {
    table[name] ??= newTable();
    const inner = [table[name]].flat().at(-1);
    return isRecord(inner) ? inner : newTable();
  }

  function pair(table: Table): void {
    const [holder, name] = key(table);
    expect(/=/y);
    holder[name] = value();
  }

  function until(closer: RegExp, item: () => void): void {
    while (!take(closer)) {
      item();
      take(/,/y);
    }
  }

  function value(): unknown {
    if (take(/\[/y)) {
      const list: unknown[] = [];
      until(/\]/y, () => list.push(value()));
      return list;
    }
    if (take(/\{/y)) {
      const table = newTable();
      until(/\}/y, () => pair(table));
      return table;
    }

    const quoted = take(STRING);
    return quoted === undefined ? scalar(expect(SCALAR)) : unquote(quoted);
  }

  function header(opener: string): Table {
    const [holder, name] = key(root);
    expect(/\]\]?/y);
    if (opener === "[[") holder[name] = [holder[name] ?? [], newTable()].flat();
    return tableAt(holder, name);
  }

  const root = newTable();
  for (let current = root; take(/$/y) === undefined; ) {
    const opener = take(/\[\[?/y);
    if (opener) current = header(opener);
    else pair(current);
  }
  return { value: root, offsetOf: (table, name) => offsets.get(table)?.get(name) };
}

function scalar(word: string): unknown {
  if (word === "true" || word === "false") return word === "true";

  const number = Number(word.replaceAll("_", ""));
  return Number.isNaN(number) ? word : number;
}

function unquote(quoted: string): string {
  const body = /^("""|''')/.test(quoted) ? quoted.slice(3, -3).replace(/^\n/, "") : quoted.slice(1, -1);
  if (quoted.startsWith("'")) return body;

  return body.replace(
    /\\(?:u([\da-fA-F]{4})|U(00(?:10|0[\da-fA-F])[\da-fA-F]{4})|\s+|(.))/g,
    (_, short, long, letter) =>
      short || long ? String.fromCodePoint(Number.parseInt(short ?? long, 16)) : (ESCAPES[letter] ?? ""),
  );
}
