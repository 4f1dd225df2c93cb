import { closeSync, existsSync, openSync, readSync } from "node:fs";

/** Small enough for its text to die young, which costs the garbage collector least. */
const CHUNK_BYTES = 96 * 1024;
const LINE_END = 0x0a;

/** How far a file has been read. It stops after the last line end, since a writer may be at work beyond it. */
export interface LinePosition {
  offset: number;
}

/**
 * The lines of a file of any size that are not empty. A missing file has none. With `words`, stretches of the file
 * that hold none of them are passed over.
 */
export function* readLines(
  file: string,
  cursor: LinePosition = { offset: 0 },
  words?: readonly string[],
): Generator<string> {
  if (!existsSync(file)) return;

  const descriptor = openSync(file, "r");
  try {
    for (let buffer = Buffer.allocUnsafe(CHUNK_BYTES); ; ) {
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, cursor.offset));
      const last = bytes.length < buffer.length;
      const whole = bytes.lastIndexOf(LINE_END) + 1;
      cursor.offset += whole;

      const wanted = words?.some((word) => bytes.includes(word)) ?? true;
      for (const line of wanted ? bytes.toString("utf8", 0, last ? bytes.length : whole).split("\n") : []) {
        if (line !== "") yield line.trim();
      }

      if (last) return;
      if (whole === 0) buffer = Buffer.allocUnsafe(buffer.length * 2);
    }
  } finally {
    closeSync(descriptor);
  }
}
