import type { Client } from "./client.ts";
import { commandCopies } from "./library.ts";
import { hookPlugin } from "./plugin.ts";
import { mcpSettings } from "./settings.ts";

export const pi: Client = {
  id: "pi",
  title: "Pi",
  hint: "skills, prompts and a hook extension",
  readsRuleDigest: true,

  copies: ({ commands }) => commandCopies(".pi/prompts", commands),

  enforcement: ({ failClosed }, { assets }) => [hookPlugin(assets, "pi", ".pi/extensions/harness.js", failClosed)],

  mcp: () => [mcpSettings(".pi/mcp.json")],

  nextStep: "start `pi` in this folder, not below it, and accept the trust prompt or run /trust.",
};
