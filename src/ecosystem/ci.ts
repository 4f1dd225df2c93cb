/** The files of each CI system, from the top of the repository. */
export const CI_FILES = {
  github: /^\.github\/workflows\/[^/]+\.ya?ml$/,
  gitlab: /^\.gitlab(-ci\.yml|\/ci\/.*\.ya?ml)$/,
  circleci: /^\.circleci\/config\.ya?ml$/,
  travis: /^\.travis\.yml$/,
  azure: /^\.?azure-pipelines\.ya?ml$/,
  bitbucket: /^bitbucket-pipelines\.yml$/,
  jenkins: /^Jenkinsfile$/,
};

export const GITLAB_PIPELINE = ".gitlab-ci.yml";
