import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import { parse } from "yaml";

/** An esbuild plugin that fills src/installer/prepared.ts. */
export function preparedAssets(root) {
  function textsIn(folder, ending) {
    const files = readdirSync(path.join(root, folder), { recursive: true }).filter((file) => file.endsWith(ending));
    return files.sort().map((file) => readFileSync(path.join(root, folder, file), "utf8").replaceAll("\r\n", "\n"));
  }

  function map(texts, prepare) {
    return `new Map([\n${texts.map((text) => `[${JSON.stringify(text)}, ${prepare(text)}]`).join(",\n")}\n])`;
  }

  const yaml = map([...textsIn("stacks", ".yaml"), ...textsIn("presets", ".yaml")], (text) =>
    JSON.stringify(JSON.stringify(parse(text, { merge: true }))),
  );
  const templates = map(
    textsIn("templates", ".hbs").filter((text) => text.includes("{{")),
    (text) => `() => (${Handlebars.precompile(text, { noEscape: true, strict: true })})`,
  );

  const contents = `export const PREPARED_YAML = ${yaml};\nexport const PREPARED_TEMPLATES = ${templates};\n`;
  return {
    name: "prepared-assets",
    setup: (builder) => builder.onLoad({ filter: /installer[/\\]prepared\.ts$/ }, () => ({ contents })),
  };
}
