id: nuxt
title: Nuxt
aliases: [nuxtjs]
extends: node
detect: { dependencies: nuxt, files: nuxt.config.* }

replaces: [vue]
commands:
  typecheck: { run: "{exec} nuxi typecheck", when: { dependencies: vue-tsc } }
layout: { server: server routes, pages: routes, app/pages: routes }
globs: ["**/*.vue", "**/*.ts"]
rules:
  - Load page data with `useFetch` or `useAsyncData`. A bare `$fetch` in setup runs on the server and again in the browser.
  - Keep shared state in `useState`. A module-level `ref` is shared between users on the server.
  - "`runtimeConfig.public` is sent to the browser, so it never holds a secret."
boundaries:
  - from: "{,app/}{components,pages}/**"
    forbid: [child_process, pg, mysql2, better-sqlite3]
    reason: Pages and components run in the browser too. Put this in server/.
