import { SEVERITIES, type Severity } from "../../../project/config/gates.ts";
import type { LockedPackage } from "./locked-packages.ts";

export interface Advisory {
  id: string;
  name: string;
  /** The vulnerable version in use, where the tool says. */
  version?: string;
  /** Undefined where the tool gives none. */
  severity?: Severity;
  title?: string;
}

export interface AuditOutput {
  /** Each JSON object that the tool printed. */
  documents: unknown[];
  status: number | null;
  stderr: string;
  /** The text of the audited file. */
  lock: string;
}

/** An ecosystem's own audit tool. */
export interface Auditor {
  /** Matches the paths of the files that it audits. */
  file: RegExp;
  tool: string;
  args(target: { name: string; lock: string }): string[];
  /** For a tool that cannot read the file: texts that it can. Each is audited in the file's place, and `name` is its path. */
  inputs?(lock: string): string[];
  /** The arguments of a run that has to come first. If that fails, the file is named as not audited. */
  prepare?(name: string): string[];
  /** Throws unless the output is a complete report. */
  read(output: AuditOutput): Advisory[];
  /** The files at or below its folder that pin versions, where the audited file does not. */
  pinnedIn?: RegExp;
  /** What its lockfile holds, for npm to audit where the tool itself no longer can. */
  packagesIn?(lock: string): LockedPackage[];
}

/** A file to audit, and the tool for it. */
export interface Target {
  file: string;
  auditor: Auditor;
}

const OTHER_NAMES: Record<string, Severity> = { none: "low", info: "low", medium: "moderate" };

export function toSeverity(name: string | null | undefined): Severity | undefined {
  const lower = name?.toLowerCase() ?? "";
  return OTHER_NAMES[lower] ?? SEVERITIES.find((severity) => severity === lower);
}

/** The id at the end of an advisory's address, such as GHSA-…. */
export function idIn(url: string | null | undefined): string | undefined {
  return url?.split("/").at(-1) || undefined;
}
