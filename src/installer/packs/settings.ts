import * as z from "zod/mini";
import { teamGatesSchema } from "../../project/config/gates.ts";
import { assertKnownVersion, HarnessError } from "../../project/errors.ts";
import { isRecord, parseJson } from "../../project/json/parse.ts";
import { parseWith } from "../../project/schema.ts";
import { plainText } from "../../project/text.ts";
import { parseYaml, withoutEmptyKeys } from "../../project/yaml.ts";
import { listedForm, parseServers } from "../clients/mcp/server.ts";
import { type Pack, type PackFile, SERVERS_FILE, SETTINGS_FILE, type TeamRules } from "../plan/pack.ts";
import { teamRuleFields } from "../plan/policy-presets.ts";

const PACK_VERSION = 1;

const text = z.string().check(z.trim(), z.minLength(1));

const settingsSchema = z.strictObject({
  // A whole number is the format. Anything else, such as 2.1.0, is the team's own label.
  version: z.optional(z.union([z.number(), text])),
  name: z.optional(text),
  description: z.optional(text),
  constraints: z._default(z.array(text), []),
  ...teamRuleFields,
  teamGates: z._default(teamGatesSchema, {}),
});

export type PackSettings = Pick<Pack, "constraints" | "teamRules" | "teamGates"> & {
  name?: string;
  description?: string;
};

/** What pack.yaml says. A pack need not have one. */
export function readSettings(files: readonly PackFile[]): PackSettings {
  const parsed = parseYaml(textOf(files, SETTINGS_FILE) ?? "", SETTINGS_FILE);
  const version = isRecord(parsed.value) ? parsed.value.version : undefined;
  if (Number.isInteger(version)) assertKnownVersion(SETTINGS_FILE, version, PACK_VERSION);

  const fields = parseWith(settingsSchema, withoutEmptyKeys(parsed.value ?? {}), parsed);
  const { name, description, constraints, teamGates, allow, ask, deny } = fields;
  return { name, description, constraints, teamGates, teamRules: { allow, ask, deny } as TeamRules };
}

export function readServers(files: readonly PackFile[]): Pack["servers"] {
  const source = textOf(files, SERVERS_FILE);
  if (source === undefined) return {};

  const document = parseJson(source, SERVERS_FILE);
  if (!isRecord(document) || document.mcpServers === undefined) {
    throw new HarnessError("mcpServers is missing", { file: SERVERS_FILE, remedy: "List the servers under that key." });
  }
  return Object.fromEntries(
    parseServers(document, { file: SERVERS_FILE }).map((each) => [each.name, listedForm(each)]),
  );
}

function textOf(files: readonly PackFile[], name: string): string | undefined {
  const file = files.find(({ path }) => path === name);
  return file && plainText(file.bytes);
}
