const DIRECTIVE =
  /harness-ignore[ \t]+([\w./:-]{1,200}?(?:[ \t]*,[ \t]*[\w./:-]{1,200}?){0,10})(?::(?!\S)|:(?=[^:\s]* )|(?![\w./:,-]))(.{0,200})/i;
/** A comment that has its line to itself speaks of the next line. */
const WHOLE_LINE_COMMENT = /^\s*(\/\/|\/?\*|\{\/\*|#|--|<!--|;|<%#|\{#|@\*)/;

export type Suppression = "none" | "lacks a reason" | "suppressed";

/** What `harness-ignore <gate or rule>: <reason>` on a line, or in a comment just above it, says of a finding there. */
export function suppressionAt(lines: readonly string[], line: number, names: readonly string[]): Suppression {
  const above = lines[line - 2] ?? "";
  const candidates = [lines[line - 1] ?? "", WHOLE_LINE_COMMENT.test(above) ? above : ""];
  let result: Suppression = "none";

  for (const text of candidates) {
    const [directive = "", targets = "", reason = ""] = DIRECTIVE.exec(text) ?? [];
    if (!targets.split(",").some((target) => names.includes(target.trim().toLowerCase()))) continue;

    if (directive.includes(`${targets}:`) && /[\p{L}\p{N}]/u.test(reason)) return "suppressed";
    result = "lacks a reason";
  }
  return result;
}
