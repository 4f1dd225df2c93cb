id: django
title: Django
extends: python
detect: { dependencies: [django, wagtail, djangorestframework], contains: { manage.py: django } }

commands:
  test:
    run: "{exec} python manage.py test"
    when: { files: manage.py }
    unless: { dependencies: pytest-django }
globs: ["**/*.py"]
rules:
  - A change to a model needs a migration from `makemigrations`. Never edit one that has been applied.
  - In a data migration, get models from `apps.get_model`. An imported model is today's, not that migration's.
  - Use `select_related` or `prefetch_related` before a loop or a template follows a relation.
boundaries:
  - from: "**/migrations/*.py"
    forbid: [django.views, django.shortcuts, django.http]
    reason: A migration runs outside any request.
    when: { files: "**/migrations/*.py" }
structure:
  - pattern: "**/0[0-9][0-9][0-9]_*.py"
    mustBeIn: ["**/*migrations*/**"]
    reason: Django finds migrations only in an app's migrations package.
