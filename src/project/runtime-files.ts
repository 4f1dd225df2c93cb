import { PATHS } from "./paths.ts";

/** Whether a stored path is the launcher or one of the vendored bundles. */
export function isRuntimeFile(file: string): boolean {
  return file === PATHS.launcher || file.startsWith(`${PATHS.runtime}/`);
}
