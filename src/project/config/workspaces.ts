import * as z from "zod/mini";
import { described } from "../schema.ts";

export const COMMAND_KINDS = ["test", "lint", "typecheck", "format", "build"] as const;
export type CommandKind = (typeof COMMAND_KINDS)[number];

const command = z.optional(z.string());

const workspace = z.strictObject({
  path: z.string(),
  stacks: z.array(z.string().check(z.toLowerCase())),
  packageManager: z.optional(z.string()),
  /** Shell strings, run in the workspace's folder. Each is safe unattended: it rewrites nothing and ends by itself. */
  commands: z._default(
    z.strictObject({ test: command, lint: command, typecheck: command, format: command, build: command }),
    {},
  ),
});

export type Workspace = z.output<typeof workspace>;

/** What detection found, as the user confirmed it. */
export const workspaceFields = {
  workspaces: described(
    "Each project in this repository. Its commands run in its folder, and must not rewrite files or watch.",
    z._default(z.array(workspace), []),
  ),
  stackFiles: described("Your own stack profiles.", z.optional(z.array(z.string()))),
  formatters: described("Formatters that check the whole repository, our files too.", z.optional(z.array(z.string()))),
  jsonStyle: described(
    "How those formatters lay out JSON.",
    z.optional(z.strictObject({ indent: z.string(), width: z.int().check(z.gte(1)) })),
  ),
};
