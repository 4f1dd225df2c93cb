import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import Handlebars from "handlebars";
import { parse } from "yaml";

/** An esbuild plugin that fills src/installer/prepared.ts. */
export async function preparedAssets(root) {
  function textsIn(folder, ending) {
    const files = readdirSync(path.join(root, folder), { recursive: true }).filter((file) => file.endsWith(ending));
    return files.sort().map((file) => readFileSync(path.join(root, folder, file), "utf8").replaceAll("\r\n", "\n"));
  }

  function map(texts, prepare) {
    return `new Map([\n${texts.map((text) => `[${JSON.stringify(text)}, ${prepare(text)}]`).join(",\n")}\n])`;
  }

  const quoted = (value) => JSON.stringify(JSON.stringify(value));
  const { profileSchema } = await importSource(path.join(root, "src/installer/detect/profile.ts"));

  const profiles = map(textsIn("stacks", ".yaml"), (text) => quoted(profileSchema.parse(parse(text, { merge: true }))));
  const presets = map(textsIn("presets", ".yaml"), (text) => quoted(parse(text, { merge: true })));
  const templates = map(
    textsIn("templates", ".hbs").filter((text) => text.includes("{{")),
    (text) => `() => (${Handlebars.precompile(text, { noEscape: true, strict: true })})`,
  );

  const contents = `export const PREPARED_PROFILES = ${profiles};
    export const PREPARED_PRESETS = ${presets};
    export const PREPARED_TEMPLATES = ${templates};`;
  return {
    name: "prepared-assets",
    setup: (builder) => builder.onLoad({ filter: /installer[/\\]prepared\.ts$/ }, () => ({ contents })),
  };
}

/** Node 20 cannot import TypeScript. */
async function importSource(file) {
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    format: "esm",
    platform: "node",
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
