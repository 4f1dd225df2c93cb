import { execSync } from "node:child_process";

/** Runs npm as the user has set it up, with the certificates that vitest.config.ts keeps from every other Node. */
export function npm(cwd, words) {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: process.env.REGISTRY_CERTIFICATES };
  return execSync(`npm ${words} --no-audit --no-fund --prefer-offline`, { cwd, env, encoding: "utf8", stdio: "pipe" });
}
