import { GITLAB_PIPELINE } from "../../ecosystem/ci.ts";
import { FROM_LEVEL } from "../../project/config/answers.ts";
import { PATHS } from "../../project/paths.ts";
import type { Artifact, PlanInput } from "./artifact.ts";
import { githubWorkflow } from "./ci/github.ts";
import { gitlabJobs } from "./ci/gitlab.ts";
import { type Pipeline, pipelineOf } from "./ci/pipeline.ts";
import { catalogueFor } from "./stacks.ts";
import { adoptStarters } from "./starters.ts";

function pipelineFor(input: PlanInput): Pipeline {
  return pipelineOf(adoptStarters(input), catalogueFor(input));
}

export function planGithub(input: PlanInput): Artifact[] {
  const { config, assets } = input;
  if (config.ci !== "github" || config.level < FROM_LEVEL.gates) return [];

  const content = githubWorkflow(pipelineFor(input), config.defaultBranch);
  const workflow: Artifact = { policy: "merged", path: PATHS.githubWorkflow, content };
  if (!config.weeklyUpgrade) return [workflow];

  return [
    workflow,
    { policy: "merged", path: PATHS.githubUpgrade, content: assets.read("templates/ci/github-upgrade.yml") },
  ];
}

export function planGitlab(input: PlanInput): Artifact[] {
  const { config, assets } = input;
  if (config.ci !== "gitlab" || config.level < FROM_LEVEL.gates) return [];

  const jobs = gitlabJobs(pipelineFor(input), config);
  const upgrade = config.weeklyUpgrade ? `\n${assets.read("templates/ci/gitlab-upgrade.yml")}` : "";
  const include = { at: ["include"], item: { local: PATHS.gitlabJobs }, marker: PATHS.gitlabJobs, joinsLone: true };

  return [
    { policy: "merged", path: PATHS.gitlabJobs, content: jobs + upgrade },
    { policy: "entries", path: GITLAB_PIPELINE, entries: [include] },
  ];
}
