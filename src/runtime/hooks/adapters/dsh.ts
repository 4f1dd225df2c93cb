import type { Adapter } from "./adapter.ts";
import { claude } from "./claude.ts";

/** DeepSeek Harness runs hooks in Claude's format through a bridge plugin. */
export const dsh: Adapter = { ...claude, id: "dsh", canAsk: () => false };
