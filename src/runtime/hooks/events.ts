export const HOOK_EVENTS = ["session-start", "pre-tool", "post-tool", "stop"] as const;

export type HookEvent = (typeof HOOK_EVENTS)[number];

/** How long a client waits for each hook. The work inside has shorter limits, so that it can still answer. */
export const TIMEOUT_SECONDS: Record<HookEvent, number> = {
  "session-start": 20,
  "pre-tool": 20,
  "post-tool": 60,
  stop: 120,
};

/** The arguments of a hook command. They also tell our entries from others in a settings file. */
export function hookArguments(client: string, event: string): string {
  return `hook ${client} ${event}`;
}
