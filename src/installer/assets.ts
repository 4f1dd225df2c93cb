import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import Handlebars from "handlebars";
import { HarnessError } from "../project/errors.ts";
import { toPosix } from "../project/paths.ts";
import { readText } from "../project/text.ts";

/** The files that ship in the package. Paths are relative to its root, such as "stacks/go.yaml". */
export interface Assets {
  root: string;
  read(file: string): string;
  /** Every file below a folder, relative to that folder, sorted. */
  list(folder: string): string[];
  /** Renders a file of templates/. Nothing is escaped, and a missing field is an error. */
  render(template: string, data: object): string;
}

export function openAssets(root: string = packageRoot()): Assets {
  const templates = new Map<string, (data: object) => string>();

  function read(file: string): string {
    const text = readText(path.join(root, file));
    if (text !== undefined) return text;

    throw new HarnessError(`create-harness is incomplete: ${file} is missing`, { remedy: "Install it again." });
  }

  function list(folder: string): string[] {
    return readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => statSync(path.join(root, folder, file)).isFile())
      .map(toPosix)
      .sort();
  }

  function render(template: string, data: object): string {
    const compiled = templates.get(template) ?? compile(read(`templates/${template}`));
    templates.set(template, compiled);
    return compiled(data);
  }

  return { root, read, list, render };
}

function compile(source: string): (data: object) => string {
  return source.includes("{{") ? Handlebars.compile(source, { noEscape: true, strict: true }) : () => source;
}

/** This module runs from dist/ when packed and from src/ under test. */
function packageRoot(): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(folder, "package.json")) && folder !== path.dirname(folder))
    folder = path.dirname(folder);
  return folder;
}
