id: chi
title: Chi
extends: go
detect: { dependencies: github.com/go-chi/chi }

globs: ["**/*.go"]
rules:
  - Add all middleware before the first route of a router, or chi panics at start-up.
  - "`http.Error` does not end the handler. Return after it."
boundaries:
  - from: "**/{repository,repositories,store}/**/*.go"
    forbid: [github.com/go-chi/chi]
    reason: Data code does not know about HTTP. Pass it a context.Context and plain values.
    when: { files: "**/{repository,repositories,store}/**/*.go" }
