import type { SourceFile } from "../gate.ts";

/** A piece of source, as written and with its comments and strings blanked. */
export interface Expression {
  code: string;
  text: string;
}

/** The place where a rule's pattern matched. */
export interface Site {
  path: string;
  /** What follows the match, up to a comma or the end of the statement: a call's first argument, or an assigned value. */
  value: Expression;
  /** The same, and any further arguments. */
  values: Expression;
  /** The code just before the match. */
  before: string;
  /** The code after `values`. */
  after: string;
  /** Whether the file has this anywhere, strings included. */
  mentions(pattern: RegExp): boolean;
}

const REACH = 800;
const LOOK_BACK = 200;
const ENDS_WITH_OPERATOR = /[+.%=?:(,]/;
const STARTS_WITH_OPERATOR = /^\s*[+.%?:]/;
/** A name that is not a constant, a string's prefix or a keyword. */
export const VARIABLE =
  /(?<![\w$]|[\w)\]]\.)(?![A-Z][A-Z\d_]+\b|[rbfu]{1,2}["']|(?:true|false|null|undefined|None|nil|__dirname)\b)[$A-Za-z_][\w$]*(?<!\$)/g;

const mentioned = new WeakMap<SourceFile, Map<RegExp, boolean>>();

export function siteAt(file: SourceFile, code: string, match: RegExpExecArray): Site {
  const start = match.index + match[0].length;
  const ahead = code.slice(start, start + REACH);
  const inCall = /\(\s*$/.test(match[0]);

  function upTo(stops: string): Expression {
    const length = expressionLength(ahead, stops, inCall);
    return { code: ahead.slice(0, length), text: file.text.slice(start, start + length) };
  }

  function mentions(pattern: RegExp): boolean {
    const known = mentioned.get(file) ?? new Map<RegExp, boolean>();
    const answer = known.get(pattern) ?? pattern.test(file.text);
    mentioned.set(file, known.set(pattern, answer));
    return answer;
  }

  const before = code.slice(Math.max(0, match.index - LOOK_BACK), match.index);
  const values = upTo(";");
  return { path: file.path, value: upTo(",;"), values, before, after: ahead.slice(values.code.length), mentions };
}

function expressionLength(code: string, stops: string, inCall: boolean): number {
  let depth = 0;
  let quotes = 0;
  let last = "=";

  for (const { 0: character, index } of code.matchAll(/[\S\n]/g)) {
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) return index;
    else if ("\"'`".includes(character)) quotes++;
    else if (depth === 0 && stops.includes(character)) return index;

    if (character !== "\n") last = character;
    else if (!inCall && depth === 0 && quotes % 2 === 0 && !continues(last, code.slice(index))) return index;
  }
  return code.length;
}

function continues(last: string, rest: string): boolean {
  return ENDS_WITH_OPERATOR.test(last) || STARTS_WITH_OPERATOR.test(rest);
}

/** Whether its value is only known at run time. */
export function isDynamic({ code }: Expression): boolean {
  return code.search(VARIABLE) !== -1;
}

/** Whether it is a string with a value put into it. */
export function isBuilt(expression: Expression): boolean {
  return /["'`]/.test(expression.code) && isDynamic(expression);
}
