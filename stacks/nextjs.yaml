id: nextjs
title: Next.js
aliases: [next]
extends: node
detect: { dependencies: next }

replaces: [react]
layout:
  {
    app: routes (App Router),
    src/app: routes (App Router),
    pages: routes (Pages Router),
    src/pages: routes (Pages Router),
  }
# The types of routes and of imported images exist only once Next.js has run.
notInCi:
  - checks: typecheck
    when: { contains: { "{,src/}app/**/*.{ts,tsx}": ["PageProps<", "LayoutProps<", "RouteContext<"] } }
    unless: { contains: { package.json: next typegen } }
  - checks: typecheck
    when: { contains: { "**/*.tsx": [".png';", '.png";', ".jpg';", '.jpg";', ".svg';", '.svg";'] } }
    unless: { files: next-env.d.ts, contains: { package.json: next typegen } }
globs: ["**/*.ts", "**/*.tsx", "**/*.js", "**/*.jsx"]
rules:
  - Variables named `NEXT_PUBLIC_*` are compiled into the browser bundle, so they never hold a secret.
  - Whatever a `"use client"` file imports is sent to the browser. Keep database and secret access out of that graph.
  - Server actions and route handlers are public endpoints. Check the session and the input inside each one.
boundaries:
  - from: "{,src/}components/**"
    forbid: [child_process, pg, mysql2, better-sqlite3, typeorm, sequelize]
    reason: Components may run in the browser. Reach the database and the system from server code.
structure:
  - pattern: "{,src/}{components,lib,hooks}/**/page.{jsx,tsx}"
    mustBeIn: ["{,src/}app/**"]
    reason: Next.js serves a page only from app/.
    when: { files: "{,src/}app/**" }
    unless: { files: "{,src/}{components,lib,hooks}/**/page.{jsx,tsx}" }
