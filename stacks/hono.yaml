id: hono
title: Hono
extends: node
detect: { dependencies: hono }

globs: ["**/*.ts", "**/*.tsx"]
rules:
  - Register middleware before the routes that it guards, and `await next()` in it.
  - Chain route definitions. The typed client sees only the routes in the chain's type.
boundaries:
  - from: "{,src/}{models,repositories}/**"
    forbid: [hono]
    reason: Data code does not know about HTTP. Pass it plain values.
    when: { files: "{,src/}{models,repositories}/**" }
