export type { Action, Verdict } from "./action.ts";
export { type JudgeContext, judge } from "./judge.ts";
export { MAX_INPUT_LENGTH } from "./limits.ts";
export { type Decision, loadPolicy, POLICY_VERSION, type Policy, repairPolicy, type TeamRule } from "./policy.ts";
export { PROTECTED_PATHS } from "./rules/harness.ts";
export { RULES } from "./rules/index.ts";
