import type { ClientId } from "../../project/config/answers.ts";

/** The project's rules in one file, for clients that have no rules of their own. */
export const RULE_DIGEST = ".harness/rules.md";

/** Naming a further file to these would replace a setting of the user's, so the digest reaches them at session start. */
export const DIGEST_BY_HOOK: readonly ClientId[] = ["codex", "gemini", "pi", "dsh"];
