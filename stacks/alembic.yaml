id: alembic
title: Alembic
kind: tool
extends: python
detect: { dependencies: [alembic, flask-migrate], files: alembic.ini }

globs: ["**/versions/*.py"]
rules:
  - A change to a model needs a new Alembic revision. Read what autogenerate wrote, since it takes a rename for a drop and an add.
