id: typeorm
title: TypeORM
kind: tool
extends: node
detect: { dependencies: typeorm }

globs: ["**/*.entity.ts", "**/migrations/**"]
rules:
  - A change to an entity needs a new migration. Do not turn on `synchronize`, which can drop columns.
