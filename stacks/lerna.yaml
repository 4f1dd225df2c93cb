id: lerna
title: Lerna
kind: tool
extends: node
detect: { files: lerna.json }

globs: [lerna.json]
rules:
  - Lerna sets the packages' versions at release. Do not change them by hand.
