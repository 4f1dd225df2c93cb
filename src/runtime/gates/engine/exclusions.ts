import type { GateId } from "../../../project/config/gates.ts";
import type { Config } from "../../../project/config/index.ts";
import { pathMatcher } from "../../source/globs.ts";

/** The files that we install, of this harness or of one in a subfolder, and installed packages. */
const NEVER_CHECKED =
  /(^|\/)(node_modules\/|\.harness\/(runtime\/|local\/|(cli|base\.lock|(baseline|package|installed-profiles|config\.schema)\.json)$))/;

/** Whether a gate may look at a path. */
export function includedFor({ gateExcludes = {} }: Config, gate: GateId): (path: string) => boolean {
  const excluded = pathMatcher([...(gateExcludes.all ?? []), ...(gateExcludes[gate] ?? [])]);
  return (path) => !NEVER_CHECKED.test(path) && !excluded(path);
}
