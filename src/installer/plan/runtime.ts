import path from "node:path";
import { PATHS } from "../../project/paths.ts";
import type { Artifact, PlanInput } from "./artifact.ts";

const ATTRIBUTES = ["/cli", "/runtime/*", "/base.lock"].map((file) => `${file} text eol=lf linguist-generated`);
/** For ripgrep, which is how agents search: a megabyte of bundles would match almost any word. */
const UNSEARCHED = ["/cli", "/runtime/", "/base.lock"];

/** The launcher and its bundles. With `link` they are symlinks into this package. */
export function planRuntime({ config, assets }: PlanInput, link: boolean): Artifact[] {
  const bundles = {
    [PATHS.launcher]: "cli",
    [`${PATHS.runtime}/guard`]: "guard",
    [`${PATHS.runtime}/shared`]: "shared",
    [`${PATHS.runtime}/main`]: config.track,
    ...(config.track === "pro" && { [`${PATHS.runtime}/mcp`]: "mcp" }),
  };

  const files = Object.entries(bundles).map(([file, bundle]): Artifact => {
    const built = `dist/runtime/${bundle}`;
    const linkTo = link ? path.join(assets.root, built) : undefined;
    return { policy: "managed", path: file, content: assets.read(built), linkTo };
  });
  return [
    ...files,
    { policy: "block", path: ".harness/.gitattributes", content: ATTRIBUTES.join("\n") },
    { policy: "block", path: ".harness/.ignore", content: UNSEARCHED.join("\n") },
  ];
}
