import type { Syntax } from "./cursor.ts";
import {
  BLOCK_COMMENT,
  CLOSERS,
  ESCAPE,
  lineComment,
  NESTED_COMMENT,
  oneLineString,
  quotedString,
  SLASH_COMMENT,
} from "./tokens.ts";

const cpp: Syntax = {
  tokens: [
    SLASH_COMMENT,
    BLOCK_COMMENT,
    quotedString(/\b(?:u8|[uUL])?R"\w{0,16}\(/, (opener) => ({ end: `\\)${opener.replace(/^.*"|\($/g, "")}"` })),
    // A quote after a digit separates thousands.
    oneLineString(/"|(?<![\dA-Fa-f])'/),
  ],
};

const scala: Syntax = {
  tokens: [SLASH_COMMENT, NESTED_COMMENT, quotedString(/"""/, { end: '"""(?!")' }), oneLineString(/"|'(?=\\|[^'\n]')/)],
};

const groovy: Syntax = {
  tokens: [
    SLASH_COMMENT,
    BLOCK_COMMENT,
    quotedString(/"""|'''/, (quotes) => ({ skip: ESCAPE, end: quotes })),
    oneLineString(/["']/),
  ],
};

const elixir: Syntax = {
  tokens: [
    // `?"` is a character, and opens nothing.
    { opens: /(?<![\w])\?\\?["'#]/, read() {} },
    lineComment(/#/),
    quotedString(/(?:~[a-zA-Z]+)?(?:"""|''')/, (opener) => ({ skip: ESCAPE, end: opener.slice(-3) })),
    quotedString(/~[a-zA-Z]+[([{<|/"']/, (opener) => ({
      skip: ESCAPE,
      end: `\\${CLOSERS[opener.slice(-1)] ?? opener.slice(-1)}`,
    })),
    quotedString(/["']/, (quote) => ({ skip: ESCAPE, end: quote, hole: /#\{/ })),
  ],
};

const hcl: Syntax = {
  tokens: [
    lineComment(/#|\/\//),
    BLOCK_COMMENT,
    quotedString(/<<-?[A-Z_]+/, (opener) => ({ end: `(?<=\\n)[ \\t]*${opener.replace(/\W/g, "")}\\b` })),
    oneLineString(/"/, /\$\{/),
  ],
};

/** Languages whose comments and strings we can tell from code, and of which we know no more: no imports, no functions. */
export const OTHER_SYNTAXES: Record<string, Syntax> = {
  "c cc cpp cxx h hh hpp": cpp,
  "scala sbt": scala,
  "groovy gradle": groovy,
  "ex exs": elixir,
  hcl,
};
