id: generic
title: Generic
kind: language

layout:
  {
    src: source,
    lib: source,
    test: tests,
    tests: tests,
    migrations: database migrations,
    scripts: scripts,
    docs: documentation,
  }
globs: ["**/*"]
rules:
  - Do not edit generated or vendored files. Change their source and generate them again.
  - Before adding a dependency or a tool, look for one that this repository already uses for the job.
