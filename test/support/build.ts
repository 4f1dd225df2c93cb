import { execFileSync } from "node:child_process";

/** Tests run the built product, so every run builds it first. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}
