import { memoised } from "../../../project/memo.ts";

export interface Span {
  start: number;
  end: number;
}

/** Something that is not code, such as a comment or a string. `opens` has no flags and no capturing groups. */
export interface Token {
  opens: RegExp;
  /** Called with the cursor just past the opener. Leaves it just past the token. */
  read(cursor: Cursor, opener: string): void;
}

export interface Syntax {
  tokens: Token[];
  /** The parts of the text that are code, where that is not all of it. */
  regions?(text: string): Span[];
  /** A colon in an interpolation starts a format, as in `{price:#.2f}`. */
  formats?: boolean;
}

/** Interpolations nested deeper than this are read as text, so that no input can exhaust the stack. */
const MAX_NESTING = 200;
const FORMAT = /[^{}\n]*(?:\{[^{}\n]*\}[^{}\n]*)*/y;

const searchesOf = memoised((syntax: Syntax) => {
  const openers = syntax.tokens.map((token) => `(${token.opens.source})`).join("|");
  const brackets = syntax.formats ? "[(){}[\\]:]" : "[(){}[\\]]";
  return { top: new RegExp(openers, "g"), nested: new RegExp(`${openers}|${brackets}`, "g") };
});

/** Moves through a text once, never back, and copies it with the parts that are not code turned to spaces. */
export class Cursor {
  /** The text up to the end of the region being read. */
  text: string;
  at = 0;
  readonly comments: Span[] = [];
  /** Bodies that start on the next line: Ruby's heredocs. */
  readonly deferred: (() => void)[] = [];

  private readonly whole: string;
  private readonly syntax: Syntax;
  private readonly searches: { top: RegExp; nested: RegExp };
  private code = "";
  private nesting = 0;

  constructor(text: string, syntax: Syntax) {
    this.text = text;
    this.whole = text;
    this.syntax = syntax;
    this.searches = searchesOf(syntax);
  }

  /** The whole text with only its code left. */
  scan(): string {
    for (const { start, end } of this.syntax.regions?.(this.whole) ?? [{ start: 0, end: this.whole.length }]) {
      this.text = this.whole.slice(0, end);
      this.blank(this.at, start);
      this.at = start;
      this.readCode(this.searches.top);
    }

    this.text = this.whole;
    this.blank(this.at, this.whole.length);
    return this.code + this.whole.slice(this.code.length);
  }

  /** Moves past the next match of a global pattern, or to the end when there is none. */
  next(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    this.at = match ? pattern.lastIndex : this.text.length;
    return match;
  }

  /** What a sticky pattern matches here, without moving. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  blank(start: number, end: number): void {
    if (end <= start) return;

    const hidden = this.text.slice(start, end);
    this.code += this.text.slice(this.code.length, start);

    let from = 0;
    for (let newline = hidden.indexOf("\n"); newline !== -1; newline = hidden.indexOf("\n", from)) {
      this.code += `${" ".repeat(newline - from)}\n`;
      from = newline + 1;
    }
    this.code += " ".repeat(hidden.length - from);
  }

  /** Reads code up to and past the bracket that closes the one just passed. */
  readNested(): void {
    if (this.nesting >= MAX_NESTING) return;

    this.nesting++;
    this.readCode(this.searches.nested);
    this.nesting--;
  }

  /** The last few characters of code before `offset`, passing over white space and comments. */
  codeBefore(offset: number): string {
    let end = offset;
    for (let comment = this.comments.length - 1; ; comment--) {
      const span = this.comments[comment];
      while (end > (span?.end ?? 0) && this.text.charCodeAt(end - 1) <= 32) end--;

      if (span?.end !== end) return this.text.slice(Math.max(0, end - 12), end);
      end = span.start;
    }
  }

  private readCode(search: RegExp): void {
    let depth = 0;

    for (let match = this.next(search); match; match = this.next(search)) {
      const [found] = match;
      const token = this.syntax.tokens[match.indexOf(found, 1) - 1];

      if (token) token.read(this, found);
      else if ("({[".includes(found)) depth++;
      else if (found !== ":" && --depth < 0) return;
      else if (found === ":" && depth === 0) this.skipFormat();
    }
  }

  private skipFormat(): void {
    const start = this.at;
    this.at += this.peek(FORMAT)?.length ?? 0;
    this.blank(start, this.at);
  }
}
