const DIRECTIVE = /harness-ignore[ \t]+(.{1,400})/i;
const COMMENT_END = /\*\/|-->|%>|#\}|\*@/;
/** A comment that has its line to itself speaks of the next line. */
const WHOLE_LINE_COMMENT = /^\s*(\/\/|\/?\*|\{\/\*|#|--|<!--|;|<%#|\{#|@\*)/;
/** Names split by commas, and what follows them. The rules of other scanners have a colon of their own. */
const NAME = /(?:(?:security\/)?(?:semgrep|bandit):)?[\w./-]+/.source;
const PARTS = new RegExp(`^(${NAME}(?: ?, ?${NAME})*)(.*)`);

export type Suppression = "none" | "lacks a reason" | "suppressed";

/** What `harness-ignore <gate or rule>: <reason>` on a line, or in a comment just above it, says of a finding there. */
export function suppressionAt(lines: readonly string[], line: number, names: readonly string[]): Suppression {
  const above = lines[line - 2] ?? "";
  let result: Suppression = "none";

  for (const text of [lines[line - 1] ?? "", WHOLE_LINE_COMMENT.test(above) ? above : ""]) {
    const directive = DIRECTIVE.exec(text)?.[1]?.split(COMMENT_END)[0] ?? "";
    const [, targets = "", rest = ""] = PARTS.exec(directive.toLowerCase()) ?? [];
    if (!targets.split(",").some((target) => names.includes(target.trim()))) continue;

    if (/^ ?:.*[\p{L}\p{N}]/u.test(rest)) return "suppressed";
    result = "lacks a reason";
  }
  return result;
}
