import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";
import { type Config, configSchema } from "../../project/config/index.ts";
import { type Draft, openDraft } from "../../project/entries/draft.ts";
import { asJson, isRecord, type Json } from "../../project/json/parse.ts";
import { PATHS } from "../../project/paths.ts";
import { printYaml, yamlEditor } from "../formats/yaml.ts";
import type { Artifact } from "./artifact.ts";

const HEADER = `# yaml-language-server: $schema=config.schema.json
# This file is yours. After changing an answer, run create-harness again to apply it.`;

const COMMENT_WIDTH = 100;

/** The config file, byte for byte, and what it says. */
export interface SavedConfig {
  text: string;
  config: Config;
}

/** The config file: new, or the user's own with only the changed answers spliced in. */
export function planConfigFile(config: Config, saved: SavedConfig | undefined): Artifact {
  const content = saved ? revise(saved, config) : print(config);
  return { policy: "seeded", path: PATHS.config, content, revised: content !== saved?.text };
}

function print(config: Config): string {
  const sections = Object.entries(configSchema.shape).flatMap(([key, field]) => {
    const value = config[key as keyof Config];
    if (value === undefined) return [];
    return `${comment(z.globalRegistry.get(field)?.description ?? "")}${printYaml({ [key]: value })}`;
  });
  return `${[HEADER, ...sections].join("\n\n")}\n`;
}

function comment(text: string): string {
  const lines = text.match(new RegExp(`\\S.{0,${COMMENT_WIDTH}}(?=\\s|$)`, "g")) ?? [];
  return lines.map((line) => `# ${line}\n`).join("");
}

function revise(saved: SavedConfig, config: Config): string {
  const [before, after] = [asJson(saved.config), asJson(config)];
  if (isDeepStrictEqual(before, after)) return saved.text;

  const draft = openDraft(yamlEditor(PATHS.config), saved.text);
  setChanged(draft, [], before, after);
  return draft.text();
}

/** Goes down to the values that differ, so that the comments around the others stay. */
function setChanged(draft: Draft, at: string[], before: Json | undefined, after: Json | undefined): void {
  if (isDeepStrictEqual(before, after)) return;

  const written = draft.get(at);
  if (isRecord(written) && isRecord(before) && isRecord(after)) {
    for (const key of Object.keys({ ...after, ...before })) setChanged(draft, [...at, key], before[key], after[key]);
  } else if (after === undefined) {
    if (written !== undefined) draft.remove(at);
  } else if (written === undefined) {
    draft.add(at.slice(0, -1), { key: at.at(-1), value: after });
  } else {
    draft.replace(at, after);
  }
}
