id: docker
title: Docker
kind: tool
detect: { files: [Dockerfile*, "*.Dockerfile", "{,docker-}compose*.{yml,yaml}"] }

globs: ["**/Dockerfile*"]
rules:
  - A value given to `ARG`, `ENV` or `COPY` stays in the Docker image's layers. Pass secrets at run time or as build secrets.
