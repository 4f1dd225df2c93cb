import type { Project } from "../../../project/config/index.ts";
import { daysAgo } from "../log.ts";
import { DEFAULT_LIMIT, type Filters } from "./catalog.ts";

/** In a row or a summary, null is a value that is not known, and undefined one that does not apply. */
export interface ViewResult {
  rows: object[];
  /** The fields that fit a terminal, where a row has more. */
  columns?: string[];
  summary?: Record<string, unknown>;
}

export type View = (project: Project, filters: Filters) => ViewResult;

/** The earliest time that passes the filters. */
export function earliest({ days }: Filters): string {
  return days === undefined ? "" : daysAgo(days);
}

/** Newest first. */
export function latest<T extends { created?: string }>(records: readonly T[], filters: Filters): T[] {
  const since = earliest(filters);
  const recent = since === "" ? records : records.filter(({ created = "" }) => created >= since);
  return recent.slice(-(filters.limit ?? DEFAULT_LIMIT)).reverse();
}
