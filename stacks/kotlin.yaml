id: kotlin
title: Kotlin
kind: language
extends: java
detect: { files: "**/src/**/*.kt", dependencies: [kotlin, org.jetbrains.kotlin.jvm] }

globs: ["**/*.kt"]
rules:
  - Do not use `!!`. Values from Java may be null whatever their type shows.
  - Launch coroutines in a scope that ends, never `GlobalScope`, and let `CancellationException` through.
