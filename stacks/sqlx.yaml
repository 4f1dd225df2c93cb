id: sqlx
title: SQLx
kind: tool
extends: rust
detect: { dependencies: sqlx }

notInCi:
  - checks: test
  - { checks: [lint, typecheck], unless: { files: [.sqlx/*, sqlx-data.json] } }
globs: ["migrations/**"]
rules:
  - SQLx's `query!` macros need a migrated database at `DATABASE_URL`, or prepared offline data, in order to compile.
  - SQLx checks the checksum of each applied migration. Add a new one; never edit an old one.
