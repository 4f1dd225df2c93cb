import { mkdtempSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { makeFolder } from "./local-folder.ts";
import { replaceFile } from "./rename.ts";

/** Writes by rename, so that nobody ever reads half a file. A link to the file and its mode are kept. */
export function writeWhole(file: string, text: string): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  const target = existing ? realpathSync(file) : file;
  const draft = `${target}.${process.pid}.tmp`;

  makeFolder(path.dirname(file));
  replaceFile(target, draft, () => writeFileSync(draft, text, { mode: existing?.mode }));
}

/** Gives `work` an empty folder outside the repository, and deletes it afterwards. */
export async function withScratchFolder<T>(
  work: (folder: string) => Promise<T>,
  remove: (folder: string) => void = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }),
): Promise<T> {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "harness-")));

  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}
