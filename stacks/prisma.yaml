id: prisma
title: Prisma
kind: tool
extends: node
detect: { dependencies: [prisma, "@prisma/client"], files: prisma/schema.prisma }

layout: { prisma: database schema and migrations }
globs: ["**/*.prisma", "**/migrations/**"]
rules:
  - After a change to `schema.prisma`, add a migration and regenerate the client. Never edit a migration that has been applied.
