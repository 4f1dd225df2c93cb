import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** Name, version and licence text of every package that has code in an esbuild output. Equal terms stand once. */
export function licenceNotices(root, metafile) {
  const folders = Object.values(metafile.outputs)
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, input]) => input.bytesInOutput > 0)
    .map(([file]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0])
    .filter((folder) => folder !== undefined);

  const byTerms = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const { heading, terms } = notice(path.join(root, folder));
    const key = terms.replace(/\W+/g, " ");
    byTerms.set(key, { terms, headings: [...(byTerms.get(key)?.headings ?? []), heading] });
  }
  return [...byTerms.values()].map(({ headings, terms }) => [...headings, terms].join("\n\n").trim()).join("\n\n");
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
  const text = file ? readFileSync(path.join(folder, file), "utf8").replaceAll("\r\n", "\n").trim() : "";

  const [copyright, ...terms] = text.split(/^(?=Permission )/m);
  return { heading: `${name} ${version} (${license})\n${copyright}`.trim(), terms: terms.join("") };
}
