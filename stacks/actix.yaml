id: actix
title: Actix Web
aliases: [actix-web]
extends: rust
detect: { dependencies: actix-web }

globs: ["**/*.rs"]
rules:
  - Build shared state outside the `HttpServer::new` closure, which runs once for each worker.
  - Move blocking work into `web::block`.
boundaries:
  - from: "**/{repository,repositories}/**/*.rs"
    forbid: [actix_web]
    reason: Data code does not know about HTTP. Pass it plain values.
    when: { files: "**/{repository,repositories}/**/*.rs" }
