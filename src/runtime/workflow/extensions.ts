import type { HookExtension } from "../hooks/extension.ts";

export const workflowExtensions: HookExtension[] = [
  {
    id: "workflow",
    sessionStart: async ({ project }) => (await import("./session.ts")).openWork(project.root),
    beforeStop: async (session) => (await import("./stop.ts")).objectionToStop(session),
  },
];
