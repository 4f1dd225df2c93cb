id: drizzle
title: Drizzle
kind: tool
extends: node
detect: { dependencies: [drizzle-orm, drizzle-kit] }

globs: ["**/migrations/**", "drizzle/**"]
rules:
  - Change the Drizzle schema, then make the migration with `drizzle-kit generate`. Never edit applied migrations or their snapshots.
