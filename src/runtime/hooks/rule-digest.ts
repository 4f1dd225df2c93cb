import type { ClientId } from "../../project/config/answers.ts";

/** The project's rules in one file, for clients that have no rules of their own. */
export const RULE_DIGEST = ".harness/rules.md";

/** These cannot be told to load a further file either, so the digest reaches them at session start. */
export const DIGEST_BY_HOOK: readonly ClientId[] = ["codex", "pi", "dsh"];
