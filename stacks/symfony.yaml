id: symfony
title: Symfony
extends: php
detect: { dependencies: symfony/framework-bundle }

commands:
  test: { run: php bin/phpunit, when: { files: bin/phpunit } }
notInCi: { checks: test, when: { dependencies: [doctrine/orm, symfony/panther] } }
layout: { src: application code, config: services and routes, templates: Twig templates }
globs: ["**/*.php", "config/**"]
rules:
  - Inject services through the constructor. Do not fetch them from the container.
  - "`.env` is committed and holds defaults. Real secrets go in `.env.local` or the secrets vault."
boundaries:
  - from: src/{Entity,Repository}/**
    forbid: ['App\Controller', 'Symfony\Component\HttpFoundation\Request']
    reason: Data code does not know about HTTP. Pass it plain values.
