id: express
title: Express
extends: node
detect: { dependencies: express }

globs: ["**/*.ts", "**/*.js"]
rules:
  - Middleware runs in the order it is added. Authentication goes before the routes, and the error handler last.
  - An error handler needs all four parameters. In Express 4, an async handler must pass its errors to `next`.
boundaries:
  - from: "{,src/}{models,repositories}/**"
    forbid: [express]
    reason: Data code does not know about HTTP. Pass it plain values.
    when: { files: "{,src/}{models,repositories}/**" }
