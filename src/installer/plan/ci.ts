import type { Artifact, PlanInput, Planner } from "./artifact.ts";
import { githubWorkflow } from "./ci/github.ts";
import { gitlabJobs } from "./ci/gitlab.ts";
import { GITHUB_FILE, GITHUB_UPGRADE_FILE, GITLAB_FILE } from "./ci/paths.ts";
import { type Pipeline, pipelineOf } from "./ci/pipeline.ts";
import { catalogueFor } from "./stacks.ts";
import { adoptStarters } from "./starters.ts";

const CI_LEVEL = 3;

function pipelineFor(input: PlanInput): Pipeline {
  return pipelineOf(adoptStarters(input), catalogueFor(input));
}

function planGithub(input: PlanInput): Artifact[] {
  const { config, assets } = input;
  if (config.ci !== "github" || config.level < CI_LEVEL) return [];

  const content = githubWorkflow(pipelineFor(input));
  const workflow: Artifact = { policy: "merged", path: GITHUB_FILE, content };
  if (!config.weeklyUpgrade) return [workflow];

  return [
    workflow,
    { policy: "merged", path: GITHUB_UPGRADE_FILE, content: assets.read("templates/ci/github-upgrade.yml") },
  ];
}

function planGitlab(input: PlanInput): Artifact[] {
  const { config, assets } = input;
  if (config.ci !== "gitlab" || config.level < CI_LEVEL) return [];

  const jobs = gitlabJobs(pipelineFor(input), config.gitlabStage);
  const upgrade = config.weeklyUpgrade ? `\n${assets.read("templates/ci/gitlab-upgrade.yml")}` : "";
  const include = { at: ["include"], item: { local: GITLAB_FILE }, marker: GITLAB_FILE, joinsLone: true };

  return [
    { policy: "merged", path: GITLAB_FILE, content: jobs + upgrade },
    { policy: "entries", path: ".gitlab-ci.yml", entries: [include] },
  ];
}

export const ciPlanners: Planner[] = [planGithub, planGitlab];
