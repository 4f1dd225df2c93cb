import { shortHash } from "../../../project/hash.ts";
import { asPlain } from "../../../project/text.ts";
import type { SourceFile } from "../../source/file.ts";
import type { Unread } from "./snapshot.ts";

export const MAX_FILE_BYTES = 10 * 2 ** 20;
/** As in git, this many bytes at a file's start tell whether it is binary. */
export const BINARY_PROBE_BYTES = 8000;

const GIT_CRYPT = "\0GITCRYPT\0";
/** A control character other than NUL, white space and the escape of colour codes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const CONTROL = /[\x01-\x08\x0e-\x1a\x1c-\x1f]/;
/** What is left of the mark at the start of a file that PowerShell's `>` wrote. */
const WIDE_MARK = /^\uFFFD{2}/;

const BINARY_FORMATS = [
  "png jpg jpeg gif webp avif heic bmp tif tiff ico icns psd sketch fig pdf docx xlsx pptx odt ods odp",
  "woff woff2 ttf ttc otf eot mp3 mp4 m4a mov avi webm ogg wav flac glb riv lottie",
  "zip gz tgz bz2 xz zst br 7z jar aar whl wasm so dylib dll exe class pyc mo lockb",
  "p12 pfx jks keystore",
].flatMap((line) => line.split(" "));

/** Whether the name is that of a format which is never text, so that nobody expects it to be scanned. */
export function isBinaryFormat(path: string): boolean {
  return BINARY_FORMATS.includes(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
}

/**
 * A file's text, or why it has none. Of a file past the size limit, `bytes` need only hold the start. Secrets and code
 * are ASCII, so leaving out NULs shows them in any encoding, and in a file that mixes several.
 */
export function decodeFile(path: string, bytes: Buffer, size: number): SourceFile | Unread {
  const unread = (why: string, expected = false): Unread => ({ path, why, expected, hash: () => shortHash(bytes) });
  const start = bytes.toString("utf8", 0, BINARY_PROBE_BYTES);
  const mayBeBinary = start.includes("\0") && !WIDE_MARK.test(start);

  if (start.startsWith(GIT_CRYPT)) return { path, why: "encrypted by git-crypt", expected: true, encrypted: true };
  if (isBinaryFormat(path) && (start.includes("\0") || size > MAX_FILE_BYTES))
    return unread("in a binary format", true);
  if (mayBeBinary && CONTROL.test(start)) return unread("binary");
  if (size > MAX_FILE_BYTES) return unread(`over ${MAX_FILE_BYTES / 2 ** 20} MB`);

  return { path, text: asPlain(bytes.toString().replaceAll("\0", "").replace(WIDE_MARK, "")) };
}
