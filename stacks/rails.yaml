id: rails
title: Rails
aliases: [ruby-on-rails]
extends: ruby
detect: { dependencies: [rails, railties], files: bin/rails }

commands:
  test:
    {
      run: bin/rails test,
      when: [{ files: bin/rails }, { files: "test/**/*_test.rb" }],
      unless: { files: "spec/**/*_spec.rb" },
    }
layout: { app: application code, config: routes and settings, db: schema and migrations }
globs: ["**/*.rb", "**/*.erb"]
rules:
  - Change the schema with a new migration. `db/schema.rb` is generated, so never edit it.
  - Permit parameters by name, and give `where` its values as binds, not by interpolation.
  - A file's path must match its constant, or eager loading fails in production.
structure:
  - pattern: "app/**/*_{spec,test}.rb"
    mustBeIn: [spec/**, test/**, app/models/**]
    reason: Rails loads all of app/ in production, and the test runner does not look there.
    unless: { files: "app/**/*_{spec,test}.rb" }
