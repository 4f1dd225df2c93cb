id: generic
title: Generic
kind: language

layout:
  src: source
  test: tests
  tests: tests
  migrations: database migrations
  docs: documentation
  examples: examples
  scripts: development scripts
globs: ["**/*"]
rules:
  - Do not edit generated or vendored files. Change their source and generate them again.
  - Before adding a dependency or a tool, look for one that this repository already uses for the job.
