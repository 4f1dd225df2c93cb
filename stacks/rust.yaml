id: rust
title: Rust
kind: language
manifests: [Cargo.toml]

extensions: [rs]
hasModules: true
packageManagers: { id: cargo, bootstrap: rustup component add clippy }
toolchain: { version: "1", image: "rust:{version}" }
commands:
  test:
    - { run: cargo test --workspace, when: { contains: { Cargo.toml: "[workspace" } } }
    - cargo test
  lint:
    - { run: cargo clippy --workspace, when: { contains: { Cargo.toml: "[workspace" } } }
    - cargo clippy
  typecheck:
    - { run: cargo check --workspace, when: { contains: { Cargo.toml: "[workspace" } } }
    - cargo check
  format: cargo fmt --all --check
  build: cargo build
notInCi: { checks: test, when: { dependencies: [diesel, sea-orm, tokio-postgres, mongodb, testcontainers] } }
layout: { crates: workspace crates, benches: benchmarks }
globs: ["**/*.rs"]
rules:
  - Return errors with `?`. Keep `unwrap` and `expect` for tests and for cases that cannot happen.
  - Each `unsafe` block needs a `// SAFETY:` comment that says why it is sound.

generator:
  makes: a program, by cargo init
  from: https://rustup.rs
  run:
    - cargo init --name {name} --vcs none
    - cargo generate-lockfile
  files:
    .gitignore: |
      /target/
