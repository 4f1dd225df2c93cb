import { stringify } from "yaml";

/** A whole YAML file under a comment, as prettier would leave it, with a blank line between its top-level keys. */
export function printDocument(comment: string, fields: Record<string, unknown>): string {
  const sections = Object.entries(fields).map(([key, value]) =>
    stringify({ [key]: value }, { lineWidth: 0, aliasDuplicateObjects: false, doubleQuotedAsJSON: true }),
  );
  return [`${comment.replace(/^/gm, "# ")}\n`, ...sections].join("\n");
}
