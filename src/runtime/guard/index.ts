export type { Action, Verdict } from "./action.ts";
export { type JudgeContext, judge, MAX_INPUT_LENGTH } from "./judge.ts";
export { type Decision, loadPolicy, POLICY_VERSION, type Policy, repairPolicy, type TeamRule } from "./policy.ts";
export { PROTECTED_PATHS } from "./rules/harness.ts";
export { RULES } from "./rules/index.ts";
