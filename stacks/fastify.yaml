id: fastify
title: Fastify
extends: node
detect: { dependencies: fastify }

globs: ["**/*.ts", "**/*.js"]
rules:
  - A plugin's hooks and decorators stay inside it, unless it is wrapped in `fastify-plugin`.
  - A response schema drops the fields that it does not list, so change it together with the handler.
boundaries:
  - from: "{,src/}{models,repositories}/**"
    forbid: [fastify]
    reason: Data code does not know about HTTP. Pass it plain values.
    when: { files: "{,src/}{models,repositories}/**" }
