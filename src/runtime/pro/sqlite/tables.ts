import type * as z from "zod/mini";
import type { Project } from "../../../project/config/index.ts";
import { readRecords } from "../../records/committed/folders.ts";
import { readDigest } from "../../records/digest.ts";
import { rateLearnings } from "../../records/learnings.ts";
import { readEvents } from "../../records/log.ts";
import * as schemas from "../../records/schemas.ts";
import { readTraces } from "../../records/traces/history.ts";
import { costOf } from "../../records/traces/usage.ts";
import { views } from "../../records/views/index.ts";
import type { View } from "../../records/views/view.ts";
import { PROPOSALS } from "../proposals/proposals.ts";

export interface Table {
  name: string;
  fields: string[];
  rows(project: Project): Iterable<object>;
}

function table(name: string, schema: z.ZodMiniObject, rows: Table["rows"], own: string[]): Table {
  return { name, fields: [...own, ...Object.keys(schema.shape)], rows };
}

function allOf(view: View): Table["rows"] {
  return (project) => view(project, { limit: Number.POSITIVE_INFINITY }).rows;
}

const traces: Table["rows"] = (project) =>
  readTraces(project).traces.map((trace) => ({ ...trace, costUsd: costOf(trace, project.config) }));
const learnings: Table["rows"] = ({ root }) => rateLearnings(Object.values(readDigest(root).learnings));

const STORED = ["id", "created"];
const VERIFIED = ["verified", "verifiedAt"];

/** Traces come first, since reading them takes in new handoffs. */
export const TABLES: Table[] = [
  table("traces", schemas.traceSchema, traces, [...STORED, "task", "session", "usage", "costUsd", "hash", "parents"]),
  table("intakes", schemas.intakeSchema, allOf(views.intakes), STORED),
  table("stories", schemas.storySchema, allOf(views.matrix), [...STORED, ...VERIFIED, "tasks"]),
  table("decisions", schemas.decisionSchema, allOf(views.decisions), ["id", ...VERIFIED]),
  table("backlog", schemas.backlogSchema, allOf(views.backlog), [...STORED, "closed"]),
  table("proposals", PROPOSALS.schema, ({ root }) => readRecords(root, PROPOSALS), STORED),
  table("interventions", schemas.interventionSchema, allOf(views.interventions), STORED),
  table("tools", schemas.toolSchema, allOf(views.tools), ["status", "checkedAt"]),
  table("learnings", schemas.learningSchema, learnings, ["created"]),
  { name: "events", fields: ["time", "type", "data"], rows: ({ root }) => readEvents(root) },
];
