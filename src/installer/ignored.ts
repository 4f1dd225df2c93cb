import { existsSync } from "node:fs";
import { tryGit } from "../project/git.ts";
import { counted } from "../project/text.ts";
import type { Notice } from "./reconcile/changes.ts";

export interface Ignored {
  paths: Set<string>;
  notices: Notice[];
}

/** Which of our paths git ignores, with a notice for each rule that does it. A `listed` file is never ignored. */
export function findIgnored(root: string, listed: readonly string[], paths: readonly string[]): Ignored {
  const unlisted = new Set(paths);
  for (const file of listed) unlisted.delete(file);

  const input = [...unlisted].map((file) => `${file}\0`).join("");
  const output =
    input && existsSync(root) ? tryGit(root, ["check-ignore", "--verbose", "-z", "--stdin"], { input }) : "";

  const byRule = new Map<string, string[]>();
  for (const [, source, line, pattern = "", file = ""] of (output ?? "").matchAll(/(.*?)\0(.*?)\0(.*?)\0(.*?)\0/gs)) {
    const rule = `"${pattern}" (${source}:${line})`;
    if (!pattern.startsWith("!")) byRule.set(rule, [...(byRule.get(rule) ?? []), file]);
  }

  const notices = [...byRule].map(([rule, [first, ...others]]) => {
    const files = others.length > 0 ? `${first} and ${counted(others.length, "other file")}` : first;
    return {
      message: `Git ignores ${files} because of ${rule}, so teammates and CI will not get these. Narrow that rule.`,
    };
  });
  return { paths: new Set([...byRule.values()].flat()), notices };
}
