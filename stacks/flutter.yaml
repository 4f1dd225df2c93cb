id: flutter
title: Flutter
extends: dart
detect: { dependencies: flutter }

toolchain:
  version: stable
  action: { uses: subosito/flutter-action@v2, with: { channel: "{version}" } }
  image: ghcr.io/cirruslabs/flutter:{version}
commands:
  test: { run: flutter test, when: { files: "test/**/*_test.dart" } }
  lint: flutter analyze
globs: ["**/*.dart"]
rules:
  - Check `mounted` before using a `BuildContext` after an `await`.
  - Dispose of controllers and subscriptions, and create no futures in `build`.
boundaries:
  - from: lib/**/domain/**
    forbid: ["package:flutter/material.dart", "package:flutter/cupertino.dart"]
    reason: Domain code does not depend on widgets.
    when: { files: lib/**/domain/** }
    unless: { contains: { "lib/**/domain/**/*.dart": "package:flutter/material.dart" } }
