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
  example: examples
  playground: examples
  bench: benchmarks
  benchmarks: benchmarks
  fuzz: fuzz tests
  scripts: development scripts
globs: ["**/*"]
rules:
  - Do not edit generated or vendored files. Change their source and generate them again.
  - Before adding a dependency or a tool, look for one that this repository already uses for the job.
structure:
  - pattern: "**/*.sql"
    mustBeIn: ["**/{migrations,alembic,prisma,drizzle,supabase,db,database,sql,queries,resources,test,tests}/**"]
    reason: A schema change outside the migrations is never applied.
    when:
      files: ["**/{migrations,alembic,db/migrate,db/migration}/**", "**/schema.prisma"]
      dependencies: [drizzle-kit, knex, typeorm, alembic]
