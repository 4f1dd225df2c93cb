import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** Tests run the built product, so every run builds it first. It also gets a folder for what its tests share. */
export default function build({ provide }) {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });

  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "harness-tests-")));
  provide("runFolder", folder);
  return () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
