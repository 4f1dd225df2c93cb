import { folderInRepository } from "../../project/git.ts";
import { VERSION } from "../../project/version.ts";

export interface SarifResult {
  ruleId: string;
  level: "error" | "warning" | "note";
  message: string;
  /** Relative to the root, with forward slashes. */
  file: string;
  line?: number;
  /** Lets a code-scanning service follow the result from one commit to the next. */
  fingerprint?: string;
}

export interface SarifRun {
  /** The command that made the results, such as "check". */
  command: string;
  root: string;
  results: readonly SarifResult[];
  /** A sentence for each rule id that has one. */
  descriptions?: Readonly<Record<string, string>>;
  /** Work that was skipped ("note") or could not run ("error"). */
  notifications?: readonly { level: "error" | "note"; message: string }[];
}

/** A SARIF 2.1.0 document. */
export function toSarif({ command, root, results, descriptions = {}, notifications = [] }: SarifRun): object {
  const prefix = folderInRepository(root);
  const ruleIds = [...new Set(results.map((result) => result.ruleId))].sort();
  const rules = ruleIds.map((id) => ({ id, shortDescription: { text: descriptions[id] ?? id } }));

  const invocation = {
    executionSuccessful: notifications.every(({ level }) => level !== "error"),
    toolExecutionNotifications: notifications.map(({ level, message }) => ({ level, message: { text: message } })),
  };

  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: `create-harness ${command}`, version: VERSION, rules } },
        invocations: [invocation],
        results: results.map((result) => toResult(result, prefix)),
      },
    ],
  };
}

function toResult({ ruleId, level, message, file, line = 1, fingerprint }: SarifResult, prefix: string): object {
  const uri = (prefix + file).split("/").map(encodeURIComponent).join("/");

  return {
    ruleId,
    level,
    message: { text: message },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
    partialFingerprints: fingerprint === undefined ? undefined : { "harness/v1": fingerprint },
  };
}
