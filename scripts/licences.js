import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** Name, version and licence text of every package that has code in an esbuild output. */
export function licenceNotices(root, metafile) {
  const folders = Object.values(metafile.outputs)
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, input]) => input.bytesInOutput > 0)
    .map(([file]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0])
    .filter((folder) => folder !== undefined);

  return [...new Set(folders)]
    .sort()
    .map((folder) => notice(path.join(root, folder)))
    .join("\n\n");
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
  const text = file ? readFileSync(path.join(folder, file), "utf8").replaceAll("\r\n", "\n").trim() : "";

  return `${name} ${version} (${license})\n${text}`.trim();
}
