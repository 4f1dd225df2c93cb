id: nx
title: Nx
kind: tool
extends: node
detect: { files: nx.json, contains: { project.json: [nx/schemas, '"projectType"'] } }

# At the root, a target runs for every project, and Nx's cache passes over those that are unchanged. In a project's folder,
# it runs for that one.
commands:
  test:
    - run: "{exec} nx run-many -t test"
      when: [&root { files: nx.json }, { contains: { nx.json: ['"test"', "@nx/jest", "@nx/vite"] } }]
    - run: "{exec} nx test"
      when: { files: "{jest,vitest}.config.*", contains: { project.json: '"test":', vite.config.*: "test:" } }
      unless: *root
  lint:
    - { run: "{exec} nx run-many -t lint", when: [*root, { contains: { nx.json: ['"lint"', "@nx/eslint"] } }] }
    - { run: "{exec} nx lint", when: { contains: { project.json: '"lint":' } }, unless: *root }
  typecheck: { run: "{exec} nx run-many -t typecheck", when: [*root, { contains: { nx.json: '"typecheck"' } }] }
  format: { run: "{exec} nx format:check --all", when: [*root, { dependencies: prettier }] }
  build: { run: "{exec} nx run-many -t build", when: [*root, { contains: { nx.json: '"build"' } }] }
globs: [nx.json, "**/project.json"]
rules:
  - Plugins infer targets that no file lists. `nx show project <name>` prints them.
  - Name in a target's `inputs` each file and environment variable that it reads, or it gets stale results from the cache.
