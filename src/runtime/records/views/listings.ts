import { sameName } from "../../../project/record-files.ts";
import { readDecisions } from "../../workflow/decisions.ts";
import { BACKLOG, readRecords } from "../committed/folders.ts";
import { readStories } from "../committed/stories.ts";
import { readVerifications, type Verifiable } from "../committed/verification.ts";
import { readEntries } from "../entries.ts";
import { parseFriction } from "../friction.ts";
import { readTools } from "../tools.ts";
import { readOutlines, readTraces } from "../traces/history.ts";
import { traceHandoffs } from "../traces/record.ts";
import { fileCheck, isNone, scoreTier } from "../traces/tiers.ts";
import { latest, type View } from "./view.ts";

function withVerification(root: string, records: readonly Verifiable[]): object[] {
  const lastVerified = readVerifications(root);

  return records.map((record) => {
    const last = lastVerified(record);
    return { ...record, verified: record.verify && (last?.status ?? "never"), verifiedAt: last?.time };
  });
}

export const matrix: View = ({ root }) => ({
  rows: withVerification(root, readStories(root)),
  columns: ["id", "status", "lane", "unit", "integration", "e2e", "platform", "verified", "title", "evidence"],
});

export const decisions: View = ({ root }) => ({
  rows: withVerification(root, readDecisions(root)),
  columns: ["id", "status", "verified", "title", "predicted", "outcome"],
});

export const backlog: View = ({ root }, { open, closed }) => ({
  rows: readRecords(root, BACKLOG).filter(
    ({ status }) => open === closed || ["proposed", "accepted"].includes(status) === Boolean(open),
  ),
  columns: ["id", "status", "risk", "title", "predicted", "outcome"],
});

export const intakes: View = (project, filters) => {
  traceHandoffs(project);

  const rows = latest(readEntries(project.root, "intake"), filters);
  return { rows, columns: ["id", "created", "type", "lane", "story", "summary"] };
};

export const interventions: View = ({ root }, filters) => ({
  rows: latest(readEntries(root, "intervention"), filters),
  columns: ["id", "created", "type", "source", "trace", "story", "description"],
});

export const tools: View = ({ root }, filters) => {
  const asked = (["capability", "responsibility", "status"] as const).filter((key) => filters[key]);
  const rows = readTools(root).filter((tool) => asked.every((key) => sameName(tool[key], filters[key])));
  return { rows, columns: ["name", "kind", "status", "capability", "responsibility", "command"] };
};

export const traces: View = (project, filters) => {
  const isFile = fileCheck(project.root);
  const rows = latest(readTraces(project).traces, filters).map((trace) => {
    const { tier, required } = scoreTier(trace, isFile);
    return { ...trace, tokens: trace.tokens ?? null, duration: trace.duration ?? null, tier, required };
  });

  return { rows, columns: ["id", "created", "outcome", "lane", "tier", "required", "agent", "tokens", "summary"] };
};

export const friction: View = (project, filters) => {
  const all = readOutlines(project).traces.filter(({ friction }) => friction && !isNone(friction));
  const types = new Map(readEntries(project.root, "intake").map(({ id, type }) => [id, type]));
  const rows = latest(all, filters).map(({ id, created, lane, intake = "", friction }) => ({
    trace: id,
    created,
    lane,
    type: types.get(intake),
    ...parseFriction(friction),
  }));

  return { rows, columns: ["trace", "created", "lane", "type", "tag", "component", "text"] };
};
