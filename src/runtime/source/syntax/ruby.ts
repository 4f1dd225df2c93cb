import type { Cursor, Syntax, Token } from "./cursor.ts";
import { type Body, CLOSERS, comment, compile, ESCAPE, lineComment, quotedString, readBody } from "./tokens.ts";

const HOLE = /#\{/;

const BEFORE_VALUE = /(?:^|[(,=:?[{;&|!~>+*]|(?<![\w.])(?:if|unless|when|while|until|and|or|not|return|then|do))$/;

/** Tells a literal from an operator: `split /,/` from `a / b`, and `%w[a]` from `a %b`. */
function startsValue(cursor: Cursor, opener: string): boolean {
  const start = cursor.at - opener.length;
  const before = cursor.codeBefore(start);
  if (/\bdef$|(?<!\w):$/.test(before)) return false;

  const spacedLikeArgument = /\s/.test(cursor.text.charAt(start - 1)) && /[^\s=]/.test(cursor.text.charAt(start + 1));
  return spacedLikeArgument || BEFORE_VALUE.test(before);
}

function whereValueStarts(token: Token): Token {
  return { opens: token.opens, read: (cursor, opener) => startsValue(cursor, opener) && token.read(cursor, opener) };
}

function percentBody(opener: string): Body {
  const open = opener.slice(-1);
  const close = CLOSERS[open];
  const hole = /^%[qwis]/.test(opener) ? undefined : HOLE;
  return { skip: ESCAPE, end: `\\${close ?? open}`, nest: close && `\\${open}`, hole };
}

const heredoc: Token = {
  opens: /<<[~-]?(?:"\w+"|'\w+'|`\w+`)|<<[~-]\w+|(?<![\w)\]]|class )<<[A-Z_]+\b/,
  read(cursor, opener) {
    const end = `(?<=\\n)[ \\t]*${opener.replace(/\W/g, "")}(?=\\r?\\n|$)`;
    const body = compile(opener.endsWith("'") ? { end } : { end, skip: /\\./, hole: HOLE });
    cursor.deferred.push(() => readBody(cursor, body));
  },
};

const lineEnd: Token = {
  opens: /\n/,
  read(cursor) {
    for (const read of cursor.deferred.splice(0)) read();
  },
};

/** Globals such as `$'` and characters such as `?"` open nothing. */
const punctuation: Token = { opens: /\$["'`/]|(?<=[\s(,[])\?["'`#/](?![\w{])|(?<=[:.]|def )`/, read() {} };

export const rubySyntax: Syntax = {
  tokens: [
    lineComment(/#/),
    comment(/(?<![^\n])=begin\b/, /\n=end\b/),
    comment(/(?<![^\n])__END__\b/, /$/),
    punctuation,
    quotedString(/'/, { skip: ESCAPE, end: "'" }),
    quotedString(/["`]/, (quote) => ({ skip: ESCAPE, end: quote, hole: HOLE })),
    whereValueStarts(quotedString(/\//, { skip: ESCAPE, end: "/", hole: HOLE })),
    whereValueStarts(quotedString(/%[qQwWiIrsx]?[([{<|!/"'^~]/, percentBody)),
    heredoc,
    lineEnd,
  ],
};
