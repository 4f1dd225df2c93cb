id: astro
title: Astro
extends: node
detect: { dependencies: astro }

commands:
  typecheck: { run: "{exec} astro check", when: { dependencies: "@astrojs/check" } }
layout: { src/pages: routes, src/content: content collections }
globs: ["**/*.astro", "**/*.ts"]
rules:
  - A framework component is static HTML until it has a `client:*` directive, and then its props are public.
  - Variables named `PUBLIC_*` reach the browser, so they never hold a secret.
