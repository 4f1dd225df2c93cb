import { parseDocument } from "yaml";
import { CI_FILES, GITLAB_PIPELINE } from "../../ecosystem/ci.ts";
import { field, textsOf } from "../../ecosystem/fields.ts";
import type { Tree } from "../../ecosystem/tree.ts";
import { PATHS } from "../../project/paths.ts";
import { refuseAliasCycles } from "../../project/yaml.ts";
import { type ConfiguredStep, stepsIn } from "./steps.ts";

/** Steps that GitHub workflows take from the repository's own actions. */
const SHARED_STEPS = /^\.github\/.+\/action\.ya?ml$/;

export type CiSystem = keyof typeof CI_FILES;

export interface ExistingCi {
  systems: CiSystem[];
  /** What they run. Travis is left out: its file has outlived the service in most repositories. */
  steps: ConfiguredStep[];
}

export function findCi(tree: Tree): ExistingCi {
  const possible = [...tree.allPaths()].filter((file) => file.startsWith(".") || !file.includes("/"));
  const filesOf = (system: CiSystem): string[] => possible.filter((file) => CI_FILES[system].test(file));

  const systems = (Object.keys(CI_FILES) as CiSystem[]).filter((system) => filesOf(system).length > 0);
  const files = systems.filter((system) => system !== "travis").flatMap(filesOf);
  const shared = possible.filter((file) => SHARED_STEPS.test(file));

  // What checks each change is better evidence than what runs at night or for a release.
  const rank = (file: string): number => Number(!/\b(pull|merge)_request/.test(tree.read(file) ?? ""));
  const ordered = [...files, ...shared].sort((a, b) => rank(a) - rank(b));
  return { systems, steps: ordered.flatMap((file) => stepsIn(tree, file)) };
}

/** GitLab rejects the whole pipeline when a job names a stage that it does not have. */
export function findGitlabStage(tree: Tree): string | undefined {
  const text = tree.read(GITLAB_PIPELINE);
  if (text === undefined) return undefined;

  const document = parseDocument(text, { logLevel: "silent" });
  refuseAliasCycles(document, text, GITLAB_PIPELINE);
  const pipeline = document.errors.length > 0 ? undefined : document.toJS({ maxAliasCount: -1 });
  const stages = textsOf(field(pipeline, "stages"));
  if (stages.length > 0) return stages.includes("test") ? undefined : stages[0];

  // An included file may set the stages. This one is always there.
  const included = [field(pipeline, "include") ?? []].flat();
  return included.some((item) => !JSON.stringify(item).includes(PATHS.gitlabJobs)) ? ".pre" : undefined;
}
