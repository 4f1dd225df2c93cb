id: axum
title: Axum
extends: rust
detect: { dependencies: axum }

globs: ["**/*.rs"]
rules:
  - An extractor that consumes the body, such as `Json`, must be the handler's last argument.
  - A layer wraps only the routes that were added before it.
  - Do not block, or hold a `std::sync` lock across `.await`, in a handler.
boundaries:
  - from: "**/{repository,repositories}/**/*.rs"
    forbid: [axum]
    reason: Data code does not know about HTTP. Pass it plain values.
    when: { files: "**/{repository,repositories}/**/*.rs" }
