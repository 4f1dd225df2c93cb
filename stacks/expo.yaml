id: expo
title: Expo
extends: node
detect: { dependencies: expo }

globs: ["**/*.ts", "**/*.tsx"]
rules:
  - Add native packages with `expo install`, which picks the version that fits the SDK.
  - Variables named `EXPO_PUBLIC_*` ship inside the app, so they never hold a secret.
