id: gin
title: Gin
extends: go
detect: { dependencies: github.com/gin-gonic/gin }

globs: ["**/*.go"]
rules:
  - "`c.Abort` and `c.JSON` do not end the handler. Return after them."
  - Bind with the `ShouldBind` methods and handle the error. A goroutine gets `c.Copy()`, never `c`.
boundaries:
  - from: "**/{repository,repositories,store}/**/*.go"
    forbid: [github.com/gin-gonic/gin]
    reason: Data code does not know about HTTP. Pass it a context.Context and plain values.
    when: { files: "**/{repository,repositories,store}/**/*.go" }
