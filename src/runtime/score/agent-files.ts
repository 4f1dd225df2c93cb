import { splitFrontMatter } from "../../project/text.ts";
import type { ScannedFiles } from "./scan.ts";

export const CONTEXT_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
export const SKILL = /(^|\/)\.(cursor|claude|agents)\/skills\/[^/]+\/SKILL\.md$/;
export const SUBAGENT = /(^|\/)\.(cursor|claude|opencode)\/agents\/[^/]+\.md$/;
export const COMMAND =
  /(^|\/)\.(((cursor|claude|zed)\/commands|windsurf\/workflows)\/[^/]+\.md|(continue\/prompts|agents?\/workflows)\/[^/]+)$/;
export const MCP_FILE = /(^|\/)\.(mcp\.json|cursor\/mcp\.json|agents?\/mcp_config\.json)$/;
export const HOOK_CONFIG = /(^|\/)\.(cursor\/hooks|claude\/settings)\.json$/;

export type Frontmatter = Record<string, string>;

interface RuleKind {
  path: RegExp;
  /** Whether the frontmatter tells the tool when to load the rule. */
  activates(front: Frontmatter): boolean;
  alwaysOn?(front: Frontmatter): boolean;
}

const RULE_KINDS: RuleKind[] = [
  {
    path: /(^|\/)\.cursor\/rules\/[^/]+\.mdc$/,
    activates: (front) => hasKey(front, "description", "alwaysApply", "globs"),
    alwaysOn: (front) => front.alwaysApply?.toLowerCase() === "true" && !front.globs,
  },
  {
    path: /(^|\/)\.windsurf\/rules\/[^/]+\.md$/,
    activates: (front) => hasKey(front, "description", "trigger"),
    alwaysOn: (front) => /^always/i.test(front.trigger ?? ""),
  },
  { path: /(^|\/)\.clinerules\/[^/]+\.md$/, activates: (front) => Boolean(front.paths) },
  { path: /(^|\/)\.github\/instructions\/[^/]+\.instructions\.md$/, activates: (front) => Boolean(front.applyTo) },
  {
    path: /(^|\/)\.(agents?|gemini)\/rules\/[^/]+$/,
    activates: (front) => hasKey(front, "description", "trigger", "globs"),
  },
  { path: /(^|\/)\.continue\/rules\/[^/]+\.md$|\/(AGENTS|CLAUDE|GEMINI)\.md$/, activates: () => true },
];

const RULE = new RegExp(RULE_KINDS.map((kind) => kind.path.source).join("|"));

function hasKey(front: Frontmatter, ...keys: string[]): boolean {
  return keys.some((key) => key in front);
}

export function ruleFiles(tree: ScannedFiles): string[] {
  return tree.matching(RULE);
}

export function describeRule(tree: ScannedFiles, file: string): { activates: boolean; alwaysOn: boolean } {
  const kind = RULE_KINDS.find(({ path }) => path.test(file));
  const front = frontmatter(tree.text(file));
  return { activates: kind?.activates(front) ?? false, alwaysOn: kind?.alwaysOn?.(front) ?? false };
}

/** Top-level scalars and text blocks. Not a YAML parse: Cursor's unquoted `globs: *.ts` is not YAML. */
export function frontmatter(text: string): Frontmatter {
  const block = splitFrontMatter(text)?.matter ?? "";
  const fields = block.matchAll(/^([\w-]+)[ \t]*:(.*)((?:\n(?:[ \t].*)?$)*)/gm);

  return Object.fromEntries(Array.from(fields, ([, key, rest = "", below = ""]) => [key, scalar(rest.trim(), below)]));
}

function scalar(value: string, linesBelow: string): string {
  const isTextBlock = /^[|>][-+\d]*$/.test(value);
  return isTextBlock ? linesBelow.trim().replace(/\s+/g, " ") : value.replace(/^["']|["']$/g, "");
}
