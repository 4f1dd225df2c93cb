# From create-harness. Opens a pull request when a newer harness or pack changes anything.
# The variable HARNESS_PACKAGE names the package, as a tarball or a git URL. Nothing runs until it is set.
# The secret HARNESS_UPGRADE_TOKEN lets the pull request change workflows and start CI.
# The secret HARNESS_PACKS_TOKEN lets git read packs in private repositories.

name: Harness upgrade

on:
  schedule:
    - cron: 23 5 * * 1
  workflow_dispatch:

permissions:
  contents: read

jobs:
  upgrade:
    if: vars.HARNESS_PACKAGE != ''
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 22
          package-manager-cache: false
      - name: Upgrade
        env:
          PACKAGE: ${{ vars.HARNESS_PACKAGE }}
          GH_TOKEN: ${{ secrets.HARNESS_PACKS_TOKEN }}
        # A conflict keeps your version, and the pull request says so. It exits 1, as npx does when it fails.
        run: |
          if [ -n "$GH_TOKEN" ]; then gh auth setup-git; fi
          status=0
          npx --yes --package "$PACKAGE" -- create-harness --yes --update-packs > "$RUNNER_TEMP/upgrade.txt" || status=$?
          if [ "$status" -ne 0 ] && ! grep -q '^ *conflict ' "$RUNNER_TEMP/upgrade.txt"; then exit "$status"; fi
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ secrets.HARNESS_UPGRADE_TOKEN || github.token }}
        run: |
          if [ -z "$(git status --porcelain)" ]; then exit 0; fi
          git switch --create harness/upgrade
          # The upgrade has installed its commit hook, which must not run beside the token.
          git config core.hooksPath /dev/null
          git add --all
          git -c user.name="github-actions[bot]" -c user.email="github-actions[bot]@users.noreply.github.com" \
            commit --message "Upgrade the harness"
          gh auth setup-git
          git push --force origin harness/upgrade
          if [ -z "$(gh pr list --head harness/upgrade --json number --jq '.[].number')" ]; then
            gh pr create --head harness/upgrade --title "Upgrade the harness" --body-file "$RUNNER_TEMP/upgrade.txt"
          fi
