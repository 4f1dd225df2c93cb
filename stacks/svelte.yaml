id: svelte
title: Svelte
extends: node
detect: { dependencies: svelte }

commands:
  typecheck: { run: "{exec} svelte-check", when: { dependencies: svelte-check } }
globs: ["**/*.svelte", "**/*.ts"]
rules:
  - A component uses either runes or the older `export let` and `$:` syntax. Keep to the one that the file has.
  - "`{@html}` does not escape, so it never takes text from a user."
boundaries:
  - from: "**/*.svelte"
    forbid: [child_process, pg, mysql2, better-sqlite3]
    reason: Components run in the browser. Reach the database and the system from server code.
