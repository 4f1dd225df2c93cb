id: angular
title: Angular
extends: node
detect: { dependencies: "@angular/core" }

globs: ["**/*.ts", "**/*.html"]
rules:
  - Templates are type-checked by the Angular build and not by `tsc`, so build after changing one.
  - End a manual subscription with its component, through `takeUntilDestroyed` or the `async` pipe.
