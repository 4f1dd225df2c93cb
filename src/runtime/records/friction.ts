import type { Responsibility } from "./schemas.ts";
import { isNone } from "./traces/tiers.ts";

/** The part of the harness that each tag points at. */
export const FRICTION_TAGS: Record<string, Responsibility> = {
  "docs-stale": "context-selection",
  "context-bloat": "context-selection",
  "hook-gap": "observability",
  "proof-gap": "verification",
  "dual-track": "task-state",
  "tool-gap": "tool-access",
  "perm-gap": "permissions",
  "memory-gap": "project-memory",
};

export interface Friction {
  tag?: string;
  component?: Responsibility;
  text: string;
}

/** Reads `tag: text`. Undefined for "none". */
export function parseFriction(friction: string | undefined): Friction | undefined {
  if (!friction || isNone(friction)) return undefined;

  const [, typed = "", text = ""] = /^`?([a-z]+[\s_-][a-z]+)`?\s*(?::\s*(.*))?$/is.exec(friction) ?? [];
  const tag = typed.toLowerCase().replace(/[\s_]/, "-");
  const component = FRICTION_TAGS[tag];
  return component ? { tag, component, text: text || tag } : { text: friction };
}
