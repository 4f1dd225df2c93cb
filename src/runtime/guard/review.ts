import { rootHolding, rootsOf, rulesRoot } from "../../project/checkouts.ts";
import type { Action, Refusal } from "./action.ts";
import { assess } from "./judge.ts";
import { loadPolicy, type Policy, repairPolicy } from "./policy.ts";
import { type Reach, reachOf } from "./reach.ts";

/** What the guard makes of one tool call. */
export interface Review {
  /** Of the checkout that the call is made in, whose policy applies. */
  root: string;
  policy: Policy;
  /** The gravest refusal of anything that the call does. */
  refused?: { action: Action; refusal: Refusal };
  reaches: Reach[];
}

export function review(actions: readonly Action[], launcherRoot: string): Review {
  const roots = rootsOf(launcherRoot);
  const root = rootHolding(launcherRoot, actions[0]?.cwd, roots);
  const policy = policyOf(rulesRoot(root, launcherRoot));
  const context = { root, roots, policy };

  const assessed = actions.map((action) => ({ action, ...assess(action, context) }));
  const refusals = assessed.flatMap(({ action, verdict }) =>
    verdict.decision === "allow" ? [] : [{ action, refusal: verdict }],
  );

  const refused = refusals.find(({ refusal }) => refusal.decision === "deny") ?? refusals[0];
  return { root, policy, refused, reaches: reachOf(assessed.flatMap(({ effects }) => effects)) };
}

/** The policy, or the one to judge by while it is broken. */
export function policyOf(root: string): Policy {
  try {
    return loadPolicy(root);
  } catch (error) {
    return repairPolicy(error);
  }
}
