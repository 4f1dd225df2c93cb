import * as z from "zod/mini";

export const DRIVEN_CLIENTS = ["claude", "codex"] as const;
export const DEFAULTS = { days: 3, maxIssues: 10, maxTurns: 80, maxMinutes: 60 } as const;

/** What a run was asked to do. It is stored with the run, so `--resume` needs none of it again. */
export const settingsSchema = z.object({
  request: z.optional(z.string()),
  client: z.enum(DRIVEN_CLIENTS),
  /** The folder whose sessions are read. Absent for all of them. */
  project: z.optional(z.string()),
  filter: z.optional(z.string()),
  days: z.number(),
  issuesOnly: z.optional(z.boolean()),
  fixOnly: z.optional(z.union([z.literal("all"), z.array(z.int())])),
  base: z.optional(z.string()),
  setup: z.optional(z.string()),
  maxIssues: z.number(),
  maxTurns: z.number(),
  maxMinutes: z.number(),
});

export type Settings = z.output<typeof settingsSchema>;
