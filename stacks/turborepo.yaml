id: turborepo
title: Turborepo
kind: tool
aliases: [turbo]
extends: node
detect: { dependencies: turbo, contains: { turbo.json: ["/schema.json", '"pipeline"'] } }

globs: [turbo.json]
rules:
  - Declare in turbo.json each environment variable that a task reads, or the task gets stale results from the cache.
