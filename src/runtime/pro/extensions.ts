import type { HookExtension } from "../hooks/extension.ts";

const records: HookExtension = {
  id: "records",
  sessionStart: async (session) => (await import("../records/sessions.ts")).openSession(session),
  beforeStop: async (session) => (await import("../records/sessions.ts")).recordStop(session),
};

export const proExtensions: HookExtension[] = [records];
