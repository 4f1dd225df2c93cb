import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { joinPath } from "../../ecosystem/paths.ts";
import { languageOf } from "../source/scan.ts";
import type { Finished, GateContext } from "./gate.ts";

const OUTPUT_FOLDERS = ["dist", "build", "out", ".next/static"];
const ASSET = /\.(?:[cm]?js|css)$/;
/** A checkout writes its files over a moment, in no useful order. */
const CLOCK_SLACK_MS = 2000;

function assetsIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];

  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const inside = path.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : assetsIn(inside);
    return entry.isFile() && ASSET.test(entry.name) ? [inside] : [];
  });
}

function lastChange(files: string[]): number {
  return files.reduce((latest, file) => Math.max(latest, statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0), 0);
}

function isStale(assets: string[], workspace: string, { root, allPaths }: GateContext): boolean {
  const sources = [...allPaths()].filter(
    (file) => (workspace === "." || file.startsWith(`${workspace}/`)) && languageOf(file) === "javascript",
  );
  return lastChange(sources.map((file) => path.join(root, file))) > lastChange(assets) + CLOCK_SLACK_MS;
}

/** Weighs each workspace's built scripts and styles as a browser receives them: compressed, with no maps or images. */
export async function measureBundles(context: GateContext, limitKb: number): Promise<Finished> {
  const workspaces = new Set([".", ...context.config.workspaces.map((workspace) => joinPath(workspace.path))]);
  const result: Finished & { notes: string[] } = { findings: [], checked: 0, notes: [] };

  for (const workspace of workspaces) {
    for (const output of OUTPUT_FOLDERS.map((folder) => joinPath(workspace, folder))) {
      const assets = assetsIn(path.join(context.root, output));
      if (assets.length === 0) continue;

      if (isStale(assets, workspace, context)) {
        result.notes.push(`${output} is older than its sources and was not measured`);
        continue;
      }

      result.checked++;
      const size = Math.ceil(assets.reduce((sum, asset) => sum + gzipSync(readFileSync(asset)).length, 0) / 1024);
      if (size <= limitKb) continue;

      const message = `Its scripts and styles are ${size} KB gzipped, and the limit is ${limitKb} KB.`;
      result.findings.push({ rule: "large-bundle", file: output, line: 1, message, identity: output });
    }
  }
  return result;
}
