hint: what cannot be undone, and reading secrets
failClosed: true

rules:
  delete-root-or-home: deny
  delete-repository: deny
  delete-outside: deny
  delete-unknown: ask
  delete-recursive: allow
  force-push-main: deny
  force-push: deny
  discard-work: deny
  skip-hooks: deny
  publish: deny
  drop-database: deny
  drop-table: deny
  reset-database: deny
  delete-rows: allow
  destroy-infrastructure: deny
  destroy-disk: deny
  damage-system: deny
  run-download: deny
  sudo-rm: deny
  sudo: allow
  chmod-777: allow
  eval: allow
  read-secret: deny
  write-credential: deny
  weaken-harness: ask
  leave-harness: ask
  accept-findings: ask
  accept-tests: allow
  overwrite-secret: ask
  delete-checkout: ask
  destroy-history: ask
  drop-unmerged: ask
  replace-outside: ask
  destroy-data: ask
  delete-remote: ask
  kill-by-name: ask

# Commands that clients run without a prompt. None of them can run other code or lose work.
unprompted:
  - git status
  - git diff
  - git log
  - git show
  - git add
  - ls
  - pwd
  - node .harness/cli check
  - node .harness/cli explain
