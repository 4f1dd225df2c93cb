import type { Config } from "../../project/config/index.ts";
import { PATHS } from "../../project/paths.ts";
import type { Artifact, PlanInput } from "./artifact.ts";

/** Formatters that read .prettierignore. */
const PRETTIER_LIKE = ["prettier", "oxfmt"];
const FORMATTED = /\.(md|ya?ml|json|[cm]?[jt]s)$/;

export function planGitignore({ config }: PlanInput): Artifact[] {
  const lines = [
    `/${PATHS.local}/`,
    ...(config.level >= 4 && config.agents.includes("claude") ? ["/.claude/settings.local.json"] : []),
    // No wider pattern and no "!": either would overrule the user's own lines about files such as .env.example.
    ...(config.level >= 2 ? [".env", ".env.local", ".env.*.local"] : []),
  ];
  return [{ policy: "block", path: ".gitignore", content: lines.join("\n") }];
}

/** We write what prettier would by default. A team's own options would still fail our files, so it is told to skip them. */
export function planPrettierignore(config: Config, artifacts: readonly Artifact[]): Artifact[] {
  if (!config.formatters?.some((formatter) => PRETTIER_LIKE.includes(formatter))) return [];

  const whole = artifacts.filter(
    ({ policy, path }) => policy !== "block" && policy !== "entries" && FORMATTED.test(path),
  );
  const patterns = whole.map(({ path }) =>
    `/${path}`.replace(/^(\/\.harness\/).*/, "$1").replace(/\/harness-.*/, "/harness-*"),
  );
  return [{ policy: "block", path: ".prettierignore", content: [...new Set(patterns)].sort().join("\n") }];
}
