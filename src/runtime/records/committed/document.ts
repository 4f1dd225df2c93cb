import { stringify } from "yaml";
import { openDraft } from "../../../project/entries/draft.ts";
import { yamlEditor } from "../../../project/entries/yaml-editor.ts";
import { HarnessError } from "../../../project/errors.ts";
import { asJson, recordOf } from "../../../project/json/parse.ts";
import { redactData } from "../../../project/redact.ts";
import { findSecrets } from "../../../project/secrets/index.ts";
import { editText, parseRecordYaml, spelling } from "../../../project/typed-records.ts";

/** Long lines stay whole, as prettier leaves them. Text such as `yes` is quoted, since many readers take it for true. */
export function toYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, flowCollectionPadding: false, compat: "yaml-1.1" });
}

/**
 * Fields as a record may store them: with no secrets. A verify command has to run as it was typed, so it keeps a stock
 * password, and is refused for a real one.
 */
export function storable<T extends object>(fields: T): T {
  const verify = "verify" in fields ? fields.verify : undefined;
  if (typeof verify !== "string") return redactData(fields);
  if (findSecrets(verify, "").length === 0) return { ...redactData(fields), verify };

  throw new HarnessError("the verify command holds a secret, and records are committed", {
    remedy: "Have the command read it from the environment.",
  });
}

/** Sets keys, however the file spells them, and keeps its comments. With `append`, each value is added to a list. */
export function editYaml(root: string, file: string, changes: object, { append = false } = {}): void {
  editText(root, file, (text) => {
    const keys = Object.keys(recordOf(parseRecordYaml(text, file).value));
    const editor = yamlEditor(file, (value) => toYaml(value).slice(0, -1));
    const draft = openDraft(editor, text);

    for (const [name, value] of Object.entries(asJson(changes))) {
      const key = spelling(name, keys);

      if (!append && keys.includes(key)) draft.replace([key], value);
      else if (!append) draft.add([], { key, value });
      else if (!draft.add([key], { value })) throw new HarnessError(`it needs a list under \`${key}:\``, { file });
    }
    return draft.text();
  });
}
