/** Tells by a line's number in `now` whether `before` has the same text, at any indent. A blank line is never old. */
export function oldLineMatcher(now = "", before = ""): (line: number) => boolean {
  const lines = trimmedLines(now);
  const earlier = new Set(trimmedLines(before));
  return (line) => earlier.has(lines[line - 1] || "\n");
}

function trimmedLines(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}
