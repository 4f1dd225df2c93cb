import { CLI } from "../../project/paths.ts";

export interface Probe {
  id: string;
  status: "pass" | "warn" | "fail" | "skip";
  detail: string;
  /** Empty where there is nothing to do. */
  remedy: string;
}

export const REINSTALL = "Run `create-harness --force`, which backs up your edits and restores our files.";
export const RUN_SETUP = `Run \`${CLI} setup\`.`;

export function passed(id: string, detail: string): Probe {
  return { id, status: "pass", detail, remedy: "" };
}

export function skipped(id: string, detail: string): Probe {
  return { id, status: "skip", detail, remedy: "" };
}

export function warned(id: string, detail: string, remedy: string): Probe {
  return { id, status: "warn", detail, remedy };
}

export function failed(id: string, detail: string, remedy: string): Probe {
  return { id, status: "fail", detail, remedy };
}

/** With `|| true` a guard may still deny, but the day it crashes it lets everything through. */
export function discardsStatus(commandLine: string): boolean {
  return /(\|\||;)\s*(true|:|exit 0|echo\b[^;&|]*)\s*$/.test(commandLine);
}
