import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { field } from "../../../ecosystem/fields.ts";
import { strictJson } from "../../../project/json/parse.ts";
import { isInside, relativeTo } from "../../../project/paths.ts";
import { asPlain } from "../../../project/text.ts";
import type { Finding } from "../gate.ts";

/** The results of a SARIF log. Undefined when the output is none. One that names no file here is put in `fallback`. */
export function findingsInSarif(output: string, root: string, fallback: string): Finding[] | undefined {
  // A runner such as npm prints a few lines of its own first.
  const log = /^\{.*/ms.exec(asPlain(output))?.[0] ?? output;
  const runs = field(strictJson(log), "runs");
  if (!Array.isArray(runs)) return undefined;

  return runs
    .flatMap((run) => listAt(run, "results"))
    .filter((result) => (field(result, "kind") ?? "fail") === "fail" && listAt(result, "suppressions").length === 0)
    .map((result) => {
      const place = field(listAt(result, "locations")[0], "physicalLocation");
      const file = fileOf(field(place, "artifactLocation", "uri"), root);
      const line = field(place, "region", "startLine");
      const rule = String(field(result, "ruleId") ?? "finding");
      const message = String(field(result, "message", "text") ?? rule);

      return {
        rule,
        message,
        file: file ?? fallback,
        line: file !== undefined && Number.isInteger(line) ? Math.max(1, Number(line)) : 1,
        // Without a line of its own, only its words tell it from another finding of that rule.
        identity: file === undefined || line === undefined ? message : undefined,
        advisory: ["note", "none"].includes(String(field(result, "level"))),
      };
    });
}

function listAt(value: unknown, key: string): unknown[] {
  const list = field(value, key);
  return Array.isArray(list) ? list : [];
}

function fileOf(uri: unknown, root: string): string | undefined {
  if (typeof uri !== "string") return undefined;

  try {
    // Tools also write plain paths here, which a URL would cut at a # or ?.
    const reference = uri.replace(/[#?]|%(?![\da-f]{2})/gi, encodeURIComponent);
    const file = path.isAbsolute(uri) ? uri : fileURLToPath(new URL(reference, pathToFileURL(root + path.sep)));
    return isInside(root, file) ? relativeTo(root, file) : undefined;
  } catch {
    // It names something other than a file.
    return undefined;
  }
}
