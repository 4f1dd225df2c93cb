# Runs from a weekly pipeline schedule, once HARNESS_UPGRADE_TOKEN holds a token that may push.
# It also needs HARNESS_PACKAGE, which names the package as a tarball or a git URL.
harness-upgrade:
  extends: .harness
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $HARNESS_UPGRADE_TOKEN && $HARNESS_PACKAGE
  script:
    - |
      # The job's own token reads the packs that are on this server.
      export GIT_CONFIG_COUNT=1 GIT_CONFIG_VALUE_0="$CI_SERVER_URL/"
      export GIT_CONFIG_KEY_0="url.$CI_SERVER_PROTOCOL://gitlab-ci-token:$CI_JOB_TOKEN@$CI_SERVER_FQDN/.insteadOf"
      # A conflict keeps your version. It exits 1, as npx does when it fails.
      status=0
      said="$(env -u HARNESS_UPGRADE_TOKEN npx --yes --package "$HARNESS_PACKAGE" -- create-harness --yes --update-packs)" || status=$?
      echo "$said"
      if [ "$status" -ne 0 ] && ! grep -q '^ *conflict ' <<< "$said"; then exit "$status"; fi
      if [ -z "$(git status --porcelain)" ]; then exit 0; fi
      # The upgrade has installed its commit hook, which must not run beside the token.
      git add --all
      git -c core.hooksPath=/dev/null -c user.name="$GITLAB_USER_NAME" -c user.email="$GITLAB_USER_EMAIL" \
        commit --message "Upgrade the harness"
      git -c core.hooksPath=/dev/null push --force -o merge_request.create \
        "$CI_SERVER_PROTOCOL://oauth2:$HARNESS_UPGRADE_TOKEN@$CI_SERVER_FQDN/$CI_PROJECT_PATH.git" HEAD:refs/heads/harness/upgrade
