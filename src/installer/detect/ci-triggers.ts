import { GITLAB_PIPELINE } from "../../ecosystem/ci.ts";
import { field, textsOf, valuesOf } from "../../ecosystem/fields.ts";
import { matchesWhole } from "../../ecosystem/globs.ts";
import type { Tree } from "../../ecosystem/tree.ts";
import { defaultBranchOf, USUAL_DEFAULT_BRANCHES } from "../../project/branches.ts";
import type { Config } from "../../project/config/index.ts";
import { recovering } from "../../project/errors.ts";
import { tryGit } from "../../project/git.ts";
import { PATHS } from "../../project/paths.ts";
import { either } from "../../project/patterns.ts";
import { parseYaml } from "../../project/yaml.ts";

/** A condition that holds in merge request pipelines. */
const IN_MERGE_REQUEST = either({
  bySource: /CI_PIPELINE_SOURCE\s*=[=~]\s*\S*merge_request/,
  byVariable: /\$CI_MERGE_REQUEST_\w+\b(?!\s*==\s*null)/,
});

/** The answers that say when our CI has to run, each filled in where the config leaves it open. */
export function withCiTriggers(config: Config, tree: Tree, root: string, isFirstRun: boolean): Config {
  const defaultBranch = config.defaultBranch ?? unusualDefaultBranch(root, isFirstRun);
  const gitlabMergeRequests = config.gitlabMergeRequests ?? (hasMergeRequestPipelines(tree) || undefined);

  return {
    ...config,
    ...(defaultBranch !== undefined && { defaultBranch }),
    ...(gitlabMergeRequests !== undefined && { gitlabMergeRequests }),
  };
}

/** Only a first run goes by the current branch: a later one may be in a clone that has nothing but a topic branch. */
function unusualDefaultBranch(root: string, isFirstRun: boolean): string | undefined {
  const branch = defaultBranchOf(root) ?? (isFirstRun ? tryGit(root, ["branch", "--show-current"]) : undefined);
  const name = branch?.replace(/^origin\//, "");
  return name && !USUAL_DEFAULT_BRANCHES.includes(name) ? name : undefined;
}

/**
 * Whether the project's own jobs start merge request pipelines. GitLab then goes by those alone, and a job with no
 * rules is not in them. Ours must not start one by themselves either: it would hide the project's branch pipeline.
 * https://docs.gitlab.com/ci/pipelines/merge_request_pipelines/ and https://gitlab.com/gitlab-org/gitlab/-/issues/29508
 */
function hasMergeRequestPipelines(tree: Tree): boolean {
  const documents = pipelineFiles(tree);

  // With workflow rules, a job that has none is in every pipeline that they allow, so only a plain yes counts.
  const workflow = documents.map((document) => field(document, "workflow", "rules")).find(Array.isArray);
  if (workflow) return admitsMergeRequests(workflow.filter((rule) => !conditionOf(rule).includes("&&")));

  return documents.flatMap(valuesOf).some((job) => {
    const only = textsOf(field(job, "only", "refs") ?? field(job, "only"));
    return only.includes("merge_requests") || admitsMergeRequests([field(job, "rules") ?? []].flat(2));
  });
}

/** The first rule that matches decides, and one with no condition matches every pipeline. */
function admitsMergeRequests(rules: readonly unknown[]): boolean {
  const isExclusion = (rule: unknown): boolean => field(rule, "when") === "never";

  const deciding = rules.find((rule) => {
    const condition = conditionOf(rule);
    if (typeof rule === "string" || (isExclusion(rule) && condition.includes("&&"))) return false;
    return condition === "" || IN_MERGE_REQUEST.test(condition);
  });
  return deciding !== undefined && !isExclusion(deciding);
}

function conditionOf(rule: unknown): string {
  return textsOf(field(rule, "if")).join();
}

/** The pipeline's file and the repository's files that it includes, parsed, less ours. */
function pipelineFiles(tree: Tree): unknown[] {
  const documents: unknown[] = [];
  const files = new Set([GITLAB_PIPELINE]);

  for (const file of files) {
    const document = recovering(
      () => parseYaml(tree.read(file) ?? "", file).value,
      () => undefined,
    );
    documents.push(document);

    const globs = [field(document, "include") ?? []].flat().flatMap((item) => textsOf(field(item, "local") ?? item));
    for (const glob of globs) {
      for (const path of tree.allPaths())
        if (path !== PATHS.gitlabJobs && matchesWhole(glob.replace(/^\.?\//, ""), path)) files.add(path);
    }
  }
  return documents;
}
