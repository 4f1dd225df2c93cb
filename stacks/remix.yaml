id: remix
title: Remix
aliases: [react-router]
extends: node
detect: { dependencies: ["@remix-run/react", "@remix-run/dev", "@react-router/dev"] }

replaces: [react]
layout: { app/routes: routes }
globs: ["**/*.ts", "**/*.tsx"]
rules:
  - Every loader and action is its own endpoint. A parent route's session check does not protect it.
  - All that a loader returns reaches the browser, rendered or not.
  - Name server-only modules `*.server.ts`, so that the build keeps them out of the client.
boundaries:
  - from: app/components/**
    forbid: [child_process, pg, mysql2, better-sqlite3]
    reason: Components run in the browser. Reach the database and the system from a loader or an action.
    when: { files: app/components/** }
