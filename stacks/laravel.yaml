id: laravel
title: Laravel
extends: php
detect: { dependencies: laravel/framework, files: artisan }

commands:
  test: { run: php artisan test, when: [{ files: artisan }, { files: phpunit.xml* }] }
# The tests need an .env with an application key, and often built assets.
notInCi: { checks: test }
layout: { app: application code, routes: routes, database: migrations and seeders, resources: views and front end }
globs: ["**/*.php"]
rules:
  - Call `env()` only in config/. Elsewhere it returns null once the config is cached.
  - Pass models validated input, never `$request->all()`.
  - Change the schema with a new migration, never by editing one that has run.
boundaries:
  - from: app/Models/**
    forbid: ['App\Http\Controllers', 'App\Http\Requests']
    reason: A model does not know about HTTP. Pass it plain values.
structure:
  - pattern: "app/**/*Test.php"
    mustBeIn: [tests/**, app/Models/**, "app/**/Tests/**"]
    reason: The test suites look only in tests/.
    when: { files: tests/** }
    unless: { files: "app/**/*Test.php" }
