export type { Action, Verdict } from "./action.ts";
