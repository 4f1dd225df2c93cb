import { existsSync } from "node:fs";
import path from "node:path";
import { tryGit } from "../../../project/git.ts";
import { memoised } from "../../../project/memo.ts";
import type { Lane } from "../../task-files/words.ts";
import type { TraceFields } from "../schemas.ts";

export const REQUIRED_TIERS: Record<Lane, number> = { tiny: 1, normal: 2, "high-risk": 3 };

export interface TierScore {
  ok: boolean;
  tier: number;
  /** A trace with no lane has to reach the first tier only. */
  required: number;
  /** What keeps it from the next tier. */
  missing: string[];
}

export type FilePredicate = (file: string) => boolean;

interface Need {
  tier: number;
  field: string;
  met(trace: TraceFields, isFile: FilePredicate): boolean;
}

const PLACEHOLDER = /^(|todo|tbd|x+|[-.?…]+|<.*>)$/i;

/** A sentence with both words, in either order. */
const SAYS_UNKNOWN = {
  duration: /(?:^|[.;\n])(?=[^.;\n]*duration)[^.;\n]*(?:unknown|unavailable)/i,
  token: /(?:^|[.;\n])(?=[^.;\n]*token)[^.;\n]*(?:unknown|unavailable)/i,
};

export function isNone(text: string): boolean {
  return /^(none|nothing|n\/a)\.?$/i.test(text.trim());
}

function filled(value: string | readonly string[] | undefined): boolean {
  return [value ?? []].flat().some((text) => !PLACEHOLDER.test(text));
}

/** Whether the notes say that a measure is not known, and so explain why it is absent. */
export function notedUnknown({ notes = "" }: { notes?: string }, measure: "duration" | "token"): boolean {
  return SAYS_UNKNOWN[measure].test(notes);
}

const NEEDS: Need[] = [
  { tier: 1, field: "summary (10 characters)", met: ({ summary }) => summary.length >= 10 && filled(summary) },
  { tier: 1, field: "outcome", met: ({ outcome }) => outcome !== undefined },
  { tier: 2, field: "agent", met: ({ agent }) => filled(agent) },
  { tier: 2, field: "actions", met: ({ actions }) => filled(actions?.filter((action) => !isNone(action))) },
  { tier: 2, field: "read (files of this repository)", met: ({ read = [] }, isFile) => read.some(isFile) },
  {
    tier: 2,
    field: "changed (files of this repository, or none)",
    met: ({ changed = [] }, isFile) => changed.some((file) => isNone(file) || isFile(file)),
  },
  { tier: 2, field: "errors or friction", met: ({ errors, friction }) => filled(errors) || filled(friction) },
  { tier: 3, field: "decisions", met: ({ decisions }) => filled(decisions) },
  { tier: 3, field: "errors", met: ({ errors }) => filled(errors) },
  { tier: 3, field: "friction", met: ({ friction }) => filled(friction) },
  { tier: 3, field: "duration", met: (trace) => trace.duration !== undefined || notedUnknown(trace, "duration") },
  { tier: 3, field: "tokens", met: (trace) => trace.tokens !== undefined || notedUnknown(trace, "token") },
];

export function scoreTier(trace: TraceFields, isFile: FilePredicate): TierScore {
  const unmet = NEEDS.filter((need) => !need.met(trace, isFile));
  const tier = (unmet[0]?.tier ?? 4) - 1;
  const required = REQUIRED_TIERS[trace.lane ?? "tiny"];
  const missing = unmet.filter((need) => need.tier === tier + 1).map((need) => need.field);

  return { ok: tier >= required, tier, required, missing };
}

/** A path as people list it, less its quotes, its line number and a remark such as "(new)". */
export function listedPath(entry: string): string {
  const bare = entry.replace(/\s+\(.*\)$/, "").replaceAll("`", "");
  return path.posix.normalize(bare.replace(/:\d+(-\d+)?$/, "").replaceAll("\\", "/"));
}

/** Holds a claim against the repository: the file is there, or git remembers it. */
export function fileCheck(root: string): FilePredicate {
  const isKnown = (file: string): boolean =>
    existsSync(path.resolve(root, file)) || Boolean(tryGit(root, ["rev-list", "-1", "--all", "--", file]));

  return memoised((entry: string) => filled(entry) && isKnown(listedPath(entry)));
}
