import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PINNED, packageFolder } from "./pinned.ts";

/** Downloads each pinned package that is not in the cache yet. No install script runs. */
export default function install() {
  for (const [id, { name, version }] of Object.entries(PINNED)) {
    const folder = packageFolder(id);
    if (fs.existsSync(folder)) continue;

    console.log(`Installing ${name}@${version}`);
    fs.mkdirSync(path.dirname(folder), { recursive: true });

    // An interrupted download must not pass for a whole one.
    const partial = fs.mkdtempSync(`${folder}.partial-`);
    const flags = ["--prefix", partial, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    execFileSync("npm", ["install", ...flags, `${name}@${version}`], { stdio: "inherit" });
    fs.renameSync(partial, folder);
  }
}
