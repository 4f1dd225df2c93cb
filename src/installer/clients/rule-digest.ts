import { pathOfItem } from "../../ecosystem/clients/client.ts";
import { withFrontMatter } from "../../ecosystem/clients/front-matter.ts";
import { code, withoutLineEnds } from "../../project/markdown.ts";
import { RULE_DIGEST } from "../../runtime/hooks/rule-digest.ts";
import type { Artifact } from "../plan/artifact.ts";
import { appliesAlways, type LibraryCommand, type LibraryRule } from "./library.ts";

/**
 * For clients with no rules of their own: the rules that always apply, in full, and where to find the others.
 * `commands` are for those that have no commands either.
 */
export function planRuleDigest(rules: readonly LibraryRule[], commands: readonly LibraryCommand[]): Artifact[] {
  const scoped = rules
    .filter(({ globs }) => globs.length > 0)
    .map(({ source, globs }) => `- ${code(source)}: ${globs.map(code).join(", ")}`);
  const named = commands.map(({ name, source }) => `- ${code(name)}: ${code(source)}`);

  const parts = [
    ...listUnder("Before you change a file that matches, read its rule:", scoped),
    ...onRequestList(rules),
    ...listUnder("When the user asks for one of these commands by name, read its file and follow it:", named),
    ...rules.filter(appliesAlways).flatMap(({ source, body }) => [`From ${code(source)}:`, body.trim()]),
  ];
  if (parts.length === 0) return [];

  const content = ["Project rules. Edit each in the file that it comes from.", ...parts].filter(Boolean).join("\n\n");
  return [{ policy: "managed", path: RULE_DIGEST, content: `${content}\n` }];
}

/** For a client that would load a rule with no globs in every session: one short rule that says where those are. */
export function planOnRequestList(
  pattern: string,
  rules: readonly LibraryRule[],
  frontMatterFor: (listed: readonly LibraryRule[]) => Record<string, unknown>,
): Artifact[] {
  const listed = rules.filter(({ onRequest }) => onRequest);
  if (!listed[0]) return [];

  const content = withFrontMatter(frontMatterFor(listed), `${onRequestList(listed).join("\n\n")}\n`);
  return [{ policy: "managed", path: pathOfItem(pattern, "harness-on-request"), content, source: listed[0].source }];
}

function onRequestList(rules: readonly LibraryRule[]): string[] {
  const lines = rules
    .filter(({ onRequest }) => onRequest)
    .map(
      ({ source, description }) => `- ${code(source)}: ${withoutLineEnds(description ?? "only if the user names it")}`,
    );
  return listUnder("Read one of these rules when it bears on the task:", lines);
}

function listUnder(lead: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [lead, lines.join("\n")] : [];
}
