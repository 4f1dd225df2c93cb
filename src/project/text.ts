import { readFileSync } from "node:fs";
import path from "node:path";
import { errorCode, HarnessError } from "./errors.ts";

/** A file's bytes, or undefined when there is no file at that path. */
export function readBytes(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** A file's plain text. Undefined when there is no file. */
export function readText(file: string): string | undefined {
  const bytes = readBytes(file);
  return bytes && plainText(bytes);
}

/** As `readText`, for a file in which a misread character would change a setting. `file` is relative to `root`. */
export function readUtf8(root: string, file: string): string | undefined {
  const bytes = readBytes(path.resolve(root, file));
  return bytes && strictText(bytes, file);
}

/** As `plainText`, but bytes that are not UTF-8 are an error that names the file. */
function strictText(bytes: Buffer, file: string): string {
  return asPlain(decodeExactly(bytes, file));
}

/** Text for reading: no byte-order mark, and LF line ends. */
export function plainText(bytes: Buffer): string {
  return toLf(new TextDecoder().decode(bytes));
}

/** The same for text that is already decoded. */
export function asPlain(text: string): string {
  return toLf(splitBom(text)[1]);
}

export function toLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** The line end that `text` uses, going by its first line. */
export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? "\n";
}

/** A file's text for editing: every byte is kept, so encoding it again gives the same file. */
export function decodeExactly(bytes: Buffer, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw notUtf8(file);
  }
}

/** No format that we parse allows a NUL, and UTF-16, as PowerShell's `>` writes it, is full of them. */
export function refuseNul(text: string, file: string): void {
  if (text.includes("\0")) throw notUtf8(file);
}

function notUtf8(file: string): HarnessError {
  return new HarnessError("it is not UTF-8 text", { file, remedy: "Save it as UTF-8 and run the command again." });
}

/** The byte-order mark, if there is one, and the text after it. */
export function splitBom(text: string): [bom: string, rest: string] {
  return text.startsWith("\uFEFF") ? ["\uFEFF", text.slice(1)] : ["", text];
}

export function splice(text: string, start: number, end: number, inserted = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** The line, counted from 1, that holds `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** The line of the first conflict marker that git left in `text`. */
export function conflictMarkerLine(text: string): number | undefined {
  const start = text.search(/^<{7} /m);
  return start !== -1 && /^>{7} /m.test(text.slice(start)) ? lineAt(text, start) : undefined;
}

/** Text less its wrapping, indents, table padding, escapes, final commas, and choice of bullet, emphasis and quote. */
export function withoutStyle(text: string): string {
  return text
    .replace(/^[ \t]*[*+] /gm, "- ")
    .replace(/-{3,}/g, "---")
    .replace(/[\s\\;]+/g, "")
    .replace(/,(?=[)\]}])/g, "")
    .replaceAll("_", "*")
    .replaceAll("'", '"');
}

/** "1 file", "2 files". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Text of at most `length` characters, which ends in an ellipsis if it was cut. Redact it first. */
export function shorten(text: string, length: number): string {
  // A character takes two code units at most, and the text may be very long.
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** "a, b and 3 more". */
export function someOf(items: readonly string[], most = 2): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** What is between two lines of --- at the top, and the rest. It starts at a line end, so its lines count as the file's. */
export function splitFrontMatter(text: string): { matter: string; body: string } | undefined {
  const [whole, matter = ""] = /^---[ \t]*(\n[\s\S]*?)??\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  return whole === undefined ? undefined : { matter, body: text.slice(whole.length) };
}
