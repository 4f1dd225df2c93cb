export const GITHUB_FILE = ".github/workflows/harness.yml";
export const GITHUB_UPGRADE_FILE = ".github/workflows/harness-upgrade.yml";
export const GITLAB_FILE = ".gitlab/ci/harness.yml";
