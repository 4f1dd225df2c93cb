import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { inject, onTestFinished } from "vitest";

/** A folder that is deleted when the test ends. */
export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "harness-test-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A folder that is deleted when the whole run ends. */
export function lastingFolder() {
  return fs.mkdtempSync(path.join(inject("runFolder"), "shared-"));
}
