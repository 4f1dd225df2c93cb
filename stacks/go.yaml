id: go
title: Go
kind: language
aliases: [golang]
manifests: [go.mod]

extensions: [go]
packageManagers: { id: go, install: go mod download }
toolchain:
  version: "1.25"
  # Older releases still build with a current Go, and have no binaries for every runner.
  versionFrom: { go.mod: '^go (1\.(?:2[5-9]|[3-9]\d))' }
  action: { uses: actions/setup-go@v6, with: { go-version: "{version}" } }
  image: golang:{version}
commands:
  test: go test ./...
  lint:
    - { run: golangci-lint run, when: { files: .golangci.* } }
    - go vet ./...
  # gofmt ends with 0 when it lists files, so its output decides. That has to include its errors, and the shell's.
  format: test -z "$(gofmt -l . 2>&1)"
  build: go build ./...
notInCi:
  - {
      checks: test,
      when: { contains: { "**/*_test.go": ["postgres://", DATABASE_URL, testcontainers, "mongodb://"] } },
    }
layout: { cmd: entry points, internal: private packages, pkg: public packages, _examples: examples }
globs: ["**/*.go"]
rules:
  - Wrap errors with `%w`, so that `errors.Is` still sees them. Never discard one with `_`.
  - Pass the caller's `context.Context` down, and give every goroutine a way to stop.
  - Run `go mod tidy` after changing imports. Do not edit files marked `Code generated`.

generator:
  makes: a program, by go mod init
  from: https://go.dev/dl
  # A bare name could be that of a standard package. `go build ./...` leaves the program in the folder.
  run:
    - go mod init example.com/{name}
  files:
    .gitignore: |
      /{name}
      /{name}.exe
    main.go: |
      package main

      import "fmt"

      func main() {
      	fmt.Println("Hello from {name}")
      }
