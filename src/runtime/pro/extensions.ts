import type { HookExtension } from "../hooks/extension.ts";
import { recordSessionStart, recordStop } from "../records/sessions.ts";
import { driftAfterEdit } from "./specs/drift/index.ts";

const records: HookExtension = {
  id: "records",
  sessionStart: async (session) => recordSessionStart(session),
  beforeStop: async (session) => recordStop(session),
};

const drift: HookExtension = {
  id: "drift",
  afterEdit: async ({ project }, files) => driftAfterEdit(project.root, files),
};

export const proExtensions: HookExtension[] = [records, drift];
