import type { Hit } from "./hit.ts";
import type { Surface } from "./surface.ts";

export const SCOPES = ["hooks", "mcp", "secrets", "agents"] as const;
export const SEVERITIES = ["high", "medium"] as const;

export type Scope = (typeof SCOPES)[number];
export type Severity = (typeof SEVERITIES)[number];

export interface Rule {
  id: string;
  severity: Severity;
  title: string;
  fix: string;
  find(surface: Surface): Hit[];
}
