export const PROBE_VARIABLE = "HARNESS_PROBE";

/**
 * Set while `doctor` runs a hook. Post-tool, session-start and stop then send the token back through the client's usual
 * channel and do nothing else. Pre-tool judges as always, but records nothing.
 */
export function probeToken(env: NodeJS.ProcessEnv): string | undefined {
  return env[PROBE_VARIABLE] || undefined;
}
