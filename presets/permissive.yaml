extends: standard
hint: only catastrophes, such as deleting root or home
failClosed: false

rules:
  delete-repository: allow
  delete-outside: allow
  delete-unknown: allow
  force-push: allow
  discard-work: allow
  skip-hooks: allow
  publish: allow
  drop-table: allow
  reset-database: allow
  destroy-infrastructure: allow
  destroy-disk: allow
  damage-system: allow
  run-download: allow
  sudo-rm: allow
  read-secret: allow
  write-credential: allow
  weaken-harness: allow
  leave-harness: allow
  overwrite-secret: allow
  delete-checkout: allow
  destroy-history: allow
  drop-unmerged: allow
  replace-outside: allow
  destroy-data: allow
  delete-remote: allow
  kill-by-name: allow
